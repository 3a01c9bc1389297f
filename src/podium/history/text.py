"""A column of any type as text."""

import polars as pl


def as_text(cells: pl.Series) -> pl.Series:
    """Durations read as seconds. Where gaps have made 7 into 7.0 and themselves into NaN, that is undone."""
    if cells.dtype == pl.Duration:
        cells = cells.dt.total_microseconds() / 1e6
    if cells.dtype.is_float():
        return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return cells.cast(pl.String)
