"""All that the pairing of one round goes by."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from podium.history.limits import MAX_HANDICAP
from podium.history.names import name_key
from podium.tournaments.event import Event
from podium.tournaments.grades import strength
from podium.tournaments.scoring.ledger import Ledger
from podium.tournaments.scoring.ranking import categories, rank_two_player

RATING_A_STONE = 100
_FORBIDDEN = 3  # a forbidden pair counts as this many rematches


class Field:
    """The players to be paired in a round, as they stood before it. Arrays go by rank among them."""

    def __init__(self, event: Event, number: int, players: Iterable[int]) -> None:
        self.event, self.rules, self.round = event, event.rules, number
        ledger = Ledger(event, number - 1)
        ranking = rank_two_player(ledger)
        self.by_rating = self.rules.system == "macmakko"
        self.measure = "rating" if self.by_rating else "wins" if self.rules.by_wins else "score"
        running = ledger.wins if self.rules.by_wins else ledger.scores
        level = ranking.figures["corrected"] if self.by_rating else running[:, -1]
        category = categories(event)

        rows = ranking.order[np.isin(ranking.order, [event.index[player] for player in players])]
        rows = rows[np.lexsort((-level[rows], category[rows]))]
        self.entrants = [event.entrants[row] for row in rows]
        self.position = {entrant.number: at for at, entrant in enumerate(self.entrants)}
        self.level, self.category = level[rows], category[rows].astype(np.int8)
        # Gaps are counted in whole units: rating points, or half points where a score has one.
        self.stone = RATING_A_STONE if self.by_rating else 2 if (self.level % 1).any() else 1
        self.units = np.rint(self.level * (1 if self.by_rating else self.stone)).astype(np.int64)
        self._find_groups()

        lead = np.sign(running[:, :-1] - np.take_along_axis(running[:, :-1], ledger.opponent, axis=0))
        lead = (lead * ledger.met * (not self.by_rating))[rows]
        self.ups, self.downs = (lead < 0).sum(axis=1), (lead > 0).sum(axis=1)
        self.colours = ledger.colour[rows]
        self.balance = self.colours.sum(axis=1).astype(np.int16)
        self.club, self.country, self.family = (self._codes(name) for name in ("club", "country", "family"))
        self._count_repeats()
        self.handicap_level = self._handicap_levels(ledger.scores[rows, -1])
        stones = np.arange(1, 2 * MAX_HANDICAP + 1) - self.rules.handicap_reduction
        self._stones = np.append(0, stones.clip(0, self.rules.max_handicap)).astype(np.int8)  # by gap

    def __len__(self) -> int:
        return len(self.entrants)

    def _find_groups(self) -> None:
        """A group is a run of players with one score in one category."""
        first = np.ones(len(self), bool)
        first[1:] = (np.diff(self.units) != 0) | (np.diff(self.category) != 0)
        group = np.cumsum(first) - 1
        self.group = group.astype(np.int16)
        self.place = (np.arange(len(self)) - np.flatnonzero(first)[group]).astype(np.int16)
        self.size = np.bincount(group)[group].astype(np.int16)
        # If the groups above are odd in all, its first player is due to play up. Its last, likewise, down.
        above = (np.arange(len(self)) - self.place).astype(np.int16)
        self.inner_place = self.place - above % 2
        self.inner_size = self.size - above % 2 - (above + self.size) % 2
        self.leads = (group == 0) & (self.size < len(self))

    def _codes(self, detail: str) -> np.ndarray:
        """Equal for two players who share a club, say. A blank equals nothing."""
        codes: dict[str | int, int] = {}
        keys = (name_key(getattr(entrant, detail)) or entrant.number for entrant in self.entrants)
        return np.array([codes.setdefault(key, len(codes)) for key in keys], np.int16)

    def _count_repeats(self) -> None:
        """Games in later rounds count too, such as a final that was fixed in advance."""
        position = self.position
        games = [
            game.players
            for at, one in enumerate(self.event.rounds, 1)
            if at != self.round
            for game in one.games
        ]
        self.byes = np.zeros(len(self), np.int16)
        np.add.at(self.byes, [position[g[0]] for g in games if len(g) == 1 and g[0] in position], 1)
        pairs = [game for game in games if len(game) == 2] + _FORBIDDEN * list(self.event.forbidden)
        inside = [(position[a], position[b]) for a, b in pairs if a in position and b in position]
        seats = np.array(inside, int).reshape(-1, 2)
        self.repeats = np.zeros((len(self), len(self)), np.int16)
        np.add.at(self.repeats, (seats, seats[:, ::-1]), 1)

    def _handicap_levels(self, scores: np.ndarray) -> np.ndarray:
        """In hundreds of rating points, so that one rule serves scores, grades and ratings."""
        rules = self.rules
        if self.by_rating:
            levels = self.level
        elif rules.handicap_by == "rating":
            levels = np.array([entrant.strength for entrant in self.entrants])
        else:
            grades = [entrant.grade_step for entrant in self.entrants]
            steps = np.floor(scores) + rules.zero_step if rules.handicap_by == "score" else np.array(grades)
            levels = strength("30k")[1] + RATING_A_STONE * steps
        top = np.inf if rules.handicap_below == "none" else strength(rules.handicap_below)[1]
        return np.asarray(np.rint(np.minimum(levels, top)), np.int64)

    def handicap(self, a: Any, b: Any) -> Any:
        """The stones in a game between two positions, or between arrays of them."""
        gap = abs(self.handicap_level[a] - self.handicap_level[b]) // RATING_A_STONE
        return self._stones.take(gap, mode="clip")
