"""Move many rows at once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

import polars as pl
import sqlalchemy as sa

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
    filled = [column for column in frame if column.count()]
    if filled:
        rows = list(zip(*(column.to_list() for column in filled), strict=True))
        insert_rows(connection, table, [column.name for column in filled], rows)


def insert_rows(
    connection: sa.Connection, table: sa.Table, columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Hand plain values straight to the driver, by its fastest way."""
    quote = connection.dialect.identifier_preparer.quote
    target = f"{quote(table.name)} ({', '.join(map(quote, columns))})"
    if connection.dialect.name == "postgresql":
        cursor: Any = connection.connection.cursor()
        with cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return
    marks = f"({','.join('?' * len(columns))})"
    for batch in batches(rows, _VALUES_A_STATEMENT // len(columns)):
        statement = f"INSERT INTO {target} VALUES {','.join([marks] * len(batch))}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(batch)))
