"""Read and rate results."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import polars as pl

from podium import settings as named
from podium.errors import SettingError, choose_from, quoted
from podium.formats.options import ReadOptions
from podium.formats.read import Source, read_ratings, read_results
from podium.history.history import History
from podium.ratings.ratings import Ratings
from podium.ratings.registry import DEFAULT_MODEL, find_model, model_names
from podium.store.location import is_league

READ_OPTIONS = tuple(option.name for option in fields(ReadOptions))


def read(source: Source, **options: Any) -> History:
    """Read and validate results from a path, a DataFrame or a league, to rate them more than once."""
    for name in options.keys() - READ_OPTIONS:
        raise SettingError(f"There is no reading option {quoted(name)}.", choose_from(name, READ_OPTIONS))
    if is_league(source):
        from podium.league.league import contents

        return _narrowed(contents(source).history, options)
    if not isinstance(source, History):
        return read_results(source, ReadOptions(**options))
    if options:
        raise SettingError("These results are already read.", "Give the reading options to podium.read.")
    return source


def rate(source: Source, model: str | None = None, start: Source = None, **settings: Any) -> Ratings:
    """Rate the results in a file, a DataFrame, a History or a league, by default with the model `auto`.

    `start` is a table of `player`, `rating` and optionally `games` and `grade`. Further keywords are
    the model's settings (see `podium.models()`) and the reading options of `podium.read`.
    A league brings its own model, settings and start ratings, for those that are not given.
    """
    options = take(settings, READ_OPTIONS)
    return rate_with(source, model, settings, start, options)


def rate_with(
    source: Source, model: str | None, settings: Mapping[str, object], start: Source, options: dict[str, Any]
) -> Ratings:
    """`rate`, with the model's settings and the reading options kept apart."""
    chosen = find_model(model or DEFAULT_MODEL)
    if is_league(source):
        from podium.league.league import contents

        history, own, listed = contents(source, options.get("game"))
        chosen = (own if not model or chosen.name == own.name else chosen).with_settings(settings)
        history = _narrowed(history, options)
    else:
        chosen = chosen.with_settings(settings)
        history, listed = read(source, **options), None
    return Ratings(history, chosen, listed if start is None else read_ratings(start))


def _narrowed(history: History, options: dict[str, Any]) -> History:
    """Reading options apply to a league as they would to its export."""
    return read(history.to_frame(), **options) if options else history


def models() -> pl.DataFrame:
    """Every model, what it is for, and its settings with their defaults."""
    found = [find_model(name) for name in model_names()]
    return pl.DataFrame(
        {
            "model": [model.name for model in found],
            "purpose": [model.purpose for model in found],
            "settings": [" ".join(f"{k}={v}" for k, v in named.shown(m.settings).items()) for m in found],
        }
    )


def take(keywords: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Remove and return the keywords with these names."""
    return {name: keywords.pop(name) for name in names if name in keywords}
