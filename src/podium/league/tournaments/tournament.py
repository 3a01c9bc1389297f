"""A tournament in a league: the one object that programs use."""

import copy
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, Self, TypeAlias, TypeVar

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.formats.go.common import Exported
from podium.formats.go.entry_sheet import read_entries
from podium.formats.go.files import read_event, write_event
from podium.formats.go.player_list import PlayerList
from podium.formats.read import Source
from podium.formats.source import Upload
from podium.formats.write import write_file
from podium.league.tournaments import identities, league_matches, storage
from podium.league.transaction import Transaction
from podium.tournaments.errors import NeedsConsentError
from podium.tournaments.event import Entrant, Event, Step
from podium.tournaments.reports import sheets, standings
from podium.tournaments.reports.explain import explain
from podium.tournaments.rules import changed_rules, default_rules
from podium.tournaments.scoring import ratings
from podium.tournaments.steps import adjust, cutting, entries, results, rounds
from podium.tournaments.steps.details import new_entrant

if TYPE_CHECKING:
    from podium.league.league import League

_P = ParamSpec("_P")
_T = TypeVar("_T")
File: TypeAlias = str | PurePath | Upload


class Done(NamedTuple):
    """What a change did, and what the organiser should know about it."""

    summary: str
    warnings: tuple[str, ...] = ()
    round: int | None = None  # the one that was paired, if any


