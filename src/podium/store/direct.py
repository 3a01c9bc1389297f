"""The statements behind every recorded match, sent straight to the driver.

SQLAlchemy writes their SQL once. Having it run them too would take five times as long as SQLite does.
Values pass unconverted, so SQLite gives a Boolean as 0 or 1.
"""

import functools
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

_DIALECTS: dict[str, Any] = {"sqlite": sqlite, "postgresql": postgresql}


def driver(connection: sa.Connection) -> Any:
    """The sqlite3 or psycopg connection, in the same transaction."""
    return connection.connection.dbapi_connection


def rows(connection: sa.Connection, query: sa.ClauseElement, **values: Any) -> list[Any]:
    found: list[Any] = driver(connection).execute(_sql(query, connection.dialect.name), values).fetchall()
    return found


def value(connection: sa.Connection, query: sa.ClauseElement, **values: Any) -> Any:
    """The first column of the only row, or None."""
    found = rows(connection, query, **values)
    return found[0][0] if found else None


def put(connection: sa.Connection, table: sa.Table, whole_rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert rows, with values in the table's column order, over any that have the same keys."""
    statement = _upsert(table, connection.dialect.name)
    if len(whole_rows) == 1:
        driver(connection).execute(statement, whole_rows[0])
    elif whole_rows:
        driver(connection).cursor().executemany(statement, whole_rows)


@functools.cache
def _sql(query: sa.ClauseElement, dialect: str) -> str:
    by_name = "named" if dialect == "sqlite" else "pyformat"
    return str(query.compile(dialect=_DIALECTS[dialect].dialect(paramstyle=by_name)))


@functools.cache
def _upsert(table: sa.Table, dialect: str) -> str:
    insert = _DIALECTS[dialect].insert(table)
    others = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    upsert = insert.on_conflict_do_update(index_elements=table.primary_key, set_=others)
    by_position = "qmark" if dialect == "sqlite" else "format"
    return str(upsert.compile(dialect=_DIALECTS[dialect].dialect(paramstyle=by_position)))
