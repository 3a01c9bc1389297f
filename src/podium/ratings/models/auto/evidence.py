"""What a match says about its players.

Each side is held against its opponents as a whole: the share of them that it beat, against the share
that it should have beaten. Sums over the field give both, so a match costs time in proportion to its size.
"""

import math
import zlib

import numpy as np

from podium.compiled import Ints, formula
from podium.history.arrays import end_of_tie, only_winners_known, rows_of_side, sides_of
from podium.history.distinct import distinct
from podium.history.history import History
from podium.history.names import name_key
from podium.ratings.models.auto.skill import observe, shown_share, strength
from podium.ratings.models.auto.traits import GROUP_OF_SEAT
from podium.ratings.run import ELO_PER_LOGIT, SCRATCH, STRENGTH, VARIANCE, Periods, Run, logistic, player_at

# Ten points are a rout in one title and nothing in another, so each title's hash has its own yardstick.
_TITLE_SLOTS = 64
LEAGUE_FIELDS = (("lead_total", "f4", _TITLE_SLOTS), ("lead_count", "f4", _TITLE_SLOTS))

_BLUR = math.pi / 8  # the mean of logistic(x + normal noise) is near logistic(x / sqrt(1 + this * variance))
_LEAD_MEMORY = 0.99
_DOUBT = SCRATCH  # a row of the work array: the variance of each side's strength


def prepare(history: History, periods: Periods) -> Ints:
    """Each match's title slot; empty if the history has no titles."""
    if "game" not in history.matches.columns:
        return np.zeros(0, np.int32)
    codes, titles = distinct(history.matches["game"])
    return np.array([zlib.crc32(name_key(title).encode()) % _TITLE_SLOTS for title in titles], np.int32)[
        codes
    ]


@formula
def compare(run: Run, match: int) -> None:
    league, arrays = run.league[0], run.arrays
    first, count = sides_of(arrays, match)
    hidden = 1 - shown_share(league)
    for position in range(count):
        rows = rows_of_side(arrays, first + position)
        points = variance = 0.0
        for row in rows:
            own_points, own_variance = strength(player_at(run, row), hidden)
            points += own_points
            variance += own_variance
        if len(rows) > 1:
            points = points / len(rows) + league.team_size * math.log(len(rows))
            variance /= len(rows) ** 2
        if len(arrays.seat) and arrays.seat[first + position]:
            points += league.seat[GROUP_OF_SEAT[min(arrays.seat[first + position], len(GROUP_OF_SEAT) - 1)]]
        run.work[STRENGTH, position] = points * (1 / ELO_PER_LOGIT)
        run.work[_DOUBT, position] = variance * (1 / ELO_PER_LOGIT**2)
        run.work[VARIANCE, position] = 0.5 + _BLUR * run.work[_DOUBT, position]


@formula
def update(run: Run, match: int) -> None:
    league, arrays, work = run.league[0], run.arrays, run.work
    first, count = sides_of(arrays, match)
    compare(run, match)
    whole, hidden = _sums(run, 0, count), 1 - shown_share(league)
    tie = 0.0 if only_winners_known(arrays, match) else league.tie_weight
    mean_score, margin_weight, per_point = _weigh_scores(run, match)
    start = 0
    while start < count:
        end = end_of_tie(arrays, first, count, start)
        tied = _sums(run, start, end)
        opponents = count - (end - start) + tie * (end - start - 1)
        each = 1 / opponents
        beaten = (count - end + tie * (end - start - 1) / 2) * each
        # A side's own luck is the same against every opponent, so each further one tells less.
        weight = league.trust * opponents / (1 + league.overlap * max(opponents - 1, 0.0))
        for position in range(start, end):
            own = _sums(run, position, position + 1)
            mean = (whole[0] - (1 - tie) * tied[0] - tie * own[0]) * each
            square = (whole[1] - (1 - tie) * tied[1] - tie * own[1]) * each
            doubt = (whole[2] - (1 - tie) * tied[2] - tie * own[2]) * each
            # Draws and margins blur a result, so it follows strength less sharply than wins alone do.
            slope = 1 / math.sqrt(league.sharpness**2 + _BLUR * (doubt + max(square - mean * mean, 0.0)))
            expected, result = logistic((own[0] - mean) * slope), beaten
            if margin_weight:
                lead = arrays.score[first + position] - mean_score
                result += margin_weight * (logistic(lead * per_point) - beaten)
            surprise = max(result - expected, 0.0) if end == 1 else result - expected  # a win never costs
            information = weight * expected * (1 - expected) * slope * slope
            damping = 1 / (1 + information * work[_DOUBT, position])
            rows = rows_of_side(arrays, first + position)
            share = 1 / (ELO_PER_LOGIT * len(rows))
            for row in rows:
                shift = weight * surprise * slope * damping * share
                observe(player_at(run, row), hidden, shift, information * damping * share * share)
        start = end


@formula
def _sums(run: Run, start: int, end: int) -> tuple[float, float, float]:
    """Over some sides: strength (from the winner's, to keep precision), its square, and its variance."""
    total = squares = doubt = 0.0
    for position in range(start, end):
        lead = run.work[STRENGTH, position] - run.work[STRENGTH, 0]
        total += lead
        squares += lead * lead
        doubt += run.work[_DOUBT, position]
    return total, squares, doubt


@formula
def _weigh_scores(run: Run, match: int) -> tuple[float, float, float]:
    """The mean score, how much leads over it count, and a point of lead in logits.

    The yardstick is the usual lead in the title's earlier matches; this match then joins it.
    """
    league, score = run.league[0], run.arrays.score
    if not len(score):
        return 0.0, 0.0, 0.0
    first, count = sides_of(run.arrays, match)
    mean = usual = 0.0
    for side in range(first, first + count):
        if math.isnan(score[side]) or (side > first and _against_the_places(run, side)):
            return 0.0, 0.0, 0.0
        mean += score[side] / count
    to_others = count / (count - 1)  # from a lead over the mean of all to one over the mean of the others
    for side in range(first, first + count):
        usual += abs(score[side] - mean) * to_others / count
    slot = run.extra[match] if len(run.extra) else 0
    total, seen = float(league.lead_total[slot]), float(league.lead_count[slot])
    if usual:
        # Capped, so that one mistyped score does not mute the margins of the next hundred matches
        league.lead_total[slot] = _LEAD_MEMORY * total + (min(usual, 10 * total / seen) if total else usual)
        league.lead_count[slot] = _LEAD_MEMORY * seen + 1
    if not total or not usual:
        return 0.0, 0.0, 0.0
    return mean, league.margin_weight * seen / (seen + 2), league.margin_slope * to_others * seen / total


@formula
def _against_the_places(run: Run, side: int) -> bool:
    arrays = run.arrays
    if arrays.place[side] == arrays.place[side - 1]:
        return bool(arrays.score[side] != arrays.score[side - 1])
    return bool(arrays.score[side] > arrays.score[side - 1])
