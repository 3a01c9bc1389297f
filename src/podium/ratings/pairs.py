"""Pairs of sides to score forecasts on while fitting, in time linear in the size of the field."""

from typing import NamedTuple

import numpy as np

from podium.compiled import Floats, Ints
from podium.history.arrays import Arrays

_PARTNERS = 3  # each way round a ring, which is every pair at a table of up to seven
_LARGE_FIELD = 100  # where one partner each way is plenty


class Pairs(NamedTuple):
    upper: Ints  # the side that finished above
    lower: Ints
    match: Ints
    sides: Ints  # of the match
    weight: Floats  # a match's add up to 1

    def lead(self, strength: Floats, variance: Floats) -> Floats:
        """The forecast for each pair's order, before the model's link."""
        return (strength[self.upper] - strength[self.lower]) / np.sqrt(
            variance[self.upper] + variance[self.lower]
        )


def sample_pairs(arrays: Arrays, strength: Floats) -> Pairs:
    """Untied neighbours on a ring of each rated match's sides, which is shuffled for a larger field."""
    sizes, ring = np.diff(arrays.first_side), np.arange(len(arrays.place))
    match = np.repeat(np.arange(len(sizes)), sizes)
    count, position = sizes[match], ring - arrays.first_side[match]
    if count.max() > 2 * _PARTNERS + 1:
        # Tied sides stand in name order; go by strength, so that renaming a player changes no sample.
        ring = np.lexsort((strength.round(6), arrays.place, match))
        ring = ring[np.argsort(match + np.random.RandomState(0).random_sample(len(ring)), kind="stable")]
    ones, others = [], []
    for step in range(1, _PARTNERS + 1):
        # Straight across the ring, both ends would name the same pair.
        taken = (2 * step < count) | ((2 * step == count) & (position < step))
        at = np.flatnonzero(taken & ((count < _LARGE_FIELD) | (step == 1)) & arrays.rated[match])
        ones.append(ring[at])
        others.append(ring[at - position[at] + (position[at] + step) % count[at]])
    one, other = np.concatenate(ones), np.concatenate(others)
    untied = arrays.place[one] != arrays.place[other]
    upper, lower = np.minimum(one, other)[untied], np.maximum(one, other)[untied]
    return Pairs(upper, lower, match[upper], count[upper], 1 / np.bincount(match[upper])[match[upper]])
