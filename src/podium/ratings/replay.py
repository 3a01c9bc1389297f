"""Run a model over a history."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from podium import progress
from podium.errors import ModelError
from podium.history.arrays import Arrays
from podium.history.history import History
from podium.ratings.loop import Trace, loop_for, new_trace
from podium.ratings.model import Model
from podium.ratings.periods import find_periods
from podium.ratings.run import SCRATCH, Periods, Run
from podium.ratings.state import State

_ROWS_A_STEP = 200_000  # between steps, progress moves and Ctrl-C is heard


@dataclass(frozen=True)
class Replay:
    model: Model
    history: History
    first: State  # before the history, and never changed
    run: Run
    trace: Trace

    @property
    def state(self) -> State:
        return State(self.run.players, self.run.league)

    @property
    def traced(self) -> bool:
        return len(self.trace.before) > 0


def replay(model: Model, history: History, first: State, *, traced: bool) -> Replay:
    """Rate `history` from the state `first`, which `can_continue` must allow if it has seen matches."""
    return replay_into(new_trace(history.arrays, forecasts=traced, changes=traced), model, history, first)


def replay_into(
    trace: Trace, model: Model, history: History, first: State, wanted: range | None = None
) -> Replay:
    """Write down what the trace has room for. With `wanted`, only those matches' forecasts need be right."""
    check_shape(model, history)
    periods = find_periods(model, history)
    run = new_run(model, history.arrays, first.copy(), periods, model.prepare(history, periods))
    done = Replay(model, history, first, run, trace)
    loop, at = loop_for(model), 0
    refits = set(_refit_counts(model, int(first.league["matches"][0]), len(history), len(trace.strength) > 0))
    stops = refits | _steps(history.arrays)
    if wanted is not None:
        stops = {wanted.stop, *(stop for stop in stops if stop < wanted.stop)}
        refits = _refits_needed(model, refits, wanted)
    slow = bool(refits) or len(history.arrays.player) > 1000
    with progress.task(f"Rating with {model.name}", max(stops), slow=slow) as task:
        for stop in sorted(stops):
            loop(run, done.trace, at, stop)
            if model.refit and stop in refits:
                model.refit.apply(done, stop)
            task.done = at = stop
    return done


def _refits_needed(model: Model, refits: set[int], wanted: range) -> set[int]:
    """A fit that replaces all earlier ones makes those needless."""
    afresh = model.refit is not None and model.refit.final
    first = max((count for count in refits if count <= wanted.start), default=0) if afresh else 0
    return {count for count in refits if first <= count < wanted.stop}


def new_run(model: Model, arrays: Arrays, state: State, periods: Periods, extra: object) -> Run:
    most_sides = int(np.diff(arrays.first_side).max())
    work = np.zeros((SCRATCH + model.scratch, 2 * most_sides + 2))
    return Run(arrays, state.players, state.league, model.settings, periods, extra, work)


def can_continue(model: Model, state: State, matches: int) -> bool:
    """Whether this many further matches, in periods of their own, can be rated from the state alone."""
    seen = int(state.league["matches"][0])
    return model.incremental and (not model.refit or model.refit.next_after(seen) > seen + matches)


def _refit_counts(model: Model, seen: int, matches: int, traced: bool) -> Iterator[int]:
    if model.refit is None:
        return
    if model.refit.final:
        yield matches
    if traced or not model.refit.final:
        count = seen
        while (count := model.refit.next_after(count)) <= seen + matches:
            assert seen == 0, "a refit needs the whole history"
            yield count


def _steps(arrays: Arrays) -> set[int]:
    matches = len(arrays.day)
    stride = max(1, matches * _ROWS_A_STEP // len(arrays.player))
    return {*range(stride, matches, stride), matches}


def check_shape(model: Model, history: History) -> None:
    if model.duels_only:
        arrays = history.arrays
        unfit = arrays.rated & (np.diff(arrays.first_row[arrays.first_side]) != 2)
        if unfit.any():
            cause = f"The model {model.name} rates games between two players, and this match has more."
            cure = "Use the model auto or elo, which rate tables and teams."
            raise history.error(int(unfit.argmax()), cause, cure, ModelError)
