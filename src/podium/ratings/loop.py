"""The compiled loop that drives every model, and its first half alone, which forecasts."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from podium.compiled import Floats, formula, index, kernel
from podium.history.arrays import Arrays, end_of_tie, rows_of_match, sides_of
from podium.ratings.model import Model
from podium.ratings.run import STRENGTH, VARIANCE, Run, leave_as_is, logistic, normal_cdf, player_at


class Trace(NamedTuple):
    """What a replay writes down as it goes. Empty arrays are not written."""

    # By side: the forecast before the match
    strength: Floats
    variance: Floats
    # By row
    aged: Floats  # what `age` did to the rating
    before: Floats
    deviation: Floats  # before the match
    after: Floats


def new_trace(arrays: Arrays, *, forecasts: bool, changes: bool) -> Trace:
    sides, rows = len(arrays.place) * forecasts, len(arrays.player) * changes
    return Trace(*(np.zeros(size) for size in (sides, sides, rows, rows, rows, rows)))


def pre_match_trace(arrays: Arrays) -> Trace:
    """Only what is known as each match begins."""
    return new_trace(arrays, forecasts=True, changes=True)._replace(aged=np.zeros(0), after=np.zeros(0))


Loop = Callable[[Run, Trace, int, int], None]


def loop_for(model: Model) -> Loop:
    normal, by_period = model.link == "normal", model.period != "match"
    return _build(model.age, model.compare, model.update, model.settle, normal, by_period)


@formula
def chance_above(lead: float, variance: float, normal: bool) -> float:
    """The chance that a side with this lead in strength finishes above the other, given no tie."""
    z = lead / math.sqrt(variance)
    return normal_cdf(z) if normal else logistic(z)


@functools.cache
def _build(age: Any, compare: Any, update: Any, settle: Any, normal: bool, by_period: bool) -> Loop:
    ages = age is not leave_as_is

    def replay(run: Run, trace: Trace, start: int, stop: int) -> None:
        periods = run.periods
        for match in range(index(start), index(stop)):
            rated = run.arrays.rated[match]
            if rated and ages:
                for row in rows_of_match(run.arrays, match):
                    carried = player_at(run, row).rating
                    age(run, match, row)
                    if len(trace.aged):
                        trace.aged[row] = player_at(run, row).rating - carried
            if rated and len(trace.strength):
                compare(run, match)
                _note_forecast(run, trace, match, normal)
            _note_before(run, trace, match)
            if rated and not by_period:
                update(run, match)
            _note_after(run, trace, match)
            _count_play(run, match, rated and not by_period)
            if by_period:
                for period in range(periods.ended_before[match], periods.ended_before[match + 1]):
                    members = range(periods.first[period], periods.first[period + 1])
                    for member in members:
                        if len(trace.after):  # a change starts from where any overlapping period left off
                            _note_before(run, trace, periods.match[member])
                        update(run, periods.match[member])
                    settle(run, period)
                    for member in members:
                        for row in rows_of_match(run.arrays, periods.match[member]):
                            player_at(run, row).experience += 1
                        _note_after(run, trace, periods.match[member])

    return kernel(replay)


def look_ahead(model: Model, run: Run, trace: Trace) -> None:
    """Forecast each match as if it came next. Every row needs its own copy of its player's record."""
    _build_look_ahead(model.age, model.compare)(run, trace, run.league.copy())


@functools.cache
def _build_look_ahead(age: Any, compare: Any) -> Callable[[Run, Trace, Any], None]:
    def forecast(run: Run, trace: Trace, league: Any) -> None:
        for match in range(len(run.arrays.day)):
            run.league[0] = league[0]
            for row in rows_of_match(run.arrays, match):
                age(run, match, row)
            compare(run, match)
            _note_strengths(run, trace, match)
            _note_before(run, trace, match)

    return kernel(forecast)


@formula
def _note_strengths(run: Run, trace: Trace, match: int) -> None:
    first, count = sides_of(run.arrays, match)
    for position in range(count):
        trace.strength[first + position] = run.work[STRENGTH, position]
        trace.variance[first + position] = run.work[VARIANCE, position]


@formula
def _note_forecast(run: Run, trace: Trace, match: int, normal: bool) -> None:
    _note_strengths(run, trace, match)
    first, count = sides_of(run.arrays, match)
    if count == 2 and len(trace.before):
        if run.arrays.place[first + 1] == 1:
            run.league[0].draws += 1
        else:
            lead = trace.strength[first] - trace.strength[first + 1]
            chance = chance_above(lead, trace.variance[first] + trace.variance[first + 1], normal)
            run.league[0].evenness += math.sqrt(chance * (1 - chance))


@formula
def _note_before(run: Run, trace: Trace, match: int) -> None:
    if len(trace.before):
        for row in rows_of_match(run.arrays, match):
            trace.before[row] = player_at(run, row).rating
            trace.deviation[row] = player_at(run, row).deviation


@formula
def _note_after(run: Run, trace: Trace, match: int) -> None:
    if len(trace.after):
        for row in rows_of_match(run.arrays, match):
            trace.after[row] = player_at(run, row).rating


@formula
def _count_play(run: Run, match: int, experience: bool) -> None:
    first, count = sides_of(run.arrays, match)
    day = run.arrays.day[match]
    rows, winners = rows_of_match(run.arrays, match), end_of_tie(run.arrays, first, count, 0)
    first_loser = run.arrays.first_row[first + winners] if winners < count else 0
    for row in rows:
        player = player_at(run, row)
        player.experience += experience
        player.games += 1
        player.wins += row < first_loser
        player.last_day = day
    run.league[0].matches += 1
    run.league[0].last_day = day
