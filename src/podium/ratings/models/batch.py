"""One Plackett-Luce fit of a whole history, for entrants whose strength does not change."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from podium.compiled import Floats
from podium.history.arrays import Arrays
from podium.ratings import gaussian
from podium.ratings.luce_fit import LuceProblem
from podium.ratings.model import Model, Refit, growing_counts
from podium.ratings.replay import Replay
from podium.ratings.run import ELO_PER_LOGIT, compare_with_deviations, do_nothing
from podium.settings import About

# Exact standard errors invert a matrix of all players, after a pass over all pairs in each match.
_EXACT_PLAYERS, _EXACT_PAIRS = 3000, 500_000_000
_SETTLED_FOR_FORECASTS = 1e-4  # logits, or a fiftieth of a point


class BatchSettings(NamedTuple):
    initial: Annotated[float, About("The rating towards which players with few games are drawn")] = 1500.0
    deviation: Annotated[
        float, About("How far players are expected to lie from it", 1, 10_000, tunable=True)
    ] = 200.0


def problem(done: Replay, matches: int) -> LuceProblem:
    """A player's first state, from the settings or the start table, is their prior."""
    first: Any = done.first.players
    precision = (ELO_PER_LOGIT / first["deviation"]) ** 2
    return LuceProblem(done.run.arrays, matches, first["rating"] / ELO_PER_LOGIT, precision)


def has_covariance(done: Replay) -> bool:
    """Whether the whole matrix is affordable."""
    arrays = done.run.arrays
    pairs = np.square(np.diff(arrays.first_row[arrays.first_side]), dtype=np.int64).sum()
    return bool(len(done.run.players) <= _EXACT_PLAYERS and pairs <= _EXACT_PAIRS)


def quick_fit(arrays: Arrays, players: int, settings: BatchSettings) -> tuple[Floats, Floats]:
    """Ratings, and each one's deviation given all the others.

    That needs no matrix, and leaves out the doubt about the level of the whole field.
    """
    prior = np.full(players, settings.initial / ELO_PER_LOGIT)
    precision = np.full(players, (ELO_PER_LOGIT / settings.deviation) ** 2)
    posterior = LuceProblem(arrays, len(arrays.day), prior, precision)
    strength = posterior.solve(prior)
    return strength * ELO_PER_LOGIT, ELO_PER_LOGIT / np.sqrt(posterior.derivatives(strength)[1])


def fit(done: Replay, matches: int) -> None:
    players, last = done.run.players, matches == len(done.history)
    posterior = problem(done, matches)
    # The last fit starts afresh, so that it is the same to the last digit with or without the earlier ones.
    if last:
        strength = posterior.solve(posterior.prior_mean)
    else:
        strength = posterior.solve(players["rating"] / ELO_PER_LOGIT, _SETTLED_FOR_FORECASTS)
    if last and has_covariance(done):
        variance = posterior.covariance(strength).diagonal()
    else:
        variance = 1 / posterior.derivatives(strength)[1]
    players["rating"] = done.first.players["rating"] + (strength - posterior.prior_mean) * ELO_PER_LOGIT
    players["deviation"] = np.sqrt(variance) * ELO_PER_LOGIT


def remarks(done: Replay) -> list[str]:
    from scipy.sparse import coo_array, csgraph

    history, arrays = done.history, done.history.arrays
    rated = arrays.rated[history.match_of_row]
    player = arrays.player[rated]
    winner = arrays.player[arrays.first_row[arrays.first_side[history.match_of_row[rated]]]]
    met = coo_array((np.ones(len(player), bool), (player, winner)), shape=(len(history.roster),) * 2)
    sizes = np.bincount(csgraph.connected_components(met, directed=False)[1])
    sizes = np.sort(sizes[sizes > 1])[::-1]
    if len(sizes) < 2:
        return []
    return [
        f"The players fall into {len(sizes):,} groups that never meet (the largest have {sizes[0]:,} and "
        f"{sizes[1]:,} players), so ratings cannot be compared across groups."
    ]


MODEL = Model(
    name="batch",
    purpose="One fit of all results, in any order, with standard errors. For bots and fixed strengths.",
    settings=BatchSettings(),
    begin=gaussian.begin,
    compare=compare_with_deviations,
    update=do_nothing,
    refit=Refit(growing_counts(first=1, ratio=lambda count: 1.1), fit, final=True),
    shows=("deviation",),
    recalibrates=True,
    remarks=remarks,
)
