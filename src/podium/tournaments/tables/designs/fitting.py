"""Lay a design over a real field, which may have empty seats, groups to keep apart and a past."""

import numpy as np

from podium.tournaments.tables.search import Problem
from podium.tournaments.tables.seating import FULL, Numbers

_MOST_SWEPT = 300  # players; a larger field leaves tabu search enough room without this
_SWEEPS = 20


def fitted(design: Numbers, problem: Problem, random: np.random.Generator) -> Numbers:
    """Rows for all the problem's rounds. A design that is too short is used again, with other roles."""
    players, seats = len(problem.meeting), design[0].size
    # Phantoms fill the empty seats, and are best kept from each other.
    price = np.zeros((seats, seats), np.int64)
    price[:players, :players] = problem.meeting
    price[players:, players:] = problem.steps.max()
    rows: list[Numbers] = []
    while len(rows) < problem.rounds:
        rounds = design[: problem.rounds - len(rows)]
        meets = np.zeros_like(price)
        meets[rounds[..., None], rounds[..., None, :]] = 1
        cast = _cast(meets, price, random)
        price[np.ix_(cast, cast)] += problem.steps[FULL] * meets
        for tables in cast[rounds]:
            fullest_first = tables[np.argsort((tables >= players).sum(axis=1), kind="stable")]
            rows.append(fullest_first[fullest_first < players])
    return np.array(rows)


def _cast(meets: Numbers, price: Numbers, random: np.random.Generator) -> Numbers:
    """A player for each role of the design, swapped about until costly pairs meet as little as may be."""
    cast = random.permutation(len(price))
    if len(cast) > _MOST_SWEPT:
        return cast
    price = price[np.ix_(cast, cast)]
    np.fill_diagonal(price, 0)
    np.fill_diagonal(meets, 0)
    paid = meets @ price  # by role, for each role's present player
    for one in np.tile(np.arange(len(cast)), _SWEEPS):
        own = paid.diagonal()
        if own[one]:
            change = paid[one] + paid[:, one] - own - own[one] + 2 * meets[one] * price[one]
            change[one] = 1
            other = random.choice(np.flatnonzero(change == change.min()))
            if change[other] <= 0:  # level moves too, to get off plateaus
                both, swapped = [one, other], [other, one]
                paid += np.outer(meets[one] - meets[other], price[other] - price[one])
                cast[both], price[both] = cast[swapped], price[swapped]
                price[:, both], paid[:, both] = price[:, swapped], paid[:, swapped]
    return cast
