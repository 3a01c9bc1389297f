"""Other ratings that the same contest could have ended with: a row a resample, a column a player."""

import functools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from podium import progress
from podium.compiled import Floats, Ints, index, kernel
from podium.errors import ModelError
from podium.history.arrays import Arrays, rows_of_match, sides_of
from podium.ratings.models import batch
from podium.ratings.replay import Replay, replay
from podium.ratings.run import ELO_PER_LOGIT


def plausible_strengths(done: Replay, players: Ints, resamples: int, seed: int) -> Floats:
    """Draws from the posterior of a `batch` fit, taken as normal."""
    fitted = done.state.players[players]
    noise = np.random.default_rng(seed).standard_normal((resamples, len(players)))
    if not batch.has_covariance(done):
        return np.asarray(fitted["rating"] + noise * fitted["deviation"])
    covariance = batch.problem(done, len(done.history)).covariance(
        done.state.players["rating"] / ELO_PER_LOGIT
    )
    factor = np.linalg.cholesky(covariance[np.ix_(players, players)])
    return np.asarray(fitted["rating"] + noise @ factor.T * ELO_PER_LOGIT)


def reruns(done: Replay, players: Ints, resamples: int, seed: int) -> Floats:
    """Each rerun rates as many races again, on their dates.

    They are drawn with replacement twice over: the real races are one sample of the teams' strengths, and a
    rerun would be another, so it differs from them by the chance in both.
    """
    model, history, first = done.model, done.history, done.first
    if model.period != "match":
        cause = f"The model {model.name} rates whole events, so its races cannot be drawn one by one."
        raise ModelError(cause, "Use a model such as sme or batch.")

    draw = _drawer(history.arrays)

    def rerun(number: int) -> Floats:
        # A generator for each, so that the outcome does not depend on the threads
        random = np.random.default_rng([seed, number])
        once, twice = random.integers(len(history), size=(2, len(history)), dtype=np.int32)
        picks = once.take(twice)
        titles = history.matches.select("game")[picks] if "game" in history.matches else history.matches
        again = replace(history, arrays=draw(picks), matches=titles)
        rated: Floats = replay(model, again, first, traced=False).state.players["rating"]
        return rated[players]

    found = np.empty((resamples, len(players)))
    with progress.task("Rerunning the races", resamples) as task, ThreadPoolExecutor(os.cpu_count()) as pool:
        for number, rated in enumerate(pool.map(rerun, range(resamples))):
            found[number], task.done = rated, number
    return found


def _drawer(old: Arrays) -> Callable[[Ints], Arrays]:
    """Races of one size without teams are the rows of a matrix, which are picked many times as fast."""
    if len(old.player) > len(old.place) or np.ptp(np.diff(old.first_side)):
        return functools.partial(_drawn, old)
    names = "rated", "place", "score", "seat", "player"
    matrices = {name: getattr(old, name).reshape(len(old.day), -1) for name in names}
    varying = {name: rows for name, rows in matrices.items() if (rows != rows[0]).any()}
    return lambda picks: old._replace(**{name: rows.take(picks, 0).ravel() for name, rows in varying.items()})


def _drawn(old: Arrays, picks: Ints) -> Arrays:
    sides, rows = _sizes(old, picks)
    new = old._replace(
        first_side=np.empty_like(old.first_side),
        rated=np.empty_like(old.rated),
        first_row=np.empty(sides + 1, np.int32),
        place=np.empty(sides, np.int32),
        score=np.empty(sides if len(old.score) else 0),
        seat=np.empty(sides if len(old.seat) else 0, np.int32),
        player=np.empty(rows, np.int32),
    )
    _copy(old, picks, new)
    return new


@kernel
def _sizes(old: Arrays, picks: Ints) -> tuple[int, int]:
    sides = rows = 0
    for pick in picks:
        sides += sides_of(old, pick)[1]
        rows += len(rows_of_match(old, pick))
    return sides, rows


@kernel
def _copy(old: Arrays, picks: Ints, new: Arrays) -> None:
    side = row = 0
    for match, pick in enumerate(picks):
        new.first_side[match], new.rated[match] = side, old.rated[index(pick)]
        (first, count), rows = sides_of(old, pick), rows_of_match(old, pick)
        for source in range(first, first + count):
            new.first_row[index(side)] = row + old.first_row[source] - rows.start
            new.place[index(side)] = old.place[source]
            if len(old.score):
                new.score[index(side)] = old.score[source]
            if len(old.seat):
                new.seat[index(side)] = old.seat[source]
            side += 1
        for source in rows:
            new.player[index(row)] = old.player[source]
            row += 1
    new.first_side[len(picks)], new.first_row[side] = side, row
