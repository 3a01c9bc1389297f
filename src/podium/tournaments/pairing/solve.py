"""The cheapest pairing of a field, with each criterion strictly above the next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from podium.tournaments.matching import COST_LIMIT, min_cost_matching
from podium.tournaments.pairing.criteria import CRITERIA, Criterion
from podium.tournaments.pairing.field import Field

_CAP = COST_LIMIT - 1


class Solution(NamedTuple):
    pairs: list[tuple[int, int]]  # positions in the field, the higher first; len(field) is the bye
    totals: dict[str, int]  # by criterion
    ignored: list[str]  # the last criteria, where a field of thousands left no room for them


def solve(field: Field, together: tuple[int, int] | None = None) -> Solution:
    """The best of all pairings or, to compare with it, the best in which two positions meet."""
    prices = [price(field, criterion) for criterion in CRITERIA]
    # The solver breaks ties by the order of its rows, so shuffling them draws the lots.
    order = np.random.default_rng([field.rules.seed, field.round]).permutation(len(prices[0]))
    order = order[~np.isin(order, together or ())]
    kept = len(prices)
    while True:
        cost = combine(prices[:kept])
        partner = order[min_cost_matching(cost.take(order, 0).take(order, 1))]
        # A capped cost is too low, if anything. So a best pairing that uses none is the true best.
        if (cost[order, partner] < _CAP).all():
            break
        kept -= 1
    pairs = [(a, b) for a, b in zip(order.tolist(), partner.tolist(), strict=True) if a < b]
    pairs = sorted(pairs + ([(min(together), max(together))] if together else []))
    a, b = np.array(pairs).T
    totals = {c.name: int(matrix[a, b].sum()) for c, matrix in zip(CRITERIA, prices, strict=True)}
    return Solution(pairs, totals, [criterion.name for criterion in CRITERIA[kept:]])


def price(field: Field, criterion: Criterion) -> np.ndarray:
    """One criterion for every pair. An odd field gets a last row and column for the bye."""
    count = len(field)
    everyone = np.arange(count)
    games = np.asarray(criterion.game(field, everyone[:, None], everyone))
    matrix = np.zeros((count + count % 2,) * 2, games.dtype if games.ndim else np.int8)
    matrix[:count, :count] = games
    if count % 2:
        matrix[count, :count] = matrix[:count, count] = criterion.bye(field)
    np.fill_diagonal(matrix, 0)
    return matrix


def combine(prices: Sequence[np.ndarray]) -> np.ndarray:
    """One matrix in which a unit of each criterion outweighs any total that the later ones can reach.

    Costs that would pass the solver's limit are capped.
    """
    cost = np.zeros(prices[0].shape, np.int64)
    most = 0  # bounds a whole pairing's cost under the criteria so far
    for matrix in reversed(prices):
        dearest = matrix.max(axis=1)
        if not dearest.any():
            continue
        weight = min(most + 1, _CAP)
        if int(dearest.max()) * weight > _CAP:
            matrix = np.minimum(matrix, _CAP // weight + 1, dtype=np.int64)
        cost += np.multiply(matrix, weight, dtype=np.int64)
        most += (most + 1) * (int(dearest.sum()) // 2)
    return np.minimum(cost, _CAP, out=cost)
