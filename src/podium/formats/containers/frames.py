"""Polars, pandas and Arrow frames. Their columns keep their types, and are not copied."""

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
    opaque = [n for n, kind in frame.schema.items() if kind.is_nested() or kind in (pl.Object, pl.Binary)]
    return without_blank_rows(Sheet(frame.drop(opaque) if opaque else frame, origin))


def to_polars(source: Any) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        return source
    if isinstance(source, pl.LazyFrame):
        return source.collect()
    if hasattr(source, "iloc") and hasattr(source, "columns"):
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
    try:
        return pl.Series(pl.from_pandas(cells))
    except Exception:  # without pyarrow, or with numbers and words together, it fails in many ways
        text = cells.astype(str).tolist()
        return pl.Series(
            [None if gap else cell for cell, gap in zip(text, cells.isna(), strict=True)], dtype=pl.String
        )
