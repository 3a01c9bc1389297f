"""Add pre-match ratings and win chances to a table of results, or of fixtures."""

from typing import Any

from podium import progress
from podium.advice import worded
from podium.errors import InputError
from podium.formats.annotating import read_own_table
from podium.formats.read import Source, read_options
from podium.history.build import build_history
from podium.library.results import plan, split_keywords
from podium.ratings.features import played_features, unplayed_features
from podium.ratings.ratings import Ratings
from podium.store.location import is_league


def features(source: Source, model: str | None = None, start: Source = None, **settings: Any) -> Any:
    """Your table of results with what was known before each match, from earlier matches alone.

    The new columns are `rating_before`, `deviation_before`, `games_before`, `team_rating_before`,
    `opponent_rating_before` and `win_chance`. Where a row is a whole match, each side gets its own, as in
    `home_win_chance`. The rows and their order stay as they are. A pandas frame comes back as one, and
    anything else as a Polars frame. The arguments are those of `podium.rate`.
    """
    return features_with(source, model, *split_keywords(settings), start)[0]


def features_with(
    source: Source, model: str | None, settings: dict[str, Any], options: dict[str, Any], start: Source
) -> tuple[Any, tuple[str, ...]]:
    """`features` and the remarks, with the model's settings and the reading options kept apart."""
    if is_league(source):
        cure = worded(
            "Give podium.read(league).to_frame().", terminal="Save its matches with `podium export` first."
        )
        raise InputError("A league has no table to add columns to.", cure)
    earlier = start.history.options if isinstance(start, Ratings) else {}
    with progress.task("Reading results"):
        own = read_own_table(source, read_options({**earlier, **options}))
    history, chosen, listed = plan(own.history, model, settings, start, {})
    return own.with_figures(history, played_features(history, chosen, listed)), history.remarks


def predict(ratings: Ratings, fixtures: Source, **options: Any) -> Any:
    """Your table of matches to come, with the columns that `podium.features` adds.

    It is read as the results were, unless reading options say otherwise, and needs no result column.
    Each match is forecast from the ratings as they stand. Unknown players count as newcomers.
    """
    if not isinstance(ratings, Ratings):
        raise InputError("The first argument is not a Ratings.", "Give what podium.rate returned.")
    own = read_own_table(fixtures, read_options({**ratings.history.options, **options}), ratings.history)
    planned = own.history
    if not own.prefixes and "team" in planned.table.columns and "team" not in ratings.history.table.columns:
        # The results showed that these teams, like those of racing drivers, are no sides.
        planned = build_history(planned.table.drop("team"), planned.origin)
    return own.with_figures(planned, unplayed_features(ratings, planned))
