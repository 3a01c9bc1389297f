"""One game under the European Go Federation's rating formula, which `egf` and `macmakko` share."""

import math
from typing import NamedTuple

import numpy as np
import polars as pl

from podium.compiled import Floats, formula, writable
from podium.errors import ModelError
from podium.history.arrays import sides_of
from podium.history.history import History
from podium.history.limits import MAX_HANDICAP
from podium.ratings.replay import Replay
from podium.ratings.run import STRENGTH, VARIANCE, Run, logistic, mean_rating
from podium.ratings.state import read_grades
from podium.settings import About

EDITION = About("Which formula: the one since 2021, or the one before", choices=("2021", "legacy"))
UNGRADED = About("The rating of a newcomer who declares no grade", -900, 3200)
LEGACY = 1

_CEILING = 3300.0
# The legacy edition's con at ratings 100, 200 ... 2700
_LEGACY_CON = np.array([116, 110, *range(105, 50, -5), *range(51, 26, -4), 24, 21, 18, 15, 13, 11, 10.0])


class GoRows(NamedTuple):
    """What a history says about each player in each game."""

    stones: Floats  # received; negative for the player who gives them
    grade: Floats  # the declared grade's step, or NaN
    nominal: Floats  # and its rating


def read_go_rows(history: History) -> GoRows:
    arrays = history.arrays
    stones = np.zeros(len(arrays.player))
    if (handicap := history.column("handicap")) is not None:
        given = handicap.cast(pl.Float64).fill_nan(None).fill_null(0).to_numpy()
        games = np.flatnonzero(arrays.rated)
        row = arrays.first_row[arrays.first_side[games]]
        one, other = given[row], given[row + 1]
        if (unclear := (one != 0) & (other != 0) & (one != -other)).any():
            cure = "Put the stones on the row of the player who received them, and 0 on the other."
            raise history.error(games[unclear.argmax()], "Both players have a handicap.", cure, ModelError)
        if (odd := ~np.isin(np.abs([one, other]), range(MAX_HANDICAP + 1)).all(axis=0)).any():
            cure = f"Give the stones received, a whole number up to {MAX_HANDICAP}."
            raise history.error(
                games[odd.argmax()], "This game's handicap is out of range.", cure, ModelError
            )
        stones[row] = np.where(one != 0, one, -other)
        stones[row + 1] = -stones[row]
    if (grades := history.column("grade")) is None:
        return GoRows(stones, *np.full((2, len(stones)), np.nan))
    return GoRows(stones, *(writable(part.to_numpy(), np.float64) for part in read_grades(grades)))


@formula
def game_change(rating: float, opponent: float, stones: float, result: float, edition: int) -> float:
    expected = logistic(_lead(rating, opponent, stones, edition))
    if edition == LEGACY:
        at = min(max(rating / 100 - 1, 0.0), len(_LEGACY_CON) - 1.0)
        below = min(int(at), len(_LEGACY_CON) - 2)
        con = _LEGACY_CON[below] + (at - below) * (_LEGACY_CON[below + 1] - _LEGACY_CON[below])
        return float(con * (result - max(0.0, expected - 0.008)))
    shortfall = (2300 - rating) / 80
    bonus = (max(shortfall, 0.0) + math.log1p(math.exp(-abs(shortfall)))) / 5  # ln(1 + e^x), for any x
    return float((_headroom(rating) / 200) ** 1.6 * (result - expected) + bonus)


@formula
def _lead(rating: float, opponent: float, stones: float, edition: int) -> float:
    """The log odds of winning."""
    if stones > 0:
        rating += 100 * (stones - 0.5)
    elif stones < 0:
        opponent += 100 * (-stones - 0.5)
    if edition == LEGACY:
        weaker = rating if stones > 0 else opponent if stones < 0 else min(rating, opponent)
        return (rating - opponent) / min(max(205 - weaker / 20, 70.0), 200.0)
    return 7 * math.log(_headroom(opponent) / _headroom(rating))


@formula
def _headroom(rating: float) -> float:
    return max(_CEILING - rating, 1.0)


@formula
def compare(run: Run, match: int) -> None:
    """Serves any model whose `extra.rows` are GoRows."""
    first, count = sides_of(run.arrays, match)
    for position in range(count):
        stones = run.extra.rows.stones[run.arrays.first_row[first + position]]
        rating, leader = mean_rating(run, first + position), mean_rating(run, first)
        run.work[STRENGTH, position] = (
            _lead(rating, leader, stones, run.settings.edition) if position else 0.0
        )
        run.work[VARIANCE, position] = 0.5


def remarks(done: Replay) -> list[str]:
    """Say how many had neither a start rating nor a grade at their first game."""
    history = done.history
    rated = np.flatnonzero(history.arrays.rated[history.match_of_row])
    players, at = np.unique(history.arrays.player[rated], return_index=True)
    ungraded = np.isnan(done.run.extra.rows.grade[rated[at]]) & ~done.first.players["listed"][players]
    if not ungraded.any():
        return []
    initial = done.run.settings.initial
    return [f"Players with neither a grade nor a start rating ({ungraded.sum():,}) started at {initial:g}."]
