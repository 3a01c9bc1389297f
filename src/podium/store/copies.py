"""Backups, dumps and restores. They cover every table of the schema that is not a cache.

A dump is lines of JSON: a heading, then for each table its name and columns and a list a row, then an end.
"""

import base64
import datetime as dt
import gzip
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

import sqlalchemy as sa

from podium import progress
from podium.store import bulk, direct, frames, head, migrations, opening
from podium.store.database import Database
from podium.store.errors import StoreError
from podium.store.files import new_file
from podium.store.location import Location, file_of, is_league, is_url
from podium.store.schema import access, all_tables, is_cache
from podium.store.schema.cache import shelves

_END = {"end": True}


class Batch(NamedTuple):
    table: str
    columns: list[str]
    rows: Sequence[Sequence[Any]]


def backup(database: Database, target: Location) -> None:
    """Make a new league that equals this one at one moment. Writers can carry on meanwhile."""
    with progress.task("Copying the league"):
        if database.path is None or is_url(target):
            with database.read() as connection:
                _load(target, "head", _batches(connection))
            return
        with new_file(file_of(target)) as draft:
            with database.connect() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            with closing(Database(draft, str(target))) as copy:
                opening.let_readers_in(copy)


def dump(database: Database, target: Path) -> None:
    with (
        progress.task("Writing the dump"),
        database.read() as connection,
        new_file(target) as draft,
        _open(draft, target, "wt") as file,
    ):
        line = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
        print(line({"podium": "dump", "version": migrations.version_of(connection)}), file=file)
        for batch in _batches(connection):
            print(line({"table": batch.table, "columns": batch.columns}), file=file)
            file.writelines(f"{line(tuple(row))}\n" for row in batch.rows)
        print(line(_END), file=file)


def restore(source: Location, target: Location) -> None:
    """Make a new league from a dump, of this release or an earlier one, or from another league."""
    if is_league(source):
        with closing(opening.open_database(source)) as database:
            return backup(database, target)
    name, cure = str(source), "Name a whole dump or backup of a league."
    try:
        with progress.task("Restoring the league"), _open(file_of(source), Path(source), "rt") as file:
            version = json.loads(file.readline(1000))["version"]
            opening.check_known(version, name)
            return _load(target, version, _parsed(file))
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, EOFError, zlib.error) as error:
        raise StoreError("This is not a dump, or it is damaged or cut short.", cure, source=name) from error
    except OSError as error:
        raise StoreError(f"Cannot read the file: {error.strerror or error}.", cure, source=name) from error


def replace_contents(connection: sa.Connection, source: Database) -> None:
    """Make a league equal to another of this release, except in who has access to it."""
    kept = {table.name for table in (access.tokens, access.sign_ins, access.site)}
    tables = {table.name: table for table in all_tables() if table.name not in kept}
    for table in reversed(tables.values()):
        connection.execute(table.delete())
    with source.read() as theirs:
        for batch in _batches(theirs):
            if batch.table in tables:
                _insert(connection, tables[batch.table], batch)
        direct.put(connection, shelves, [tuple(row) for row in theirs.execute(shelves.select())])
    frames.shelve_missing(connection, head.read(connection).last_match)


def _open(path: Path, named: Path, mode: Literal["rt", "wt"]) -> IO[str]:
    if named.suffix.lower() == ".gz":
        return gzip.open(path, mode, compresslevel=3, encoding="utf-8")
    return path.open(mode, encoding="utf-8")


def _batches(connection: sa.Connection) -> Iterator[Batch]:
    for table in all_tables():
        if not is_cache(table):
            query = table.select().order_by(*table.primary_key).execution_options(yield_per=bulk.ROWS_A_BATCH)
            for rows in connection.execute(query).partitions():
                yield Batch(table.name, table.c.keys(), rows)


def _parsed(lines: Iterable[str]) -> Iterator[Batch]:
    heading, rows = None, []
    for line in lines:
        if line.startswith("["):
            rows.append(line)
            continue
        if heading:
            yield Batch(heading["table"], heading["columns"], json.loads(f"[{','.join(rows)}]"))
        heading, rows = json.loads(line), []
        if heading == _END:
            return
    raise EOFError


def _load(target: Location, version: str, batches: Iterable[Batch]) -> None:
    """Fill the tables as they were in that version, and then migrate."""
    with opening.creating(target, version) as connection:
        then = sa.MetaData()
        then.reflect(connection)
        for batch in batches:
            _insert(connection, then.tables[batch.table], batch)
        if connection.dialect.name == "postgresql":
            _advance_sequences(connection, {table.name for table in all_tables()}, then)
        migrations.upgrade(connection)
        frames.shelve_missing(connection, head.read(connection).last_match)


def _insert(connection: sa.Connection, table: sa.Table, batch: Batch) -> None:
    kinds = [table.c[name].type for name in batch.columns]
    if any(len(row) != len(kinds) for row in batch.rows):
        raise ValueError
    if all(isinstance(kind, sa.Integer | sa.Float | sa.String | sa.Boolean) for kind in kinds):
        columns = dict(zip(batch.columns, zip(*batch.rows, strict=True), strict=True))
        bulk.insert_columns(connection, table, columns)
        return
    readers = dict(zip(batch.columns, map(_reader, kinds), strict=True))
    typed = [
        {
            name: read(value) if read and isinstance(value, str) else value
            for (name, read), value in zip(readers.items(), row, strict=True)
        }
        for row in batch.rows
    ]
    connection.execute(table.insert(), typed)


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _reader(kind: sa.types.TypeEngine[Any]) -> Callable[[str], Any] | None:
    """The way back from `_as_text`."""
    if isinstance(kind, sa.JSON):
        return None
    readers: dict[type, Callable[[str], Any]] = {
        bytes: base64.b64decode,
        dt.date: dt.date.fromisoformat,
        dt.datetime: dt.datetime.fromisoformat,
    }
    plain: type = kind.python_type
    return readers.get(plain, plain)


def _advance_sequences(connection: sa.Connection, ours: set[str], tables: sa.MetaData) -> None:
    """PostgreSQL does not notice ids that it did not hand out itself."""
    for table in tables.sorted_tables:
        if table.name in ours and (column := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(f'"{table.name}"', column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))
