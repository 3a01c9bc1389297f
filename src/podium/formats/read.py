"""Read results, or a table of ratings, from a file or a frame."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from podium import progress
from podium.errors import InputError, quoted
from podium.formats.options import ReadOptions
from podium.formats.sheet import Sheet
from podium.formats.source import Upload
from podium.history.build import build_history
from podium.history.history import PLAIN_COLUMNS, History
from podium.history.origin import Origin, first_true
from podium.history.start import NUMBER_COLUMNS, RATING_COLUMNS, RatingList, build_rating_list

Source: TypeAlias = Any  # a path, an Upload, or a Polars, pandas or Arrow frame

EXAMPLES = {"example:catan": Path(__file__).parents[1] / "examples" / "catan.csv"}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_results(source: Source, options: ReadOptions) -> History:
    with progress.task("Reading results"):
        return _results(*_load(source), options)


def read_sheet(source: Source) -> Sheet:
    """Any spreadsheet as a table of text under its own headers."""
    table, origin = _load(source)
    return Sheet(table.cast(pl.String), origin)


def read_ratings(source: Source) -> RatingList:
    table, origin = _load(source)
    return build_rating_list(_typed(_select(table, RATING_COLUMNS, {}), origin), origin)


def read_results_or_ratings(source: Source, options: ReadOptions) -> History | RatingList:
    """A table with ratings and no matches is a list of ratings."""
    table, origin = _load(source)
    if _select(table, ("match", "rating"), options.columns).columns == ["rating"]:
        return build_rating_list(_typed(_select(table, RATING_COLUMNS, options.columns), origin), origin)
    return _results(table, origin, options)


def _results(table: pl.DataFrame, origin: Origin, options: ReadOptions) -> History:
    table = _typed(_select(table, PLAIN_COLUMNS, options.columns), origin)
    return build_history(table.with_columns(lowest_wins=True) if options.lowest_wins else table, origin)


def _load(source: Source) -> tuple[pl.DataFrame, Origin]:
    if isinstance(source, Upload):
        return pl.read_csv(source.data, infer_schema=False), Origin(source.name, 2)
    if not isinstance(source, str | os.PathLike):
        frame = source.collect() if isinstance(source, pl.LazyFrame) else pl.DataFrame(source)
        return frame, Origin("DataFrame", 0)
    path = EXAMPLES.get(str(source)) or Path(source)
    try:
        if path.suffix == ".parquet":
            return pl.read_parquet(path, glob=False), Origin(str(path), 1)
        return pl.read_csv(path, infer_schema=False, glob=False), Origin(str(path), 2)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise InputError(
            f"Cannot read the file: {error}.", "Check its name and format.", source=str(path)
        ) from error


def _select(table: pl.DataFrame, names: Sequence[str], mapped: Mapping[str, str | None]) -> pl.DataFrame:
    found: dict[str, str | None] = {header.strip().lower(): header for header in table.columns}
    found |= mapped
    return table.select(pl.col(header).alias(name) for name in names if (header := found.get(name)))


def _typed(table: pl.DataFrame, origin: Origin) -> pl.DataFrame:
    typed = []
    for column in table:
        if column.name == "date":
            parsed = (
                column.str.to_datetime(strict=False)
                if column.dtype == pl.String and column.count()
                else column
            )
            parsed = parsed.cast(pl.Datetime("us"))
        elif column.name in ("place", "score", "seat", "handicap", *NUMBER_COLUMNS):
            parsed = column if column.dtype.is_numeric() else column.cast(pl.Float64, strict=False)
        elif column.name in ("winner", "rated", "lowest_wins"):
            parsed = column.cast(pl.String).str.to_lowercase().replace_strict(_FLAGS, default=None)
        else:
            parsed = column
        if (row := first_true(parsed.is_null() & column.is_not_null())) is not None:
            raise origin.error(
                row, f"Cannot read {quoted(column[row])} as a {column.name}.", "Correct the cell."
            )
        typed.append(parsed)
    return pl.DataFrame(typed)
