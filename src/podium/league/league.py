"""A league: the one object that programs use."""

import copy
import functools
import getpass
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Concatenate, ParamSpec, Self, TypeVar, Unpack

from podium.league import configuring, corrections, recording, standings, values
from podium.league.session import Session
from podium.league.transaction import Transaction
from podium.store.location import Location
from podium.store.opening import open_database

_P = ParamSpec("_P")
_T = TypeVar("_T")


def reads(use_case: Callable[Concatenate[Transaction, _P], _T]) -> Callable[Concatenate["League", _P], _T]:
    """A method that runs a use case on one snapshot."""

    def method(league: "League", /, *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        return league.read(lambda tx: use_case(tx, *arguments, **keywords))

    return functools.update_wrapper(method, use_case)


def writes(use_case: Callable[Concatenate[Transaction, _P], _T]) -> Callable[Concatenate["League", _P], _T]:
    """A method that runs a use case, all or nothing."""

    def method(league: "League", /, *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        with league.transaction() as tx:
            return use_case(tx, *arguments, **keywords)

    return functools.update_wrapper(method, use_case)


class League:
    """Players, matches and boards in a file or a PostgreSQL database.

    Threads may share one League, and any number of processes may have the same league open. When a
    method returns, its change is on the disk; when it raises, nothing has changed.
    """

    def __init__(self, location: Location, *, who: str | None = None) -> None:
        """Open a league. The log gives `who`, by default the login name, as the author of changes."""
        self.who = _login_name() if who is None else values.name(who, "author")
        self._session = Session(open_database(location))
        self._previewing = False

    @classmethod
    def open(cls, location: Location, *, who: str | None = None) -> Self:
        return cls(location, who=who)

    @classmethod
    def create(
        cls, location: Location, *, who: str | None = None, **options: Unpack[configuring.Options]
    ) -> Self:
        """Make a new league, with the options of `configure`. Nothing is ever overwritten."""
        configuring.create(location, options)
        return cls(location, who=who)

    def close(self) -> None:
        self._session.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<League {self._session.database.name}>"

    @property
    def preview(self) -> Self:
        """The same league, on which changes report what they would do and are not saved."""
        view = copy.copy(self)
        view._previewing = True
        return view

    def acting_as(self, who: str) -> Self:
        """The same league, with another author for the log."""
        view = copy.copy(self)
        view.who = values.name(who, "author")
        return view

    def transaction(self) -> AbstractContextManager[Transaction]:
        """Make this thread's enclosed calls one change, all or nothing. Other writers wait meanwhile."""
        return self._session.writing(self.who, preview=self._previewing)

    def read(self, work: Callable[[Transaction], _T]) -> _T:
        """Run a function that changes nothing on one snapshot. It may be run twice."""
        return self._session.read(work)

    # Matches
    record = writes(recording.record)
    correct = writes(corrections.correct)
    void = writes(corrections.void)
    restore_match = writes(corrections.restore_match)

    # Boards
    leaderboard = reads(standings.leaderboard)
    points_table = reads(standings.points_table)
    titles = reads(standings.titles)

    # Settings
    settings = reads(configuring.settings)
    configure = writes(configuring.configure)
    set_title = writes(configuring.set_title)
    set_season = writes(configuring.set_season)
    remove_season = writes(configuring.remove_season)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have none
        return "unknown"
