"""Every side's chance of first place, for many matches at once, in time linear in the size of each field.

Performances are normal, as in `chances`. Side i wins at the level x with the density
density_i(x) / below_i(x) * (the product of below_j(x) over all sides), so one product serves them all.
"""

import functools
import math

import numpy as np

from podium.compiled import Floats, Ints, formula, index, kernel, writable
from podium.ratings.chances import LOGISTIC_AS_NORMAL
from podium.ratings.loop import chance_above
from podium.ratings.run import normal_cdf, normal_density

_REACH = 6  # deviations
_MOST_LEVELS = 2000
_STEPS_A_DEVIATION = 512  # in the tables, between which a straight line is right to a millionth


def win_chances(first_side: Ints, strength: Floats, variance: Floats, link: str) -> Floats:
    """By side, with ties broken by lot. NaN in a match without a forecast, whose variances are 0."""
    chances = np.full(len(strength), np.nan)
    forecasts = writable(strength, np.float64), writable(variance, np.float64)
    _fill(
        writable(first_side, np.int32),
        *forecasts,
        link == "normal",
        _tables(),
        np.empty(_MOST_LEVELS),
        chances,
    )
    return chances


@functools.cache
def _tables() -> Floats:
    """The normal distribution function, and the density over it, from -_REACH deviations up."""
    points = np.linspace(-_REACH, _REACH + 1, (2 * _REACH + 1) * _STEPS_A_DEVIATION + 1).tolist()
    return np.array([(normal_cdf(z), normal_density(z) / normal_cdf(z)) for z in points])


@kernel
def _fill(
    first_side: Ints,
    strength: Floats,
    variance: Floats,
    normal: bool,
    tables: Floats,
    work: Floats,
    chances: Floats,
) -> None:
    for match in range(len(first_side) - 1):
        first, end = index(first_side[match]), index(first_side[match + 1])
        if variance[first] == 0:
            continue
        if end - first == 2:
            lead, both = strength[first] - strength[first + 1], variance[first] + variance[first + 1]
            chances[first] = chance_above(lead, both, normal)
            chances[first + 1] = chance_above(-lead, both, normal)
        else:
            scale = 1.0 if normal else 1 / LOGISTIC_AS_NORMAL
            _integrate(strength[first:end], variance[first:end], scale, tables, work, chances[first:end])


@formula
def _integrate(
    strength: Floats, variance: Floats, scale: float, tables: Floats, all_below: Floats, chances: Floats
) -> None:
    """The trapezoid rule, over the levels at which the best performance can lie."""
    sides = len(strength)
    low, high, narrowest = -math.inf, -math.inf, math.inf
    for side in range(sides):
        mean, deviation = strength[side] * scale, math.sqrt(variance[side])
        low, high = max(low, mean - _REACH * deviation), max(high, mean + _REACH * deviation)
        narrowest = min(narrowest, deviation)
    # The best of many performances varies less than any one of them.
    levels = min(int((high - low) / narrowest * math.sqrt(math.log2(sides)) / 0.8) + 1, _MOST_LEVELS)
    step = (high - low) / levels
    for level in range(levels):
        all_below[level] = 1.0
    for side in range(sides):
        per_point = 1 / math.sqrt(variance[side])
        start = (low - strength[side] * scale) * per_point
        for level in range(levels):
            all_below[level] *= _look_up(tables, 0, start + level * step * per_point)
    total = 0.0
    for side in range(sides):
        per_point, chance = 1 / math.sqrt(variance[side]), 0.0
        start = (low - strength[side] * scale) * per_point
        for level in range(levels):
            chance += all_below[level] * _look_up(tables, 1, start + level * step * per_point)
        chances[side] = chance * per_point
        total += chances[side]
    for side in range(sides):
        chances[side] /= total


@formula
def _look_up(tables: Floats, column: int, z: float) -> float:
    at = min(max((z + _REACH) * _STEPS_A_DEVIATION, 0.0), len(tables) - 2.0)
    row = index(int(at))
    return float(tables[row, column] + (at - row) * (tables[row + 1, column] - tables[row, column]))
