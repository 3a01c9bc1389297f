"""A table of players and their ratings: where a replay starts, or what a prize pool is split by."""

import math
from dataclasses import dataclass

import polars as pl

from podium.errors import quoted
from podium.history.checks import check_grades
from podium.history.limits import MAX_RATING
from podium.history.origin import Origin, first_true
from podium.history.roster import read_spellings

NUMBER_COLUMNS = ("rating", "games", "deviation", "volatility")
RATING_COLUMNS = ("player", "player_id", *NUMBER_COLUMNS, "grade")

_RANGES = {
    "rating": (-MAX_RATING, MAX_RATING),
    "games": (0, MAX_RATING),
    "deviation": (1e-6, MAX_RATING),
    "volatility": (1e-6, 1),
}


@dataclass(frozen=True)
class RatingList:
    """`table` has every one of RATING_COLUMNS, null where the source is silent, and a row a player."""

    table: pl.DataFrame
    origin: Origin

    def with_ratings(self) -> pl.DataFrame:
        """The table, for a use in which no grade can stand in for a rating."""
        _check_rated(self.table, self.table["rating"].is_null(), self.origin)
        return self.table


def build_rating_list(table: pl.DataFrame, origin: Origin) -> RatingList:
    """Validate a typed table. A Go grade can stand in for a missing rating."""
    if "player" not in table.columns or not {"rating", "grade"} & set(table.columns):
        cure = "A table of ratings needs the columns player and rating."
        raise origin.error(None, "The player or the rating column is missing.", cure)
    check_grades(table, origin)
    table = table.select(
        (pl.col(name) if name in table.columns else pl.repeat(None, pl.len()))
        .cast(pl.Float64 if name in NUMBER_COLUMNS else pl.String)
        .alias(name)
        for name in RATING_COLUMNS
    ).with_columns(pl.col(NUMBER_COLUMNS).replace(math.nan, None))
    if table.is_empty():
        return RatingList(table, origin)
    spellings = read_spellings(table, origin)
    number = pl.Series(spellings.player[spellings.of_row])
    if (row := first_true(~number.is_first_distinct())) is not None:
        raise origin.error(row, f"{quoted(table['player'][row])} is listed twice.", "Keep one row a player.")
    _check_rated(table, table["rating"].is_null() & table["grade"].is_null(), origin)
    for name, (low, high) in _RANGES.items():
        if (row := first_true(~table[name].is_between(low, high))) is not None:
            cause = f"The {name} {quoted(table[name][row])} is out of range."
            raise origin.error(row, cause, f"Give a number from {low:g} to {high:g}.")
    roster = spellings.roster(spellings.of_row)
    ids = pl.Series("player_id", roster.ids or [None] * len(roster), pl.String)
    return RatingList(table.with_columns(roster.column.gather(number), ids.gather(number)), origin)


def _check_rated(table: pl.DataFrame, unrated: pl.Series, origin: Origin) -> None:
    if (row := first_true(unrated)) is not None:
        cause = f"{quoted(table['player'][row])} has no rating."
        raise origin.error(row, cause, "Fill it in, or delete the row.")
