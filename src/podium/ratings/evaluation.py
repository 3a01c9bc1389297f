"""Compare models, and tune their settings, by forecasts made before each match."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from podium import progress
from podium import settings as named
from podium.errors import ModelError, SettingError
from podium.history.history import History
from podium.history.start import RatingList
from podium.ratings.loop import new_trace
from podium.ratings.model import Model
from podium.ratings.registry import find_model, model_names
from podium.ratings.replay import replay_into
from podium.ratings.scoring import Scores, score
from podium.ratings.state import state_before

_MOST_TRIALS = 60
_FEWEST_JUDGED = 500  # matches
_WIDEST_FACTOR = 50.0  # how far tuning may take a setting from where it began


@dataclass(frozen=True)
class Evaluation:
    """Scores on the last part of a history. The rest warms the ratings up, and tunes."""

    table: pl.DataFrame  # best first: model, log_loss, pair_accuracy, winner_log_loss, matches, settings
    calibration: pl.DataFrame  # model, forecast, observed, matches: how often the favourite of a pair won
    tuned: dict[str, dict[str, float | str]]  # by model, the settings that were given or that tuning found
    remarks: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join([*self.remarks, str(self.table)])


def evaluate(
    history: History,
    models: list[Model] | None,
    start: RatingList | None,
    scored: range | None = None,
    *,
    tune: bool,
) -> Evaluation:
    """Without `models`, compare all that can rate this history. By default the second half is `scored`."""
    arrays = history.arrays
    scored = range(len(history) // 2, len(history)) if scored is None else scored
    if not (arrays.rated & (arrays.place[arrays.first_side[1:] - 1] > 1))[scored.start :].any():
        cure = "Record more matches, then compare again."
        raise history.origin.error(None, "None of the matches to score on was decided.", cure)
    results: dict[str, tuple[Model, Scores]] = {}
    tuned, unfit = {}, []
    names = Counter(model.name for model in models or ())
    for model in models or map(find_model, model_names()):
        label = f"{model.name} {_changes_in_words(model)}".strip() if names[model.name] > 1 else model.name
        try:
            results[label] = model, _scores(model, history, start, scored)
        except ModelError:
            if models:
                raise
            unfit.append(model.name)
            continue
        if tune and (found := tune_settings(model, history, start, scored.start)):
            better = model.with_settings(found)
            tuned[label] = _changes(better)
            results[f"{label} (tuned)"] = better, _scores(better, history, start, scored)
    if tune and not tuned:
        raise SettingError(
            "These models have no settings to tune.", "Leave tuning out, or choose another model."
        )
    remarks = [
        *history.remarks,
        f"Scored on the last {len(scored):,} of {len(history):,} matches.",
        f"Lower losses are better; a coin's log loss is {math.log(2):.4f}.",
        *([f"Left out, as they cannot rate these matches: {', '.join(unfit)}."] if unfit else []),
    ]
    return Evaluation(_table(results), _calibration(results), tuned, tuple(remarks))


def tune_settings(model: Model, history: History, start: RatingList | None, matches: int) -> dict[str, float]:
    """The tunable settings that forecast the first `matches` best, to three digits."""
    from scipy.optimize import minimize

    known = named.describe(model.settings)
    begun = {name: getattr(model.settings, name) for name, about in known.items() if about.tunable}
    if not begun:
        return {}
    # While everyone is new, fast learning pays as it never will again. A short history needs every match.
    judged = range(min(matches // 2, max(0, matches - _FEWEST_JUDGED)), matches)

    def settings_at(logs: np.ndarray) -> dict[str, float]:
        scaled = zip(begun.items(), np.exp(logs).tolist(), strict=True)
        return {
            name: min(max(float(f"{value * factor:.3g}"), known[name].low), known[name].high)
            for (name, value), factor in scaled
        }

    def loss(logs: np.ndarray) -> float:
        task.done += 1
        found = _scores(model.with_settings(settings_at(logs)), history, start, judged, winners=False)
        return found.log_loss if found.matches else 0.0

    origin, reach = np.zeros(len(begun)), math.log(_WIDEST_FACTOR)
    options = {"initial_simplex": [origin, *0.7 * np.eye(len(begun))], "xatol": 0.05, "maxfev": _MOST_TRIALS}
    with progress.task(f"Tuning {model.name}", _MOST_TRIALS) as task:
        best = minimize(
            loss, origin, method="Nelder-Mead", bounds=[(-reach, reach)] * len(begun), options=options
        )
    return settings_at(best.x)


def _scores(
    model: Model, history: History, start: RatingList | None, matches: range, *, winners: bool = True
) -> Scores:
    trace = new_trace(history.arrays, forecasts=True, changes=False)
    done = replay_into(trace, model, history, state_before(model, history, start)[0], matches)
    return score(done, matches, winners=winners)


def _changes(model: Model) -> dict[str, float | str]:
    defaults = named.shown(find_model(model.name).settings)
    return {name: value for name, value in named.shown(model.settings).items() if value != defaults[name]}


def _changes_in_words(model: Model) -> str:
    return " ".join(f"{name}={value}" for name, value in _changes(model).items())


def _table(results: Mapping[str, tuple[Model, Scores]]) -> pl.DataFrame:
    figures = ("log_loss", "pair_accuracy", "winner_log_loss", "matches")
    return pl.DataFrame(
        {
            "model": label,
            **{name: getattr(scores, name) for name in figures},
            "settings": _changes_in_words(model),
        }
        for label, (model, scores) in results.items()
    ).sort("log_loss", maintain_order=True)


def _calibration(results: Mapping[str, tuple[Model, Scores]]) -> pl.DataFrame:
    return pl.DataFrame(
        {"model": label, "forecast": chances / weight, "observed": wins / weight, "matches": weight}
        for label, (_, scores) in results.items()
        for weight, chances, wins in scores.calibration.tolist()
        if weight
    )
