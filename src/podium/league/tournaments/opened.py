"""How a tournament's methods reach its league: to read it, or to take one step in it."""

import copy
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from podium.league.tournaments import storage
from podium.league.transaction import Transaction
from podium.tournaments.event import Event, Step

if TYPE_CHECKING:
    from podium.league.league import League

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Done(NamedTuple):
    """What a change did, and what the organiser should know about it."""

    summary: str
    warnings: tuple[str, ...] = ()
    round: int | None = None  # the one that was paired, if any
    details: tuple[str, ...] = ()  # a line for each thing that the summary only counts


class OpenTournament:
    def __init__(self, league: "League", name: str) -> None:
        self.league = league
        # `opened_at` is the league's latest log entry, and tells a display when to look again.
        heading, self.opened_at = league.read(lambda tx: (storage.find(tx, name), tx.head.last_entry))
        self.name, self.number = heading.name, heading.id
        self._conditions: tuple[Callable[[Event], None], ...] = ()

    @classmethod
    def by_number_or_name(cls, league: "League", key: str) -> Self:
        """A number is never used again, and outranks a name that looks like one."""
        return cls(league, league.read(lambda tx: storage.name_for(tx, key)))

    def __repr__(self) -> str:
        return f"<Tournament {self.name!r}>"

    @property
    def event(self) -> Event:
        """A snapshot of everything, for the functions in `podium.tournaments`."""
        return self.league.read(lambda tx: storage.load(tx, self.name)).event

    def provided(self, check: Callable[[Event], None]) -> Self:
        """The same tournament, whose steps first pass a check that may refuse them, in their transaction."""
        view = copy.copy(self)
        view._conditions = (*self._conditions, check)
        return view

    def _change(self, work: Callable[[Transaction, Event], Step]) -> Done:
        with self.league.transaction() as tx:
            old = storage.load(tx, self.name)
            for check in self._conditions:
                check(old.event)
            step = storage.save(tx, old, work(tx, old.event))
        return Done(f"{step.summary}.", step.warnings, step.round, step.details)


def reads(view: Callable[Concatenate[Event, _P], _T]) -> Callable[Concatenate[OpenTournament, _P], _T]:
    """A method that shows the tournament as it stands."""

    def method(tournament: OpenTournament, /, *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        return view(tournament.event, *arguments, **keywords)

    return functools.update_wrapper(method, view)


def changes(step: Callable[Concatenate[Event, _P], Step]) -> Callable[Concatenate[OpenTournament, _P], Done]:
    """A method that takes a step, all or nothing."""

    def method(tournament: OpenTournament, /, *arguments: _P.args, **keywords: _P.kwargs) -> Done:
        return tournament._change(lambda _, event: step(event, *arguments, **keywords))

    return functools.update_wrapper(method, step)


def changes_slowly(
    step: Callable[Concatenate[Event, _P], Step],
) -> Callable[Concatenate[OpenTournament, _P], Done]:
    """Like `changes`, for a step that may search or compile for seconds, and should keep no writer waiting.

    It is worked out on a snapshot, and again in its transaction only if the event has changed meanwhile.
    """

    def method(tournament: OpenTournament, /, *arguments: _P.args, **keywords: _P.kwargs) -> Done:
        seen = tournament.event
        ready = step(seen, *arguments, **keywords)
        return tournament._change(lambda _, now: ready if now == seen else step(now, *arguments, **keywords))

    return functools.update_wrapper(method, step)
