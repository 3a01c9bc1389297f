"""Minimum-cost perfect matching on a dense matrix, proved optimal on every run."""

import numpy as np
from numpy.typing import NDArray

from podium.tournaments.matching.forest import Forest
from podium.tournaments.matching.proof import prove_optimal

# Doubled costs stay below C = 2**59. Unmatched vertices' duals rise with the clock and two of them never
# sum past C, so the clock stops by C / 2, and no dual or slack leaves the range of an int64.
COST_LIMIT = 2**58


def min_cost_matching(cost: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each row's partner in a cheapest perfect matching: always the same one for the same costs.

    `cost` is symmetric and of even size, with whole entries from 0 to below COST_LIMIT. Its diagonal is
    never chosen.
    """
    if cost.ndim != 2 or len(cost) % 2 or cost.dtype.kind not in "iu" or not np.array_equal(cost, cost.T):
        raise ValueError("Costs must be a symmetric integer matrix of even size.")
    if cost.min(initial=0) < 0 or cost.max(initial=0) >= COST_LIMIT:
        raise ValueError("Costs must be from 0 to below 2**58.")
    forest = Forest(cost)
    solution = forest.solve()
    prove_optimal(cost, solution)
    return solution.partner
