"""From the strengths of a table's sides to the chance of each place.

A side's performance is its strength plus luck: normal luck under the normal link, and Gumbel luck,
whose differences are logistic, under the other.
"""

import math

import numpy as np

from podium.compiled import Floats, formula, kernel, writable
from podium.ratings.loop import chance_above
from podium.ratings.run import normal_cdf

_ALL_PLACES_UP_TO = 50  # a larger field gets the chances of the first three places
_NODES = 72
_NEGLIGIBLE = 1e-13


def place_chances(strength: Floats, variance: Floats, link: str) -> Floats:
    """A row a side and a column a place, with ties broken by lot. Each column adds up to 1."""
    sides = len(strength)
    chances = np.zeros((sides, sides if sides <= _ALL_PLACES_UP_TO else 3))
    strength, variance = writable(strength, np.float64), writable(variance, np.float64)
    _every_side(strength, variance, link == "normal", chances, np.zeros(chances.shape[1]))
    # Scale away the integration's error, which is about a millionth.
    for _ in range(20 if sides <= _ALL_PLACES_UP_TO else 0):
        chances /= chances.sum(axis=0)
        chances /= chances.sum(axis=1, keepdims=True)
    return np.asarray(chances / chances.sum(axis=0))


@kernel
def _every_side(strength: Floats, variance: Floats, normal: bool, chances: Floats, work: Floats) -> None:
    for side in range(len(strength)):
        chances_of_side(strength, variance, normal, side, chances[side], work)


@formula
def chances_of_side(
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
    for node in range(_NODES):
        luck, weight = _luck(node, normal)
        performance = luck * math.sqrt(variance[side])
        for place in range(places):
            beaten_by[place] = 0.0 if place else weight
        for other in range(len(strength)):
            if other != side:
                needed = (strength[side] - strength[other] + performance) / math.sqrt(variance[other])
                below, left = _luck_below(needed, normal), 0.0
                for place in range(places - 1, -1, -1):
                    beaten_by[place] *= below
                    beaten_by[place] += beaten_by[place - 1] * (1 - below) if place else 0.0
                    left += beaten_by[place]
                if left < _NEGLIGIBLE:
                    break
        for place in range(places):
            chances[place] += beaten_by[place]


@formula
def _luck(node: int, normal: bool) -> tuple[float, float]:
    """A point of the trapezoid rule: luck with mean 0, in units of sqrt(variance), and its weight."""
    if normal:
        x = 0.2 * (node - (_NODES - 1) / 2)
        return x, 0.2 * math.exp(-x * x / 2) / math.sqrt(2 * math.pi)
    x = 0.3 * node - 3.3
    return math.sqrt(2) * (x - np.euler_gamma), 0.3 * math.exp(-x - math.exp(-x))


@formula
def _luck_below(luck: float, normal: bool) -> float:
    if normal:
        return normal_cdf(luck)
    return math.exp(-math.exp(min(-luck / math.sqrt(2) - np.euler_gamma, 700.0)))
