"""The Plackett-Luce likelihood of one finishing order, in time linear in the field.

Places are handed out from the top, each to one of those still left, in proportion to exp(strength).
Tied sides leave in equal parts at each of their steps (Efron's approximation to the mean over their orders).
"""

import math

from podium.compiled import Floats, formula
from podium.history.arrays import Arrays, end_of_tie, only_winners_known, sides_of
from podium.ratings.run import SCRATCH, STRENGTH

# Rows of the work array. For sides i and j, the log-likelihood's second derivative is
# WEIGHT[i] * WEIGHT[j] * (WITH_TIED[i] if they tie, else WITH_LOWER[i] for i above j).
SLOPE, INFORMATION, WEIGHT, WITH_TIED, WITH_LOWER, _LEFT = range(SCRATCH, SCRATCH + 6)
ROWS_NEEDED = 6


@formula
def differentiate(arrays: Arrays, match: int, work: Floats) -> None:
    """From each side's STRENGTH in logits, the log-likelihood's SLOPE and its curvature, INFORMATION."""
    first, count = sides_of(arrays, match)
    best = work[STRENGTH, 0]
    for side in range(1, count):
        best = max(best, work[STRENGTH, side])
    work[_LEFT, count] = 0.0
    for side in range(count - 1, -1, -1):
        work[WEIGHT, side] = math.exp(max(work[STRENGTH, side] - best, -300.0))
        work[_LEFT, side] = work[_LEFT, side + 1] + work[WEIGHT, side]

    start, exposure, squared = 0, 0.0, 0.0  # sums of 1 / left and 1 / left^2 over the steps so far
    while start < count:
        end = end_of_tie(arrays, first, count, start)
        size = steps = end - start
        if end == count:  # the last place is no choice, and unranked losers were never compared
            steps = 0 if size == 1 or only_winners_known(arrays, match) else size - 1
        tied_weight = work[_LEFT, start] - work[_LEFT, end]
        own_exposure, with_tied, with_lower = exposure, squared, squared
        for step in range(steps):
            present = 1 - step / size
            share = 1 / (work[_LEFT, end] + present * tied_weight)
            exposure += share
            squared += share * share
            own_exposure += present * share
            with_lower += present * share * share
            with_tied += (present * share) ** 2
        for side in range(start, end):
            weight = work[WEIGHT, side]
            work[SLOPE, side] = steps / size - weight * own_exposure
            work[INFORMATION, side] = max(weight * (own_exposure - weight * with_tied), 0.0)
            work[WITH_TIED, side], work[WITH_LOWER, side] = with_tied, with_lower
        start = end
