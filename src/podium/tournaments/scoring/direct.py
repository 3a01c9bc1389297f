"""The direct encounter: tie-breaks from the games among players who are level so far."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from podium.compiled import Floats
from podium.tournaments.scoring.ledger import Ledger

Keys = Sequence[tuple[float, ...]]  # for each entrant, some of the figures that rank them


def direct(ledger: Ledger, before: Keys) -> Floats:
    """Points from the games among the tied, provided that each of them has met each other."""
    values = np.zeros(len(before))
    for tied in _ties(before):
        among = np.isin(ledger.opponent[tied], tied)
        opponents = (set(row[kept]) for row, kept in zip(ledger.opponent[tied], among, strict=True))
        if all(len(met) == len(tied) - 1 for met in opponents):
            values[tied] = (ledger.points[tied] * among).sum(axis=1)
    return values


def direct_chain(ledger: Ledger, before: Keys, after: Keys) -> Floats:
    """OpenGotha's DC: a winner of an even game stays above the loser, unless the wins run in a circle.

    The tied are placed from the bottom. Next is whoever has beaten nobody unplaced and is lowest by
    the later tie-breaks. The value is the number of players placed below.
    """
    values = np.zeros(len(before))
    for tied in _ties(before):
        above = _beaten(ledger, tied)
        blocked, left = above.sum(axis=1), set(range(len(tied)))
        while left:
            free = [at for at in left if not blocked[at]]
            lowest = min(after[tied[at]] for at in free)
            placed = [at for at in free if after[tied[at]] == lowest]
            values[tied[placed]] = len(tied) - len(left)
            blocked -= above[:, placed].sum(axis=1)
            left.difference_update(placed)
    return values


def _beaten(ledger: Ledger, tied: np.ndarray) -> np.ndarray:
    """Whether one stands above another. Those in one circle of wins share their wins and losses."""
    position = np.full(len(ledger.opponent) + 1, -1)  # the spare entry answers for NOBODY
    position[tied] = range(len(tied))
    other = position[ledger.opponent[tied]]
    row, column = np.nonzero((other >= 0) & ledger.played[tied] & (ledger.stones[tied] == 0))
    points = np.zeros((len(tied), len(tied)), np.float32)
    np.add.at(points, (row, other[row, column]), ledger.points[tied][row, column])
    reaches = points > points.T
    for middle in np.flatnonzero(reaches.any(axis=0) & reaches.any(axis=1)):
        reaches[reaches[:, middle]] |= reaches[middle]
    above: np.ndarray = reaches & ~reaches.T
    return above


def _ties(keys: Keys) -> list[np.ndarray]:
    groups = defaultdict(list)
    for at, key in enumerate(keys):
        groups[key].append(at)
    return [np.array(group) for group in groups.values() if len(group) > 1]
