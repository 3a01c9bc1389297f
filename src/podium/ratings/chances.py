"""From the strengths of a table's sides to the chance of each place.

A side's performance is its strength plus normal luck, whatever the model's link. Gumbel luck would match
a logistic link exactly, but its long upper tail gives outsiders wins that real races do not bear out.
"""

import math

import numpy as np

from podium.compiled import Floats, formula, kernel, writable
from podium.ratings.loop import chance_above
from podium.ratings.run import normal_cdf, normal_density

_ALL_PLACES_UP_TO = 50  # a larger field gets the chances of the first three places
_NODES, _NODE_STEP = 61, 0.2  # the trapezoid rule, out to six deviations
LOGISTIC_AS_NORMAL = 1.7  # logistic(1.7 x) is within 0.01 of the normal distribution function
_NEGLIGIBLE = 1e-13


def place_chances(strength: Floats, variance: Floats, link: str) -> Floats:
    """A row a side and a column a place, with ties broken by lot. Each column adds up to 1."""
    sides = len(strength)
    if sides > _ALL_PLACES_UP_TO:
        chances = _first_three(strength / (1 if link == "normal" else LOGISTIC_AS_NORMAL), np.sqrt(variance))
        return np.asarray(chances / chances.sum(axis=0))
    chances = np.zeros((sides, sides))
    strength, variance = writable(strength, np.float64), writable(variance, np.float64)
    _every_side(strength, variance, link == "normal", chances, np.zeros(sides))
    for _ in range(20):  # scale away the integration's error, which is about a millionth
        chances /= chances.sum(axis=0)
        chances /= chances.sum(axis=1, keepdims=True)
    return np.asarray(chances / chances.sum(axis=0))


def _first_three(mean: Floats, deviation: Floats) -> Floats:
    """Unscaled, in time linear in the field, by integrating over levels of performance that all share."""
    from scipy.special import ndtr

    low, high = mean - 6 * deviation, mean + 6 * deviation
    third, second, first = np.argsort(high)[-3:]
    spans = [(np.sort(low)[-3], high[third]), (low[second], high[second]), (low[first], high[first])]
    step = max(deviation.min(), deviation.max() / 20) * _NODE_STEP
    levels = step * np.unique(np.concatenate([np.arange(a // step, b // step + 1) for a, b in spans]))
    z = (levels - mean[:, None]) / deviation[:, None]
    below = ndtr(z)
    earlier, later = _few_above(below), _few_above(below[::-1])[::-1]
    density = np.exp(-z * z / 2) / deviation[:, None]
    places = (sum(earlier[:, k] * later[:, above - k] for k in range(above + 1)) for above in range(3))
    return np.column_stack([(density * others).sum(axis=1) for others in places])


def _few_above(below: Floats) -> Floats:
    """For each side and level, the chances that 0, 1 and 2 of the sides listed before it are above."""
    chances = np.zeros((len(below), 3, below.shape[1]))
    chances[0, 0] = 1
    for side in range(1, len(below)):
        chances[side] = chances[side - 1] * below[side - 1]
        chances[side, 1:] += chances[side - 1, :2] * (1 - below[side - 1])
    return chances


@kernel
def _every_side(strength: Floats, variance: Floats, normal: bool, chances: Floats, work: Floats) -> None:
    for side in range(len(strength)):
        _chances_of_side(strength, variance, normal, side, chances[side], work)


@formula
def _chances_of_side(
    strength: Floats, variance: Floats, normal: bool, side: int, chances: Floats, beaten_by: Floats
) -> None:
    """Fill in one side's chances of the first len(chances) places, by integrating over its own luck."""
    places = len(chances)
    if len(strength) == 2:
        lead, both = strength[side] - strength[1 - side], variance[0] + variance[1]
        for place in range(places):
            chances[place] = chance_above(-lead if place else lead, both, normal)
        return
    for place in range(places):
        chances[place] = 0.0
    scale = 1.0 if normal else 1 / LOGISTIC_AS_NORMAL
    for node in range(_NODES):
        luck = _NODE_STEP * (node - _NODES // 2)
        weight = _NODE_STEP * normal_density(luck)
        for place in range(places):
            beaten_by[place] = 0.0 if place else weight
        for other in range(len(strength)):
            if other != side:
                lead = (strength[side] - strength[other]) * scale + luck * math.sqrt(variance[side])
                below, left = normal_cdf(lead / math.sqrt(variance[other])), 0.0
                for place in range(places - 1, -1, -1):
                    beaten_by[place] *= below
                    beaten_by[place] += beaten_by[place - 1] * (1 - below) if place else 0.0
                    left += beaten_by[place]
                if left < _NEGLIGIBLE:
                    break
        for place in range(places):
            chances[place] += beaten_by[place]
