"""Swiss tables: each round seats similar scores together. Every cost has a name, and can be put in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from podium import progress
from podium.tournaments.tables.search import Problem, dice
from podium.tournaments.tables.seating import BYE, SHORT, Groups, Layout, Numbers, Seating, Tally

# The field's range of scores is cut into this many steps, and a gap costs the square of its steps.
_SCORE_STEPS = 100

# By name, in falling priority: what one unit costs, and how to say it.
_CRITERIA = {
    "forbidden": (10**13, "{} and {} were not to share a table."),
    "repeat bye": (10**11, "{} has already had more byes than others."),
    "repeat": (10**9, "{} and {} have met before."),
    "repeat short table": (10**7, "{} has already been at smaller tables more often than others."),
    "high bye": (10**5, "{} sits out, though others have lower scores."),
    "score gap": (1, "{} and {} have different scores."),
    "seat": (4, "{} and {} are due the same seats."),
    "apart": (300, "{} and {} are in a group that is to be kept apart."),
    "high short table": (1, "{} is at a smaller table, though others have lower scores."),
}
_WORK_PER_PLAYER = 300_000
_MOST_WORK = 80_000_000
_RESTARTS = 4


class Cost(NamedTuple):
    """One way in which a table, or a bye, falls short of the ideal."""

    name: str
    players: tuple[int, ...]
    amount: int

    def in_words(self, name_of: Callable[[int], str] = str) -> str:
        return _CRITERIA[self.name][1].format(*map(name_of, self.players))


class SwissRound:
    """The next round for the players in `scores`, given the rounds already `played`.

    `seat` finds the tables, and `costs` explains any table, be it one that the organiser has changed.
    """

    def __init__(
        self,
        scores: Mapping[int, float],
        size: int,
        played: Iterable[Seating] = (),
        *,
        apart: Groups = (),
        forbidden: Groups = (),
        smallest: int | None = None,
    ) -> None:
        # In order of score, the prices that the search reads lie close together in memory.
        self._players = sorted(scores, key=lambda player: (-scores[player], player))
        self._layout = Layout.of(len(scores), size, smallest)
        self._past = past = Tally(self._players, self._layout.size, played)
        self._scores = np.array([scores[player] for player in self._players], float)
        scaled = (self._scores - self._scores.min()) / (np.ptp(self._scores) or 1)
        level = np.rint(_SCORE_STEPS * scaled).astype(np.int64)
        self._of_pairs = _priced(
            {
                "forbidden": past.together(forbidden),
                "repeat": past.met,
                "score gap": (level[:, None] - level) ** 2,
                "seat": _seat_clashes(past.seats),
                "apart": past.together(apart),
            }
        )
        more = past.spent - past.spent.min(axis=1, keepdims=True)
        self._of_players = {
            SHORT: _priced({"repeat short table": more[SHORT], "high short table": level}),
            BYE: _priced({"repeat bye": more[BYE], "high bye": level}),
        }

    def seat(self, seed: int = 0) -> Seating:
        """The cheapest tables that the search finds, highest scores first.

        Everyone is seated even where a forbidden pair cannot be parted: look for it in `costs`.
        """
        random, players = dice(seed), len(self._players)
        spending = np.zeros((3, players), np.int64)
        for kind, costs in self._of_players.items():
            spending[kind] = sum(costs.values())
        meeting = np.sum(list(self._of_pairs.values()), axis=0)
        problem = Problem(self._layout, 1, meeting, spending, np.zeros(3, np.int64))
        work = min(_WORK_PER_PLAYER * players, _MOST_WORK)
        with progress.task("Seating the round"):
            starts = (np.lexsort((random.random(players), -self._scores)) for _ in range(_RESTARTS))
            found = (problem.improve(start[None], work, random) for start in starts)
            tables, byes = self._layout.seating(min(found, key=lambda result: result[0])[1][0])
        leaders_first = sorted(tables, key=lambda table: -self._scores[list(table)].mean())
        return Seating(tuple(self._in_seat_order(table, random) for table in leaders_first), byes).of(
            self._players
        )

    def costs(self, table: Sequence[int]) -> list[Cost]:
        """What speaks against a table, worst first. A table of one player is a bye."""
        at = self._past.position
        found = [
            Cost(name, (a, b), int(prices[at[a], at[b]]))
            for name, prices in self._of_pairs.items()
            for a, b in combinations(table, 2)
        ]
        if len(table) < self._layout.size:
            own = self._of_players[BYE if len(table) == 1 else SHORT]
            found += [
                Cost(name, (one,), int(prices[at[one]])) for name, prices in own.items() for one in table
            ]
        return sorted((cost for cost in found if cost.amount), key=lambda cost: -cost.amount)

    def _in_seat_order(self, table: Sequence[int], random: np.random.Generator) -> tuple[int, ...]:
        """Seats that each has had least. Among equal ways, those who have sat late get the early seats."""
        from scipy.optimize import linear_sum_assignment  # slow to import, and fixed schedules do without

        players = random.permutation(table)
        had = self._past.seats[players]
        lateness = had @ np.linspace(-1, 1, had.shape[1])
        tie_break = np.outer(lateness, np.arange(len(table)))
        cost = had[:, : len(table)] * (1 + 2 * abs(tie_break).sum()) + tie_break
        return tuple(players[linear_sum_assignment(cost.T)[1]].tolist())


def _seat_clashes(had: Numbers) -> Numbers:
    """How far two players' least used seats coincide: 0 for no more than by chance, 100 for the same one."""
    size, due = had.shape[1], had == had.min(axis=1, keepdims=True)
    ways = due.sum(axis=1)
    shared, pairings = (due @ due.T.astype(float)).astype(np.int64), np.outer(ways, ways)
    clashes: Numbers = np.maximum(0, 100 * (size * shared - pairings) // ((size - 1) * pairings))
    return clashes


def _priced(units: Mapping[str, Numbers]) -> dict[str, Numbers]:
    return {name: _CRITERIA[name][0] * counts for name, counts in units.items()}
