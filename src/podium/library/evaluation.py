"""Find out which model forecasts a history best."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, TypeAlias

from podium.errors import SettingError, quoted
from podium.formats.filters import span_of
from podium.formats.read import Source
from podium.history.history import History
from podium.library.results import plan
from podium.ratings import evaluation
from podium.ratings.evaluation import Evaluation
from podium.ratings.registry import find_model

Settings: TypeAlias = Mapping[str, Any]


def evaluate(
    source: Source,
    models: str | Sequence[str | tuple[str, Settings]] | Mapping[str, Settings] | None = None,
    *,
    start: Source = None,
    tune: bool = False,
    holdout: float | str | date = 0.5,
    **options: Any,
) -> Evaluation:
    """Compare models by their forecasts for the last part of the results, each made before its match.

    `models` are names, or pairs such as `("elo", {"k": 20})`; the default is every model that can rate the
    results. `holdout` is the share of the matches to score on, or the date from which to score.
    With `tune`, each model is scored again with the settings that did best on the matches before those.
    Further keywords are the reading options of `podium.read`.
    """
    given = [models] if isinstance(models, str) else models.items() if isinstance(models, Mapping) else models
    chosen = [find_model(*model) if isinstance(model, tuple) else find_model(model) for model in given or ()]
    history, _, listed = plan(source, None, {}, start, options)
    return evaluation.evaluate(history, chosen or None, listed, _held_out(history, holdout), tune=tune)


def _held_out(history: History, holdout: float | str | date) -> range:
    if re.fullmatch(r"0?\.\d+|[01](?:\.0)?", str(holdout)) and float(str(holdout)) > 0:
        return range(int(round(len(history) * (1 - float(str(holdout))), 6)), len(history))
    if not re.match(r"\d{4}", str(holdout)):
        cure = "Give a share such as 0.2, or a date such as 2026-03-31."
        raise SettingError(f"{quoted(holdout)} is no value for holdout.", cure)
    if "date" not in history.matches.columns:
        raise SettingError("These results have no dates.", "Give holdout as a share, such as 0.2.")
    since = span_of("holdout", holdout, history.origin)[0]
    return range(int((history.matches["date"] < since).sum()), len(history))
