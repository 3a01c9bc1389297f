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
    ignored: list[str]  # the last criteria, where a field of thousands left no room for them


def solve(field: Field, together: tuple[int, int] | None = None) -> Solution:
    """The best of all pairings or, to compare with it, the best in which two positions meet."""
    # The solver breaks ties by the order of its rows, so shuffling them draws the lots.
    order = np.random.default_rng([field.rules.seed, field.round]).permutation(len(field))
    order = order[~np.isin(order, together or ())]
    prices = [price(field, criterion, order) for criterion in CRITERIA]
    while True:
        cost = combine(prices)
        partner = min_cost_matching(cost)
        # A capped cost is too low, if anything. So a best pairing that uses none is the true best.
        if (cost[np.arange(len(cost)), partner] < _CAP).all():
            break
        prices.pop()
    position = [*order.tolist(), len(field)]
    pairs = [(position[row], position[other]) for row, other in enumerate(partner.tolist())]
    pairs += [(min(together), max(together))] if together else []
    ignored = [criterion.name for criterion in CRITERIA[len(prices) :]]
    return Solution(sorted((a, b) for a, b in pairs if a < b), ignored)


def total(field: Field, criterion: Criterion, pairs: Sequence[tuple[int, int]]) -> int:
    a, b = np.array([pair for pair in pairs if pair[1] < len(field)]).T
    byes = np.broadcast_to(criterion.bye(field), len(field))[[a for a, b in pairs if b == len(field)]]
    return int(np.sum(criterion.game(field, a, b)) + byes.sum())


def price(field: Field, criterion: Criterion, order: np.ndarray) -> np.ndarray:
    """One criterion for every pair of these positions. An odd count gets a last row for the bye."""
    count = len(order)
    matrix = np.asarray(criterion.game(field, order[:, None], order))
    matrix = matrix if matrix.ndim else np.zeros((count, count), np.int8)
    if count % 2:
        matrix = np.pad(matrix, (0, 1))
        matrix[count, :count] = matrix[:count, count] = np.broadcast_to(criterion.bye(field), len(field))[
            order
        ]
    np.fill_diagonal(matrix, 0)
    return matrix


def combine(prices: Sequence[np.ndarray]) -> np.ndarray:
    """One matrix in which a unit of each criterion outweighs any total that the later ones can reach.

    Costs that would pass the solver's limit are capped.
    """
    cost, weighted = np.zeros((2, *prices[0].shape), np.int64)
    most = 0  # bounds a whole pairing's cost under the criteria so far
    for matrix in reversed(prices):
        dearest = matrix.max(axis=1, initial=0)
        if not dearest.any():
            continue
        weight = min(most + 1, _CAP)
        if int(dearest.max()) * weight > _CAP:
            matrix = np.minimum(matrix, _CAP // weight + 1, dtype=np.int64)
        cost += np.multiply(matrix, weight, out=weighted, dtype=np.int64)
        most += (most + 1) * (int(dearest.sum()) // 2)
    return np.asarray(np.minimum(cost, _CAP, out=cost))
