"""A league: the one object that programs use."""

import copy
import functools
import getpass
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, Unpack

from podium.formats.read import Source, read_any, read_ratings
from podium.league import backups, configuring, games, seasons, undoing, values
from podium.league.boards import checking, expectations, standings
from podium.league.edits import Outcome
from podium.league.imports import importing
from podium.league.imports.importing import Imported
from podium.league.matches import corrections, listing, recording
from podium.league.players import anonymising, careers, members, starts
from podium.league.session import Session
from podium.league.transaction import Transaction
from podium.store import copies
from podium.store.location import Location, OpenLeague, file_of, is_league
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


class League(OpenLeague):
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
        """Open a league that exists. As a context manager, it closes itself."""
        return cls(location, who=who)

    @classmethod
    def create(
        cls, location: Location, *, who: str | None = None, **options: Unpack[configuring.Options]
    ) -> Self:
        """Make a new league, with the options of `configure`. Nothing is ever overwritten."""
        configuring.create(location, options)
        return cls(location, who=who)

    def close(self) -> None:
        """Give up the connections to the database."""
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
    match = reads(listing.match)
    matches = reads(listing.matches)
    explain = reads(expectations.explain)
    predict = reads(expectations.predict)
    log = reads(undoing.log)
    undo = writes(undoing.undo)

    # Boards
    leaderboard = reads(standings.leaderboard)
    points_table = reads(standings.points_table)
    ratings = reads(listing.ratings)

    # Players
    players = reads(members.players)
    player = reads(careers.player)
    head_to_heads = reads(careers.head_to_heads)
    knows = reads(members.knows)
    near_misses = reads(members.near_misses)
    likely_duplicates = reads(members.likely_duplicates)
    add_player = writes(members.add_player)
    rename = writes(members.rename)
    add_alias = writes(members.add_alias)
    remove_alias = writes(members.remove_alias)
    merge = writes(members.merge)
    unmerge = writes(members.unmerge)
    retire = writes(members.retire)
    anonymise = writes(anonymising.anonymise)
    start_ratings = reads(starts.start_ratings)
    set_start = writes(starts.set_start)

    # Settings
    settings = reads(configuring.settings)
    configure = writes(configuring.configure)

    # Games and seasons
    set_game = writes(games.set_game)
    rename_game = writes(games.rename_game)
    unmerge_game = writes(games.unmerge_game)
    game_names = reads(games.game_names)
    games = reads(games.games)
    season = reads(seasons.read_season)
    set_season = writes(seasons.set_season)
    close_season = writes(seasons.close_season)
    remove_season = writes(seasons.remove_season)
    seasons = reads(seasons.seasons)

    # In and out. Files are read before the turn to write is taken.
    history = reads(listing.history)
    export = reads(listing.export)
    check = reads(checking.check)
    repair = writes(checking.repair)

    def import_results(
        self,
        source: Source,
        *,
        changed: str = "refuse",
        all_new: bool = False,
        utc: bool = False,
        **options: Any,
    ) -> Imported:
        """Add those matches of a source that the league lacks. It is read as by `podium.read`.

        `changed` says what to do with matches that differ from when the file was last imported: refuse,
        update, keep or add. `all_new` skips the search for known matches. Times without a zone are the
        league's, or with `utc` in UTC.
        """
        source = contents(source).history if is_league(source) else source
        history = read_any(source, options)
        with self.transaction() as tx:
            return importing.import_history(tx, history, changed, all_new, utc or history.origin.utc)

    def import_start(self, source: Source) -> Outcome:
        """Set start ratings from a table of `player`, `rating` and optionally `games` and `grade`."""
        listed = read_ratings(source)
        with self.transaction() as tx:
            return starts.set_starts(tx, listed)

    def backup(self, target: Location | None = None) -> Location:
        """Copy the league, while it is in use, to a new file or an empty PostgreSQL database.

        In a folder, or by default beside the league, the file is named by the date. Gives where it is.
        """
        database = self._session.database
        copies.backup(database, target := backups.place_for(database, target))
        return target

    def restore_in_place(self, backup: Location) -> Location:
        """Replace all but the access links with a backup or a dump. Gives the copy that is made first."""
        with backups.opened(backup) as old, self.transaction() as tx:
            return backups.go_back(tx, old)

    def dump(self, target: str | Path) -> None:
        """Write the whole league, log included, to a new text file. A name that ends in .gz compresses it."""
        copies.dump(self._session.database, file_of(target))

    @classmethod
    def restore(cls, source: Location, location: Location, *, who: str | None = None) -> Self:
        """Make a new league from a dump or a backup."""
        copies.restore(source, location)
        league = cls(location, who=who)
        league.repair()
        return league


def contents(source: League | Location, game: str | None = None) -> listing.Contents:
    """The matches, model and start ratings of a league, open or not. A game may have its own model."""
    if isinstance(source, League):
        return source.read(lambda tx: listing.contents(tx, game))
    with League(source) as league:
        return contents(league, game)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have none
        return "unknown"
