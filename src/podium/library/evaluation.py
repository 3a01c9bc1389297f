"""Find out which model forecasts a history best."""

from collections.abc import Mapping, Sequence
from typing import Any

from podium.formats.read import Source, read_ratings
from podium.library.results import load
from podium.ratings import evaluation
from podium.ratings.evaluation import Evaluation
from podium.ratings.registry import find_model


def evaluate(
    source: Source,
    models: str | Sequence[str] | Mapping[str, Mapping[str, Any]] | None = None,
    *,
    start: Source = None,
    tune: bool = False,
    **options: Any,
) -> Evaluation:
    """Compare models by their forecasts for the second half of the results, each made before its match.

    `models` are names, or settings by name; the default is every model that can rate the results.
    With `tune`, each model is scored again with the settings that did best on the first half.
    Further keywords are the reading options of `podium.read`.
    """
    names = [models] if isinstance(models, str) else models or ()
    chosen = [find_model(name, models[name] if isinstance(models, Mapping) else {}) for name in names]
    history, _, listed = load(source, options)
    return evaluation.evaluate(
        history, chosen or None, listed if start is None else read_ratings(start), tune=tune
    )
