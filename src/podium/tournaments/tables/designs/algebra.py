"""Designs that can be written down without any search."""

import numpy as np

from podium.tournaments.tables.designs.rings import fields
from podium.tournaments.tables.seating import Numbers


def constructed(players: int, size: int) -> Numbers:
    """As many rounds as a construction gives, and at least one."""
    if size == 2:
        return _circle(players)
    tables = players // size
    rounds = _transversal(tables, size)
    if tables % size:
        return rounds
    # Those in one column have not met yet. Filling the columns like this makes the affine geometries.
    inner = constructed(tables, size)
    return np.concatenate([rounds, np.hstack([inner + column * tables for column in range(size)])])


def _circle(players: int) -> Numbers:
    """One player stays put while the others, in a circle, meet the one opposite."""
    turn, step = np.ogrid[: players - 1, : players // 2]
    rounds: Numbers = np.stack([turn + step, turn - step], axis=2) % (players - 1)
    rounds[:, 0, 0] = players - 1
    return rounds


def _transversal(tables: int, size: int) -> Numbers:
    """Stand the players in `size` columns. Each round, each column slides along at a speed of its own."""
    plus, times = fields(tables)
    shifts = times[:, :1]  # by round and column
    for speed in range(1, tables):
        if shifts.shape[1] < size and (shifts[1:] != times[1:, [speed]]).all():
            shifts = np.hstack([shifts, times[:, [speed]]])
    if shifts.shape[1] < size:
        shifts = np.zeros((1, size), np.int64)
    return plus[shifts].transpose(0, 2, 1) + tables * np.arange(size)
