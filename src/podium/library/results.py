"""Read and rate results."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import polars as pl

from podium import settings as named
from podium.formats.read import READ_OPTIONS, Source, check_not_a_column, read_any, read_ratings
from podium.history.history import History
from podium.history.joining import join_histories
from podium.history.start import RatingList
from podium.ratings.model import Model
from podium.ratings.ratings import Ratings
from podium.ratings.registry import DEFAULT_MODEL, find_model, model_names
from podium.store.location import is_league


def read(source: Source, **options: Any) -> History:
    """Read and validate results from a path, a DataFrame or a league, to rate them more than once.

    The options are `columns`, as in `columns={"player": "account_id", "winner": "is_victory"}`, and
    `lowest_wins`, `sheet`, `date_order`, `decimal`, `encoding`, `absent`, `game`, `since` and `until`.
    """
    return load(source, options).history


def rate(source: Source, model: str | None = None, start: Source = None, **settings: Any) -> Ratings:
    """Rate the results in a file, a DataFrame, a History or a league, by default with the model `auto`.

    `start` is a table of `player`, `rating` and optionally `games` and `grade`, or earlier Ratings to
    continue with these results. Further keywords are the model's settings (see `podium.models()`) and
    the reading options of `podium.read`, such as `columns={"player": "account_id"}`.
    A league brings its own model, settings and start ratings, for those that are not given, and a Go
    tournament's file brings the model `egf` and its players' ratings.
    """
    own, options = split_keywords(settings)
    return rate_with(source, model, own, start, options)


def split_keywords(keywords: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The model's settings, and the reading options."""
    options = take(keywords, READ_OPTIONS)
    for name, value in keywords.items():
        check_not_a_column(name, value)
    return keywords, options


def rate_with(
    source: Source, model: str | None, settings: Mapping[str, object], start: Source, options: dict[str, Any]
) -> Ratings:
    """`rate`, with the model's settings and the reading options kept apart."""
    return Ratings(*plan(source, model, settings, start, options))


class Loaded(NamedTuple):
    history: History
    model: Model
    start: RatingList | None


def plan(
    source: Source,
    model: str | None,
    settings: Mapping[str, object],
    start: Source,
    options: Mapping[str, Any],
) -> Loaded:
    """What to rate and how: as the user says, or else as the source or the earlier ratings do."""
    asked = find_model(model) if model else None  # a mistyped name fails before a long read
    if isinstance(start, Ratings):
        inherited = {} if isinstance(source, History) or is_league(source) else start.history.options
        later = load(source, {**inherited, **options}).history
        history, own, listed = join_histories(start.history, later), start.model, start.start
    else:
        history, own, listed = load(source, options)
        listed = listed if start is None else read_ratings(start)
    return Loaded(
        history, (asked if asked and asked.name != own.name else own).with_settings(settings), listed
    )


def load(source: Source, options: Mapping[str, Any]) -> Loaded:
    """The results, with the model and the start ratings that their source calls for."""
    if is_league(source):
        from podium.league.league import contents

        history, model, start = contents(source, options.get("game"))
        return Loaded(read_any(history, options), model, start)
    history = read_any(source, options)
    return Loaded(history, find_model("egf" if history.go_start else DEFAULT_MODEL), None)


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
