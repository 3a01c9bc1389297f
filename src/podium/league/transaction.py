"""What every use case works in."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import sqlalchemy as sa

from podium import advice
from podium.errors import quoted
from podium.history.names import name_key
from podium.league import clock, values
from podium.league.errors import NotFoundError
from podium.league.players.people import People
from podium.league.settings import Board, Settings, board_of, parse
from podium.store import log, matches, players
from podium.store.boards import Rated
from podium.store.head import Head
from podium.store.log import Entry, Values
from podium.store.matches import Match
from podium.store.players import Name, Player

if TYPE_CHECKING:
    from podium.league.boards.rating import Replayed
    from podium.league.session import Session

_CLOCK_SKEW = 60 * clock.SECOND  # between servers; a clock that is further off is simply wrong


@dataclass
class Transaction:
    """One consistent view of a league, and with `writing` the sole right to change it."""

    session: "Session"
    connection: sa.Connection
    head: Head
    writing: bool = False
    who: str = ""
    previewing: bool = False  # it will be rolled back
    nested: bool = False  # it is one step of a caller's larger transaction
    rating_later: bool = False  # its new matches may wait to be rated together with later ones
    rewritten: bool = False  # stored matches were changed
    erased: bool = False  # something personal was deleted, and must not linger in the file
    afterwards: list[Callable[["Transaction"], None]] = field(default_factory=list)  # reads, once it is saved
    # For `rating`: the boards as last seen, and a replay that was made before the turn to write came
    rated: dict[str, Rated] = field(default_factory=dict)
    replayed: "Replayed | None" = None

    @property
    def settings(self) -> Settings:
        return parse(self.head.settings)

    @property
    def people(self) -> People:
        people = self.session.people
        if people is None or people.token != self.head.players_token:
            everyone, names = players.read_all(self.connection)
            people = People(self.head.players_token, {p.id: p for p in everyone}, {n.key: n for n in names})
            self.session.people = people
        return people

    def save_players(
        self, changed: Sequence[Player], names: Sequence[Name] = (), gone: Sequence[str] = ()
    ) -> None:
        """Store new or changed players and their new names, and drop the names with the keys `gone`."""
        people = self.people.changed(secrets.randbits(63), changed, names, gone)
        if gone:
            players.drop_names(self.connection, gone)
        players.write(self.connection, changed, names)
        self.head, self.session.people = self.head._replace(players_token=people.token), people

    def rewrite(self, *changed: Match) -> None:
        matches.replace(self.connection, *changed)
        self.rewritten = True

    def change_the_past(self) -> None:
        """Say that cached ratings no longer follow from the matches that they were made of."""
        self.head = self.head._replace(epoch=self.head.epoch + 1)

    def now(self) -> int:
        """The UTC time in whole seconds. A server whose clock lags does not backdate its matches."""
        now = int(time.time()) * clock.SECOND
        if not 0 <= self.head.clock - now < _CLOCK_SKEW:
            self.head = self.head._replace(clock=now)
        return self.head.clock

    def log(
        self,
        action: str,
        kind: str,
        subject: int = 0,
        before: Values | None = None,
        after: Values | None = None,
        undoes: int | None = None,
    ) -> Entry:
        """Log that the subject of this kind and id was changed. Refer to players by id, never by name."""
        at, number = self.now(), self.head.last_entry + 1
        entry = Entry(number, at, self.who, action, kind, subject, undoes, before or {}, after or {})
        log.append(self.connection, entry)
        self.head = self.head._replace(last_entry=number)
        return entry

    def log_each(self, action: str, kind: str, subjects: Sequence[int]) -> None:
        """An entry without values for each of these subjects."""
        self.log_all(action, kind, [(subject, None, {}, {}) for subject in subjects])

    def log_all(
        self, action: str, kind: str, changes: Sequence[tuple[int, int | None, Values, Values]]
    ) -> None:
        """Each is a subject, the entry that it undoes, and its values before and after."""
        at, numbered = self.now(), enumerate(changes, self.head.last_entry + 1)
        log.append(
            self.connection, *(Entry(n, at, self.who, action, kind, *change) for n, change in numbered)
        )
        self.head = self.head._replace(last_entry=self.head.last_entry + len(changes))

    def entry(self, number: int) -> Entry:
        if isinstance(number, int) and 1 <= number <= self.head.last_entry:
            for found in log.read(self.connection, [number]):  # a restore leaves a gap
                return found
        cure = advice.worded(terminal="`podium log` lists them.")
        raise NotFoundError(f"The log has no entry {quoted(number)}.", cure)

    def match(self, match: int | str) -> Match:
        """The match with this number or, given text, with this id or else this number."""
        typed = values.name(match, "match")
        number = (
            matches.with_reference(self.connection, str(match).strip()) if isinstance(match, str) else None
        )
        if number is None and typed.isdecimal():
            number = int(typed)
        if number is None or not 1 <= number <= self.head.last_match:
            cure = advice.worded(terminal="`podium matches` lists them.")
            raise NotFoundError(f"There is no match {quoted(match)}.", cure)
        return matches.read(self.connection, [number])[0]

    def title(self, game: str, *, add: bool = False) -> str:
        """A game's title as matches spell it, though the game may have been renamed since."""
        name = values.name(game, "game")
        if found := matches.title(self.connection, key := name_key(name)):
            return found
        new_names = [one for one in self.settings.renamed.values() if name_key(one) == key]
        if add:
            matches.add_title(self.connection, key, name := next(iter(new_names), name))
        elif not new_names:
            cure = values.guess(name, self.games(), "Record a match of it first.")
            raise NotFoundError(f"There is no game {quoted(game)}.", cure)
        return next(iter(new_names), name)

    def game(self, game: str, *, add: bool = False) -> str:
        """The present name of the game that goes by this one."""
        title = self.title(game, add=add)
        return self.settings.renamed.get(title, title)

    def games(self) -> list[str]:
        renamed = self.settings.renamed
        return sorted({renamed.get(one, one) for one in matches.all_titles(self.connection)}, key=name_key)

    def season(self, season: str) -> str:
        """A season as the league spells it."""
        for name in self.settings.seasons:
            if name_key(name) == name_key(str(season)):
                return name
        adding = advice.worded("Add it first.", terminal="Add it with `podium league season`.")
        cure = values.guess(str(season), self.settings.seasons, adding)
        raise NotFoundError(f"There is no season {quoted(season)}.", cure)

    def board(self, game: str | None = None, season: str | None = None) -> Board:
        game = None if game is None else self.game(game)
        return board_of(self.head.settings, game, None if season is None else self.season(season))

    def boards_with_rules(self) -> list[Board]:
        """The overall board, and that of each season and of each game with rules of its own."""
        titles = [(game, None) for game in self.settings.titles]
        seasons = [(None, season) for season in self.settings.seasons]
        return [board_of(self.head.settings, *which) for which in ((None, None), *titles, *seasons)]
