"""A tournament as immutable data. Every step is a function from one Event to the next."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from podium.errors import quoted
from podium.history.names import name_key, unaccented
from podium.history.near_misses import similar_names
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.grades import strength
from podium.tournaments.rules import Rules

Who: TypeAlias = str | int  # a name, a PIN, or an entrant's number
GameKey: TypeAlias = tuple[int, frozenset[int]]  # a round, and who plays

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


@dataclass(frozen=True)
class Entrant:
    name: str
    number: int = 0  # given at registration, and what games refer to
    player: int | None = None  # the league's number for this person
    surname: str = ""
    first_name: str = ""
    grade: str = ""
    rating: float | None = None
    club: str = ""
    country: str = ""
    family: str = ""
    pin: str = ""
    correction: int = 0  # added to the start score
    checked_in: bool = True
    absent: frozenset[int] = frozenset()
    withdrawn_from: int = 0  # the first round missed, or 0
    table: int = 0  # where this player must sit, or 0
    extra: Mapping[str, str] = field(default_factory=dict)  # what a file said that only its format needs

    def is_absent(self, number: int) -> bool:
        return number in self.absent or 0 < self.withdrawn_from <= number

    @property
    def has_strength(self) -> bool:
        """Without a grade or a rating, a player counts as 30k."""
        return bool(self.grade) or self.rating is not None

    @property
    def grade_step(self) -> int:
        """By the declared grade or, without one, by the rating."""
        return strength(self.grade or ("30k" if self.rating is None else self.rating))[0]

    @property
    def strength(self) -> float:
        """The rating or, only without one, that of the declared grade."""
        return strength(self.grade or "30k")[1] if self.rating is None else self.rating


@dataclass(frozen=True)
class Game:
    """Players by seat; of two, White comes first. A bye has one player and table 0."""

    table: int
    players: tuple[int, ...]
    handicap: int = 0
    points: tuple[float, ...] = ()  # the result of a game for two: 1, 1/2 or 0 each
    places: tuple[int, ...] = ()  # the result at a larger table
    scores: tuple[float, ...] = ()  # and its victory points, where they were given
    forfeit: bool = False
    fixed: bool = False  # set by the organiser, and not by the pairing
    colours_known: bool = True

    @cached_property
    def party(self) -> frozenset[int]:
        return frozenset(self.players)

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def has_result(self) -> bool:
        return bool(self.points or self.places)

    @property
    def is_open(self) -> bool:
        return not (self.has_result or self.is_bye)

    @cached_property
    def finish(self) -> tuple[int, ...]:
        """The places that ratings go by: none for a forfeit, or where both won or both lost."""
        if self.forfeit or not (self.places or sum(self.points) == 1):
            return ()
        return self.places or tuple(1 if points else 2 for points in self.points)

    def places_by_score(self, lowest_wins: bool) -> tuple[int, ...]:
        """The places that the scores alone would give."""
        return places_by([score if lowest_wins else -score for score in self.scores])


@dataclass(frozen=True)
class Round:
    games: tuple[Game, ...] = ()
    draft: bool = True  # it holds fixed games at most, and is still to be paired
    cut: bool = False  # only those who made the cut play in it

    @cached_property
    def game_of(self) -> dict[int, Game]:
        return {player: game for game in self.games for player in game.players}

    def with_games(self, games: Iterable[Game]) -> "Round":
        return replace(self, games=tuple(sorted(games, key=lambda g: (g.is_bye, g.table, g.players))))


@dataclass(frozen=True)
class Event:
    name: str
    rules: Rules
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    forbidden: frozenset[tuple[int, int]] = frozenset()  # the lower number first
    lots: tuple[int, ...] = ()  # a round robin's entrants by Berger number; 0 is the bye
    plan: tuple[tuple[tuple[int, ...], ...], ...] = ()  # a fixed schedule's tables and byes, by round
    extra: Mapping[str, str] = field(default_factory=dict)  # what a file said that only its format needs

    @cached_property
    def index(self) -> dict[int, int]:
        """Each entrant's position in `entrants`, by number. Arrays go by position."""
        return {entrant.number: at for at, entrant in enumerate(self.entrants)}

    @cached_property
    def games(self) -> dict[GameKey, Game]:
        """Under keys that outlast a change of table or colours."""
        return {(at, game.party): game for at, one in enumerate(self.rounds, 1) for game in one.games}

    @property
    def present(self) -> list[Entrant]:
        """Those who have checked in, and have not withdrawn."""
        return [entrant for entrant in self.entrants if entrant.checked_in and not entrant.withdrawn_from]

    @property
    def paired(self) -> int:
        """The number of the last round that has been paired."""
        return max((at + 1 for at, one in enumerate(self.rounds) if not one.draft), default=0)

    def entrant(self, number: int) -> Entrant:
        return self.entrants[self.index[number]]

    def names(self, numbers: Iterable[int]) -> list[str]:
        return [self.entrant(number).name for number in numbers]

    def round(self, number: int) -> Round:
        last = max(self.rules.rounds, len(self.rounds))
        if not 1 <= number <= last:
            cure = f"Its rounds are 1 to {last}; the setting rounds adds more."
            raise TournamentError(f"{quoted(self.name)} has no round {number}.", cure)
        return self.rounds[number - 1] if number <= len(self.rounds) else Round()

    def waiting(self, number: int) -> list[Entrant]:
        """Those who are to play in a round, and have neither a game nor a bye in it."""
        one = self.round(number)
        return [
            entrant
            for entrant in (() if one.cut else self.entrants)
            if entrant.checked_in and not entrant.is_absent(number) and entrant.number not in one.game_of
        ]

    def has_paired(self, player: int) -> bool:
        return player in self.lots or any(player in one.game_of for one in self.rounds)

    def with_round(self, number: int, new: Round) -> "Event":
        rounds = [*self.rounds, *[Round()] * (number - len(self.rounds))]
        rounds[number - 1] = new if new.games else Round()
        while rounds and not rounds[-1].games:
            rounds.pop()
        return replace(self, rounds=tuple(rounds))

    def with_entrants(self, changed: Iterable[Entrant]) -> "Event":
        new = {entrant.number: entrant for entrant in changed}
        return replace(self, entrants=tuple(new.get(old.number, old) for old in self.entrants))

    def find(self, who: Who) -> Entrant:
        """By number (12 or "#12"), name, PIN, or words of the name that only one entrant has."""
        key = name_key(who) if isinstance(who, str) else f"#{who}"
        found = self._by_key.get(key)
        if not found and (typed := spellings(key))[0] and not key.startswith("#"):
            fitting = [
                (entrant, words == own) for words in typed for own, entrant in self._by_words if words <= own
            ]
            fitting = [fit for fit in fitting if fit[1]] or fitting  # a whole name outranks a part
            found = list({entrant.number: entrant for entrant, _ in fitting}.values())
        if not found:
            close = similar_names(str(who), (entrant.name for entrant in self.entrants))
            cure = (
                f"Did you mean {listed(close, ' or ')}?"
                if close
                else "Look them up among its players, or register them."
            )
            raise TournamentError(f"{quoted(who)} is not in {quoted(self.name)}.", cure)
        if len(found) > 1:
            cure = f"Give a number: {listed([f'#{entrant.number} for {entrant.name}' for entrant in found])}."
            raise TournamentError(f"{quoted(who)} fits {len(found)} players.", cure)
        return found[0]

    @cached_property
    def _by_words(self) -> list[tuple[frozenset[str], Entrant]]:
        return [(words, entrant) for entrant in self.entrants for words in spellings(entrant.name)]

    @cached_property
    def _by_key(self) -> dict[str, list[Entrant]]:
        found = defaultdict(list)
        for entrant in self.entrants:
            for key in {name_key(entrant.name), name_key(entrant.pin)} - {""}:
                found[key].append(entrant)
        # A number always means that entrant, even if another is called "#3".
        return found | {f"#{entrant.number}": [entrant] for entrant in self.entrants}


class Step(NamedTuple):
    """The event after a step, what was done, and what the organiser should know about it."""

    event: Event
    summary: str
    warnings: tuple[str, ...] = ()
    round: int | None = None  # the one that was paired, if any
    details: tuple[str, ...] = ()  # a line for each thing that the summary only counts


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """The lowest key is first, and equal ones share a place."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def name_words(name: str) -> frozenset[str]:
    """Equal for "Alder, Ann" and "ann alder"."""
    return frozenset(unaccented(name_key(name)).replace(",", " ").replace("_", " ").split())


def spellings(name: str) -> list[frozenset[str]]:
    """A name's words. Müller is also Mueller, as the EGD has it, but Bauer is never Baur."""
    return list(dict.fromkeys([name_words(name), name_words(name_key(name).translate(_SPELLED_OUT))]))
