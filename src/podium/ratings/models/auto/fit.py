"""Fit the traits to the league's past, by how well each match was forecast from those before it."""

import math
import os
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from podium.compiled import Floats
from podium.history.arrays import Arrays
from podium.ratings.loop import loop_for, new_trace
from podium.ratings.models.auto.traits import GROUP_OF_SEAT, IN_SPREADS, SEAT_GROUPS, TRAITS, Trait
from podium.ratings.pairs import sample_pairs
from podium.ratings.replay import Replay
from podium.ratings.state import State

WINDOW_ROWS = 100_000  # only this much of the latest past is fitted, which bounds a refit's cost
_ROWS_FOR_THREADS = 10_000
_RECENCY = 0.75  # the first match weighs this much less than the middle one, and the latest this much more
_MOST_STEPS = 3
_WORTH_ANOTHER_STEP = 10.0  # a gain in log-likelihood
_DAMPING = 0.3
# In deviations of the prior
_NUDGE, _LONGEST_STEP, _BOUND = 1e-3, 1.5, 8.0


def growth_between_refits(matches: int) -> float:
    """A long history has little left to learn, and is costly to replay."""
    return 1.15 if matches < 3000 else 1.4 if matches < 30_000 else 2.0


class _Trial(NamedTuple):
    """A replay of the window under some traits."""

    point: Floats  # the traits, in deviations of their priors
    odds: Floats  # the log odds that each pair's order was given
    state: State


def refit(done: Replay, matches: int) -> None:
    """Step towards the most probable traits. The ratings become those that they would have given."""
    window = _Window(done, matches)
    best, loss = window.now, window.loss(window.now)
    for _ in range(_MOST_STEPS if best.odds.size else 0):
        step = _gauss_newton_step(window, best)
        trials = (
            window.attempt(np.clip(best.point + share * step, -_BOUND, _BOUND)) for share in (1, 0.4, 0.15)
        )
        best = next((trial for trial in trials if window.loss(trial) < loss), best)
        before, loss = loss, window.loss(best)
        if before - loss < _WORTH_ANOTHER_STEP * window.worth_of_a_match:
            break
    _adopt(done, best.state, window.arrays)


def _gauss_newton_step(window: "_Window", at: _Trial) -> Floats:
    nudged = at.point + _NUDGE * np.eye(len(at.point))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
        each = map if len(window.arrays.player) < _ROWS_FOR_THREADS else threads.map
        jacobian = np.array(list(each(lambda point: (window.attempt(point).odds - at.odds) / _NUDGE, nudged)))
    missed = np.exp(-np.logaddexp(0, at.odds))  # the chance that was given to the other order
    # einsum adds up in one order on any machine, where a matrix product's depends on the threads.
    curvature = np.einsum("ip,jp->ij", jacobian * (window.weight * missed * (1 - missed)), jacobian)
    slope = np.einsum("ip,p->i", jacobian, window.weight * missed) - (at.point - window.centre)
    step = np.linalg.solve(curvature + (1 + _DAMPING) * np.eye(len(slope)), slope)
    return np.asarray(step / max(1.0, np.abs(step).max() / _LONGEST_STEP), np.float64)


class _Window:
    """The latest matches, ready to be replayed under any traits."""

    def __init__(self, done: Replay, stop: int) -> None:
        whole = done.run.arrays
        first_in_window = whole.first_row[whole.first_side[stop]] - WINDOW_ROWS
        start = bisect_left(
            range(stop - 1), first_in_window, key=lambda m: whole.first_row[whole.first_side[m]]
        )
        self._loop, self._opening = loop_for(done.model), done.first.copy()
        for trait in TRAITS:
            self._opening.league[trait.name] = done.run.league[trait.name]
        before = done.run._replace(players=self._opening.players, league=self._opening.league)
        self._loop(before, new_trace(whole, forecasts=False, changes=False), 0, start)

        self._starts_late = start > 0
        self.arrays = whole.between(start, stop)
        self._run = done.run._replace(arrays=self.arrays, extra=done.run.extra[start:stop])
        self._traits = traits_that_matter(self.arrays)
        state = self._opening.copy()
        strength, variance = self._replay(state)
        self._pairs = pairs = sample_pairs(self.arrays, strength)
        # A table of n is worth n - 1 duels, and the latest matches say most about the next.
        worth = np.minimum(1, (pairs.sides - 1) * pairs.weight)
        self.weight = worth * (1 + _RECENCY * (2 * (start + pairs.match) / stop - 1))
        self.worth_of_a_match = worth.sum() / (stop - start)

        point = np.array([trait.read(done.run.league) for trait in self._traits])
        self.now = _Trial(point, pairs.lead(strength, variance), state)
        # What the matches before the window taught lives on as the centre of the prior.
        self.centre = point if self._starts_late else np.zeros_like(point)

    def attempt(self, point: Floats) -> _Trial:
        state = self._opening.copy()
        for trait, deviations, now in zip(self._traits, point, self.now.point, strict=True):
            if deviations != now:
                trait.write(state.league, deviations)
        if self._starts_late:
            # Few newcomers may be left to pin the spread. If other traits moved with it, it would run away.
            for name in IN_SPREADS:
                state.league[name] *= self._opening.league["spread"] / state.league["spread"]
        return _Trial(point, self._pairs.lead(*self._replay(state)), state)

    def loss(self, trial: _Trial) -> float:
        """The negative log of the posterior."""
        prior = np.square(trial.point - self.centre).sum() / 2
        return float((self.weight * np.logaddexp(0, -trial.odds)).sum() + prior)

    def _replay(self, state: State) -> tuple[Floats, Floats]:
        run = self._run._replace(
            players=state.players, league=state.league, work=np.empty_like(self._run.work)
        )
        trace = new_trace(self.arrays, forecasts=True, changes=False)
        self._loop(run, trace, 0, len(self.arrays.day))
        return trace.strength, trace.variance


def traits_that_matter(arrays: Arrays) -> list[Trait]:
    same_match = np.ones(len(arrays.place), bool)  # whether a side is of the same match as the next
    same_match[arrays.first_side[1:] - 1] = False
    found = {
        "": True,
        "dates": not math.isnan(arrays.day[0]),
        "scores": not np.isnan(arrays.score).all(),
        "tables": np.diff(arrays.first_side).max() > 2,
        "ties": (same_match[:-1] & (np.diff(arrays.place) == 0)).any(),
        "uneven teams": (same_match[:-1] & (np.diff(arrays.first_row, 2) != 0)).any(),
    }
    groups = np.unique(GROUP_OF_SEAT[np.minimum(arrays.seat, len(GROUP_OF_SEAT) - 1)])
    found |= {SEAT_GROUPS[group]: True for group in groups if group >= 0}
    return [trait for trait in TRAITS if found.get(trait.needs)]


def _adopt(done: Replay, state: State, window: Arrays) -> None:
    run = done.run
    played = state.players["experience"] > done.first.players["experience"]
    if not done.first.players["listed"].any():  # a start table fixes the level
        # Only differences matter. Everyone learns, so the level would creep up unless it were put back.
        recent = window.player[window.first_row[window.first_side[len(window.day) // 2]] :]
        recent = recent[played[recent]]
        shift = (run.settings.initial - state.players["rating"][recent]).sum() / max(1, len(recent))
        state.players["rating"][played] += shift
        state.league["level"] += shift
        state.league["pool"] += shift
    for counter in ("draws", "evenness"):  # kept only by the traced replay itself
        state.league[counter] = run.league[counter]
    run.players[:], run.league[:] = state.players, state.league
