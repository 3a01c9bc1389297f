"""A column of any type as text, and back."""

import polars as pl


def as_text(cells: pl.Series) -> pl.Series:
    """Durations read as seconds. Where gaps have made 7 into 7.0 and themselves into NaN, that is undone."""
    if cells.dtype == pl.Duration:
        cells = cells.dt.total_microseconds() / 1e6
    if cells.dtype.is_float():
        return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return cells.cast(pl.String)


def as_type(cells: pl.Series, dtype: pl.DataType) -> pl.Series:
    """Labels, or naive times in UTC, as a source had them. They stay as they are if any would be lost."""
    if isinstance(dtype, pl.Datetime) and dtype.time_zone and cells.dtype == pl.Datetime:
        return cells.dt.replace_time_zone("UTC").dt.convert_time_zone(dtype.time_zone).cast(dtype)
    cast = cells.cast(dtype, strict=False)
    whole = cast.null_count() == cells.null_count() and (dtype != pl.Date or (cast == cells).all())
    return cast if whole else cells
