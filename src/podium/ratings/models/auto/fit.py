"""Fit the traits to the league's past, by how well each match was forecast from those before it."""

import math
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from podium.compiled import Floats
from podium.history.arrays import Arrays
from podium.ratings.loop import loop_for, new_trace
from podium.ratings.models.auto.traits import GROUP_OF_SEAT, SEAT_GROUPS, TRAITS, Trait
from podium.ratings.pairs import sample_pairs
from podium.ratings.replay import Replay
from podium.ratings.state import State

WINDOW_ROWS = 100_000  # only this much of the latest past is fitted, which bounds a refit's cost
_ROWS_FOR_THREADS = 10_000
_NUDGE = 1e-3  # all in deviations of the prior
_LONGEST_STEP = 1.5
_BOUND = 8.0
_CAUTION = 0.3
_RECENT = 0.85
_KAPPA = 1.0


def growth_between_refits(matches: int) -> float:
    """A long history has little left to learn, and is costly to replay."""
    return 1.15 if matches < 3000 else 1.4 if matches < 30_000 else 2.0


def refit(done: Replay, matches: int) -> None:
    """One Gauss-Newton step towards the most probable traits. The ratings become those that they give."""
    window = _Window(done, matches)
    if not window.pairs.weight.size:
        return
    at, state = window.now, window.state_now
    odds = window.odds_now
    nudged = at + _NUDGE * np.eye(len(at))
    if window.rows < _ROWS_FOR_THREADS:
        slopes = [window.log_odds(point)[0] for point in nudged]
    else:
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
            slopes = list(threads.map(lambda point: window.log_odds(point)[0], nudged))
    jacobian = (np.array(slopes) - odds) / _NUDGE
    missed = window.pairs.weight * np.exp(-np.logaddexp(0, odds))  # each pair's weight times 1 - p
    curvature = np.einsum("ip,jp->ij", jacobian * (missed * np.exp(-np.logaddexp(0, -odds))), jacobian)
    slope = np.einsum("ip,p->i", jacobian, missed) - (at - window.centre)
    step = np.linalg.solve(curvature + (1 + _CAUTION) * np.eye(len(at)), slope)
    step /= max(1.0, np.abs(step).max() / _LONGEST_STEP)
    for share in (1.0, 0.4, 0.15):
        point = np.clip(at + share * step, -_BOUND, _BOUND)
        new_odds, new_state = window.log_odds(point)
        if window.loss(point, new_odds) < window.loss(at, odds):
            state = new_state
            break
    _adopt(done, state, matches)


class _Window:
    """The latest matches, ready to be replayed under any traits."""

    def __init__(self, done: Replay, stop: int) -> None:
        self._done, self._stop = done, stop
        arrays = done.run.arrays
        rows_before = arrays.first_row[arrays.first_side[: stop + 1]]
        self._start = min(int(np.searchsorted(rows_before, rows_before[-1] - WINDOW_ROWS)), stop - 1)
        self.rows = rows_before[-1] - rows_before[self._start]
        self._traits = traits_that_matter(arrays, self._start, stop)
        self.now = np.array([trait.read(done.run.league) for trait in self._traits])
        # What the matches before the window taught lives on as the centre of the prior.
        self.centre = self.now if self._start else np.zeros_like(self.now)

        self._opening = done.first.copy()
        for trait in TRAITS:
            self._opening.league[trait.name] = done.run.league[trait.name]
        self._replay(self._opening, 0, self._start, forecasts=False)
        self.state_now = self._opening.copy()
        strength, variance = self._replay(self.state_now, self._start, stop, forecasts=True)
        pairs = sample_pairs(arrays, self._start, stop, strength)
        # A table of n is worth n - 1 duels, and the latest matches say most about the next.
        worth = np.minimum(1, (1 + _KAPPA * (pairs.sides - 2)) * pairs.weight)
        self.pairs = pairs._replace(weight=worth * (1 + _RECENT * (2 * pairs.match / stop - 1)))
        self.odds_now = self.pairs.lead(strength, variance)

    def log_odds(self, point: Floats) -> tuple[Floats, State]:
        """Under these traits, the log odds that were given to each pair's order, and the final state."""
        state = self._opening.copy()
        for trait, deviations in zip(self._traits, point.tolist(), strict=True):
            trait.write(state.league, deviations)
        return self.pairs.lead(*self._replay(state, self._start, self._stop, forecasts=True)), state

    def loss(self, point: Floats, odds: Floats) -> float:
        return float(
            (self.pairs.weight * np.logaddexp(0, -odds)).sum() + np.square(point - self.centre).sum() / 2
        )

    def _replay(self, state: State, start: int, stop: int, *, forecasts: bool) -> tuple[Floats, Floats]:
        run = self._done.run
        run = run._replace(players=state.players, league=state.league, work=np.empty_like(run.work))
        trace = new_trace(run.arrays, forecasts=forecasts, changes=False)
        loop_for(self._done.model)(run, trace, start, stop)
        return trace.strength, trace.variance


def traits_that_matter(arrays: Arrays, start: int, stop: int) -> list[Trait]:
    first_side = arrays.first_side[start : stop + 1]
    sides = slice(first_side[0], first_side[-1])
    later = np.ones(sides.stop - sides.start, bool)  # sides that follow another of their match
    later[first_side[:-1] - sides.start] = False
    sizes = np.diff(arrays.first_row[sides.start : sides.stop + 1])
    found = {
        "": True,
        "dates": not math.isnan(arrays.day[start]),
        "scores": not np.isnan(arrays.score[sides]).all(),
        "tables": np.diff(first_side).max() > 2,
        "ties": (later[1:] & (np.diff(arrays.place[sides]) == 0)).any(),
        "uneven teams": (later[1:] & (np.diff(sizes) != 0)).any(),
    }
    groups = np.unique(GROUP_OF_SEAT[np.minimum(arrays.seat[sides], len(GROUP_OF_SEAT) - 1)])
    found |= {SEAT_GROUPS[group]: True for group in groups if group >= 0}
    return [trait for trait in TRAITS if found.get(trait.needs)]


def _adopt(done: Replay, state: State, matches: int) -> None:
    run = done.run
    played = state.players["experience"] > done.first.players["experience"]
    if not done.first.players["listed"].any():  # a start table fixes the level
        # Only differences matter, so choose the level that moves the recent players least.
        end = run.arrays.first_row[run.arrays.first_side[matches]]
        recent = run.arrays.player[max(0, end - 2000) : end]
        recent = recent[played[recent]]
        shift = (run.players["rating"][recent] - state.players["rating"][recent]).sum() / max(1, len(recent))
        state.players["rating"][played] += shift
        state.league["level"] += shift
        state.league["pool"] += shift
    for counter in ("draws", "evenness"):  # kept only by the traced replay itself
        state.league[counter] = run.league[counter]
    run.players[:], run.league[:] = state.players, state.league
