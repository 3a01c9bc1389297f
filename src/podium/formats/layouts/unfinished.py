"""A score or a time of "DNF": no score, and the last place."""

import polars as pl

from podium.formats.layouts.columns import Columns
from podium.formats.values.cells import is_one_of
from podium.formats.values.words import LAST, UNPLACED
from podium.history.origin import Origin


def read_scores(columns: Columns, cells: pl.Series, origin: Origin) -> tuple[pl.Series, pl.Series | None]:
    """The scores and, if anyone did not finish, who."""
    worded = cells.dtype == pl.String and cells.str.contains(r"^\s*[a-zA-Z]").any()
    if not worded or not (unfinished := is_one_of(cells, UNPLACED).fill_null(False)).any():
        return columns.numbers(cells, origin, "a score"), None
    return columns.numbers(cells.set(unfinished, None), origin, "a score"), unfinished


def with_unfinished(
    columns: Columns, table: pl.DataFrame, match: str, unfinished: pl.Series | None
) -> pl.DataFrame:
    """Places by score, if the table has none."""
    if unfinished is None or "place" in table.columns:
        return table
    by_score = pl.col("score").rank("min", descending=not columns.options.lowest_wins).over(match)
    return table.with_columns(place=pl.when(unfinished).then(LAST).otherwise(by_score))
