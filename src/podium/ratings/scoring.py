"""How good a replay's forecasts were."""

import math
from typing import NamedTuple

import numpy as np

from podium import progress
from podium.compiled import Floats, formula, kernel
from podium.history.arrays import Arrays, end_of_tie, sides_of
from podium.ratings.loop import Trace, chance_above
from podium.ratings.replay import Replay
from podium.ratings.win_chances import win_chances

CALIBRATION_BINS = 10  # of the favourite's chance, from 50% to 100%
_LEAST_CHANCE = 1e-9
_ALL_PAIRS_UP_TO = 5000  # sides
_SIDES_A_STEP = 20_000
_MATCHES, _LOG_LOSS, _ACCURACY, _WINNER_LOSS = range(4)


class Scores(NamedTuple):
    """Means over the matches with an untied pair. Within a match, each such pair counts equally."""

    matches: int
    log_loss: float
    pair_accuracy: float
    winner_log_loss: float
    calibration: Floats  # by bin: the weight in matches, and the weighted sums of chances and of wins


def score(done: Replay, matches: range, *, winners: bool = True) -> Scores:
    """Score some matches of a replay that traced its forecasts. Winners' chances take most of the time."""
    arrays, trace, link = done.history.arrays, done.trace, done.model.link
    totals, calibration = np.zeros(4), np.zeros((CALIBRATION_BINS, 3))
    stride = max(1, _SIDES_A_STEP * len(arrays.day) // len(arrays.place))
    with progress.task(f"Scoring the forecasts of {done.model.name}", len(matches)) as task:
        for start in matches[::stride]:
            stop = min(start + stride, matches.stop)
            part, sides = (
                arrays.between(start, stop),
                slice(arrays.first_side[start], arrays.first_side[stop]),
            )
            strength, variance = trace.strength[sides], trace.variance[sides]
            wins = win_chances(part.first_side, strength, variance, link) if winners else np.zeros(0)
            _score(
                part,
                trace._replace(strength=strength, variance=variance),
                link == "normal",
                wins,
                totals,
                calibration,
            )
            task.done = stop - matches.start
    means = totals[1:] / totals[_MATCHES] if totals[_MATCHES] else np.full(3, np.nan)
    return Scores._make([int(totals[_MATCHES]), *means.tolist(), calibration])


@kernel
def _score(
    arrays: Arrays, trace: Trace, normal: bool, wins: Floats, totals: Floats, calibration: Floats
) -> None:
    for match in range(len(arrays.day)):
        first, count = sides_of(arrays, match)
        if not arrays.rated[match] or arrays.place[first + count - 1] == 1:
            continue
        totals[_MATCHES] += 1
        _score_pairs(arrays, trace, normal, first, count, totals, calibration)
        joint = end_of_tie(arrays, first, count, 0)
        for side in range(first, first + joint if len(wins) else first):
            totals[_WINNER_LOSS] -= math.log(max(wins[side], _LEAST_CHANCE)) / joint


@formula
def _sides_above(arrays: Arrays, first: int, count: int, side: int) -> range:
    """All of them or, in a very large field, an even sample. The last side's starts with the winner."""
    step = 1 if count <= _ALL_PAIRS_UP_TO else (count * count) // _ALL_PAIRS_UP_TO**2 + 1
    return range(first + (first + count - 1 - side) % step, first + arrays.place[side] - 1, step)


@formula
def _score_pairs(
    arrays: Arrays, trace: Trace, normal: bool, first: int, count: int, totals: Floats, calibration: Floats
) -> None:
    pairs = 0
    for lower in range(first, first + count):
        pairs += len(_sides_above(arrays, first, count, lower))
    share = 1 / pairs
    for lower in range(first, first + count):
        for upper in _sides_above(arrays, first, count, lower):
            lead = trace.strength[upper] - trace.strength[lower]
            chance = chance_above(lead, trace.variance[upper] + trace.variance[lower], normal)
            right = 1.0 if lead > 0 else 0.0 if lead < 0 else 0.5
            totals[_LOG_LOSS] -= share * math.log(max(chance, _LEAST_CHANCE))
            totals[_ACCURACY] += share * right
            favourite = max(chance, 1 - chance)
            at = min(int((2 * favourite - 1) * CALIBRATION_BINS), CALIBRATION_BINS - 1)
            calibration[at, 0] += share
            calibration[at, 1] += share * favourite
            calibration[at, 2] += share * right
