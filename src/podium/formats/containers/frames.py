"""Polars, pandas and Arrow frames. Their columns keep their types, and are not copied."""

from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from typing import Any

import polars as pl

from podium.errors import InputError
from podium.formats.sheet import Sheet, unique_titles, without_blank_rows
from podium.history.origin import Origin

_IN_MEMORY = Origin("DataFrame", 0)


def sheet_of_frame(source: Any, origin: Origin = _IN_MEMORY) -> Sheet:
    frame = to_polars(source)
    if "player" not in frame.columns and any(dtype.is_nested() for dtype in frame.dtypes):
        from podium.formats.containers.records import parse_json, sheet_of_records

        return sheet_of_records(parse_json(frame.write_json()), origin)
    if any(dtype.is_nested() or _is_foreign(dtype) for dtype in frame.dtypes):
        frame = pl.DataFrame([_spelled_out(cells) for cells in frame if not cells.dtype.is_nested()])
    return without_blank_rows(Sheet(frame, origin, typed=True))


def _is_foreign(dtype: pl.DataType) -> bool:
    """A type that Polars carries but cannot read as text, such as a UUID or a pandas period."""
    return isinstance(dtype, pl.Object | pl.Binary | pl.BaseExtension)


def _spelled_out(cells: pl.Series) -> pl.Series:
    if not _is_foreign(cells.dtype):
        return cells
    text = [None if cell is None else cell.hex() if isinstance(cell, bytes) else str(cell) for cell in cells]
    return pl.Series(cells.name, text, pl.String)


def is_pandas(source: Any) -> bool:
    return hasattr(source, "iloc") and hasattr(source, "columns")


def to_polars(source: Any) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        return source
    if isinstance(source, pl.LazyFrame):
        return source.collect()
    if isinstance(source, Mapping) and source and all(isinstance(value, Real) for value in source.values()):
        return pl.DataFrame({"player": list(map(str, source)), "rating": list(map(float, source.values()))})
    if is_pandas(source):
        indexes = [
            (n, source.index.get_level_values(n).to_series()) for n in source.index.names if n is not None
        ]
        named = [*((name, level) for name, level in indexes if name not in source.columns), *source.items()]
        titles = unique_titles([" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n, _ in named])
        return pl.DataFrame(
            {title: _from_pandas(cells) for title, (_, cells) in zip(titles, named, strict=True)}
        )
    try:
        return pl.DataFrame(source, infer_schema_length=None, strict=False)
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        cure = "Give a path, or a Polars, pandas or Arrow frame."
        raise InputError(f"Cannot read a {type(source).__name__} as a table.", cure) from error


def _from_pandas(cells: Any) -> pl.Series:
    with suppress(Exception):  # without pyarrow, or with numbers and words together, it fails in many ways
        converted = pl.Series(pl.from_pandas(cells))
        if not _is_foreign(converted.dtype):
            return converted
    text = cells.astype(str).tolist()
    return pl.Series(
        [None if gap else cell for cell, gap in zip(text, cells.isna(), strict=True)], dtype=pl.String
    )