def reads(view: Callable[Concatenate[Event, _P], _T]) -> Callable[Concatenate["Tournament", _P], _T]:
    """A method that shows the tournament as it stands."""

    def method(tournament: "Tournament", /, *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        return view(tournament.event, *arguments, **keywords)

    return functools.update_wrapper(method, view)


def changes(step: Callable[Concatenate[Event, _P], Step]) -> Callable[Concatenate["Tournament", _P], Done]:
    """A method that takes a step, all or nothing."""

    def method(tournament: "Tournament", /, *arguments: _P.args, **keywords: _P.kwargs) -> Done:
        return tournament._change(lambda _, event: step(event, *arguments, **keywords))

    return functools.update_wrapper(method, step)


class Tournament:
    """Holds no state: each call reads the league anew, so any number of desks can work at once.

    A player is given by name, by enough words of it, by PIN, or by number as "#12".
    """

    def __init__(self, league: "League", name: str) -> None:
        self.league = league
        # `opened_at` is the league's latest log entry, and tells a display when to look again.
        heading, self.opened_at = league.read(lambda tx: (storage.find(tx, name), tx.head.last_entry))
        self.name, self.number = heading.name, heading.id
        self._conditions: tuple[Callable[[Event], None], ...] = ()
        self.remarks: tuple[str, ...] = ()  # on how an imported file was read

    @classmethod
    def by_number_or_name(cls, league: "League", key: str) -> Self:
        """A number is never used again, and outranks a name that looks like one."""
        return cls(league, league.read(lambda tx: storage.name_for(tx, key)))

    @classmethod
    def create(cls, league: "League", name: str, /, system: str = "mcmahon", **settings: object) -> Self:
        event = Event(name, changed_rules(default_rules(system), settings))
        with league.transaction() as tx:
            storage.create(tx, Step(event, "Created"))
            return cls(league, name)

    @classmethod
    def from_file(
        cls,
        league: "League",
        source: File,
        /,
        name: str | None = None,
        encoding: str | None = None,
        **settings: object,
    ) -> Self:
        """Import an EGD table or OpenGotha's XML. The event can then be continued."""
        event, remarks, _ = read_event(source, encoding)
        event = rounds.configure(replace(event, name=name or event.name), settings).event
        with league.transaction() as tx:
            event, links, known = (event, {}, []) if "rated" in settings else league_matches.adopt(tx, event)
            step = storage.create(tx, Step(event, "Imported a file", tuple(known)), links)
            made = cls(league, event.name)
        made.remarks = (*remarks, *step.warnings)
        return made

    @staticmethod
    def overview(league: "League", numbered: bool = False) -> pl.DataFrame:
        """A league's tournaments, newest first: name, system, players, round, rounds, first_day."""
        table = league.read(storage.overview)
        return table if numbered else table.drop("number")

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
        return Done(f"{step.summary}.", step.warnings, step.round)

    def configure(self, /, **settings: object) -> Done:
        return self._change(lambda _, event: rounds.configure(event, settings))

    def delete(self, *, keep_games: bool = False, force: bool = False) -> Done:
        """Delete it for good. Its games are voided in the league, unless they are to be kept."""
        with self.league.transaction() as tx:
            old = storage.load(tx, self.name)
            if old.event.entrants and not force:
                raise NeedsConsentError(
                    f"{quoted(self.name)} has players, and would be lost.", advice.forcing("confirm")
                )
            storage.delete(tx, old, keep_games)
        return Done(f"Deleted {self.name}.")

    # Entries
    def register(
        self,
        players: str | Iterable[str | Mapping[str, Any]],
        *,
        egd: File | PlayerList | None = None,
        from_round: int | None = None,
        **details: object,
    ) -> Done:
        """Register a name or PIN, or several, each with these details or as a mapping of its own.

        Blanks are filled from the EGD's list, if one is given, and then from what the league knows.
        """
        newcomers = []
        for player in [players] if isinstance(players, str) else players:
            own = details | (dict(player) if isinstance(player, Mapping) else {"name": player})
            if egd is not None and str(own.get("name")).strip().isdecimal():
                own["pin"] = own.pop("name")
            newcomers.append(new_entrant(str(own.pop("name", "")), **own))
        return self._register(newcomers, egd, from_round)

    def register_sheet(
        self,
        source: Source,
        *,
        columns: Mapping[str, str | None] | None = None,
        egd: File | PlayerList | None = None,
        from_round: int | None = None,
    ) -> Done:
        """Register everyone in a spreadsheet or a DataFrame who is not registered yet."""
        newcomers, remarks = read_entries(source, columns)
        done = self._register(newcomers, egd, from_round, again=True)
        return done._replace(warnings=(*remarks, *done.warnings))

    def members_to_register(self) -> list[str]:
        """The league's players who have not retired, and are not registered yet."""
        names = self.league.read(lambda tx: identities.members(tx, storage.load(tx, self.name).event))
        return sorted(names, key=str.casefold)

    def register_members(self, names: Sequence[str] | None = None, *, from_round: int | None = None) -> Done:
        """Register these players of the league, or all who have not retired, at their ratings there."""

        def work(tx: Transaction, event: Event) -> Step:
            chosen = (
                identities.members(tx, event) if names is None else [tx.people.find(n).name for n in names]
            )
            return identities.registered(
                tx, event, [Entrant(name) for name in chosen], from_round, any_scale=True
            )

        return self._change(work)

    def _register(
        self,
        newcomers: list[Entrant],
        egd: File | PlayerList | None,
        from_round: int | None,
        again: bool = False,
    ) -> Done:
        strangers: list[str] = []
        if egd is not None:
            listing = egd if isinstance(egd, PlayerList) else PlayerList(egd)
            newcomers, strangers = listing.complete_all(newcomers)

        def work(tx: Transaction, event: Event) -> Step:
            wanted, remarks = entries.without_registered(event, newcomers) if again else (newcomers, [])
            step = identities.registered(tx, event, wanted, from_round)
            return step._replace(warnings=(*strangers, *remarks, *step.warnings))

        return self._change(work)

    edit = changes(entries.edit)
    check_in = changes(entries.check_in)
    set_absent = changes(entries.set_absent)
    withdraw = changes(entries.withdraw)
    rejoin = changes(entries.rejoin)
    remove = changes(entries.remove)

    # Rounds
    pair = changes(rounds.pair)
    pair_all = changes(rounds.pair_all)
    unpair = changes(rounds.unpair)
    cut = changes(cutting.cut)
    forbid = changes(adjust.forbid)
    fix = changes(adjust.fix)
    swap = changes(adjust.swap)
    move = changes(adjust.move)
    set_handicap = changes(adjust.set_handicap)
    enter_outcomes = changes(results.enter_outcomes)
    enter_table = changes(results.enter_table)

    # Tables and reports
    settings = reads(sheets.setting_list)
    entrants = reads(sheets.entry_list)
    pairings = reads(sheets.pairing_list)
    all_pairings = reads(sheets.all_pairings)
    seats = reads(sheets.seat_list)
    explain = reads(explain)
    cross_table = reads(standings.cross_table)
    standings = reads(standings.standings)
    expected_changes = reads(ratings.expected_changes)

    def export(self, name: str, *, forfeits: bool = True) -> Exported:
        """The bytes of a file of this name, and remarks: .h0 to .h9 for the EGD, .xml for OpenGotha."""
        return write_event(self.event, name, forfeits)

    def save(self, path: str | Path, *, forfeits: bool = True) -> Done:
        data, remarks = self.export(Path(path).name, forfeits=forfeits)
        write_file(data, Path(path))
        return Done(f"Saved {path}.", tuple(remarks))
