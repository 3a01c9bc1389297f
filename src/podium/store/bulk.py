"""Move many rows at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import polars as pl
import sqlalchemy as sa

from podium.store.direct import driver

_T = TypeVar("_T")

ROWS_A_BATCH = 50_000
_VALUES_A_STATEMENT = 900  # below every SQLite's limit
_TYPES = {int: pl.Int64, float: pl.Float64, str: pl.String, bool: pl.Boolean}


def batches(items: Sequence[_T], size: int = _VALUES_A_STATEMENT) -> Iterator[Sequence[_T]]:
    """Slices that are short enough for one statement."""
    return (items[start : start + size] for start in range(0, len(items), size))


def schema_of(columns: Iterable[sa.ColumnElement[Any]]) -> dict[str, Any]:
    return {str(column.name): _TYPES[column.type.python_type] for column in columns}


def read_frame(connection: sa.Connection, query: sa.Select[*tuple[Any, ...]]) -> pl.DataFrame:
    schema = schema_of(query.selected_columns)
    parts = [
        pl.DataFrame(dict(zip(schema, zip(*rows, strict=True), strict=True)), schema)
        for rows in connection.execute(query).partitions(ROWS_A_BATCH)
    ]
    return pl.concat(parts, rechunk=True) if parts else pl.DataFrame(schema=schema)


def insert_frame(connection: sa.Connection, table: sa.Table, frame: pl.DataFrame) -> None:
    if filled := {column.name: column.to_list() for column in frame if column.count()}:
        insert_columns(connection, table, filled)


def insert_columns(connection: sa.Connection, table: sa.Table, columns: Mapping[str, Sequence[Any]]) -> None:
    """Hand plain values straight to the driver, by its fastest way."""
    quote = connection.dialect.identifier_preparer.quote
    target, width = f"{quote(table.name)} ({', '.join(map(quote, columns))})", len(columns)
    if connection.dialect.name == "postgresql":
        with driver(connection).cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in zip(*columns.values(), strict=True):
                copy.write_row(row)
        return
    flat: list[Any] = [None] * sum(map(len, columns.values()))
    for at, column in enumerate(columns.values()):
        flat[at::width] = column
    marks = f"({','.join('?' * width)})"
    for batch in batches(flat, _VALUES_A_STATEMENT // width * width):
        rows = ",".join([marks] * (len(batch) // width))
        driver(connection).execute(f"INSERT INTO {target} VALUES {rows}", batch)
