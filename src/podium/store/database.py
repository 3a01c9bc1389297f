"""Connections and transactions.

Writers take turns, one for the whole league at a time, so a write sees nothing change under it.
Readers see one snapshot and wait for nobody. A commit returns only when it is on the disk.
"""

import os
import re
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from podium.store.direct import driver
from podium.store.errors import BusyError, StoreError, code_of, explained
from podium.store.location import APPLICATION_ID, Location, file_of, is_url, shown

WAIT_SECONDS = 300  # for a turn to write: longer than an import of millions takes
_SQLITE_WAIT_SECONDS = 10  # SQLite does not hear Ctrl-C while it waits, so it waits in stretches
_SQLITE_SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA trusted_schema = OFF;
    PRAGMA cache_size = -65536;
    PRAGMA journal_size_limit = 16777216;
"""
# A stricter synchronous_commit, which also waits for a standby, is left as it is.
_POSTGRES_SETTINGS = f"""
    SET lock_timeout = '{WAIT_SECONDS}s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


class Database:
    """One SQLite file or PostgreSQL database. Threads may share it."""

    def __init__(self, location: Location, name: str = "") -> None:
        self.name = name or shown(location)
        self.path = None if is_url(location) else file_of(location)
        self.engine = _postgres(str(location)) if self.path is None else _sqlite(self.path)
        self._turn = threading.Lock()  # threads queue here, as SQLite would have them sleep and poll
        # The last connection to close folds SQLite's journal back in, which leaves one file.
        weakref.finalize(self, self.engine.dispose)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        """A connection outside any transaction, whose failures come as StoreErrors."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except sa.exc.TimeoutError as error:
            raise BusyError("Every connection is busy.", "Try again.", source=self.name) from error
        except sa.exc.DBAPIError as error:
            raise explained(error.orig or error, self.name) from error
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise explained(error, self.name) from error

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with self.connect() as connection:
            snapshot = "" if self.path else " ISOLATION LEVEL REPEATABLE READ READ ONLY"
            connection.begin()
            driver(connection).execute(f"BEGIN{snapshot}")
            yield connection

    @contextmanager
    def write(self, *, keep: bool = True) -> Iterator[sa.Connection]:
        """All or nothing. Without `keep`, nothing."""
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise BusyError("Another change is keeping the league busy.", "Try again.", source=self.name)
        try:
            with self.connect() as connection:
                self._begin_writing(connection)
                yield connection
                if keep:
                    connection.commit()
        finally:
            self._turn.release()

    def _begin_writing(self, connection: sa.Connection) -> None:
        connection.begin()
        if self.path is None:
            driver(connection).execute(
                f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({APPLICATION_ID})"
            )
            return
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                driver(connection).execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not code_of(error).startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise

    def forget_deleted(self) -> None:
        """Rewrite a league file, so that what was deleted no longer lingers in its free space."""
        if self.path:
            try:
                with self._turn, self.connect() as connection:
                    connection.exec_driver_sql("VACUUM")
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            except StoreError as error:
                cause = f"The change is saved, but what it erased may linger in the file. {error.cause}"
                raise StoreError(cause, "Put that right, and repeat the change.", source=self.name) from error


def _sqlite(path: Path) -> sa.Engine:
    # In a read-only folder SQLite cannot make its journal, so a league at rest there is read as it lies.
    # Its owner may write to it later, so such connections are not kept.
    locked_in = not os.access(path.parent, os.W_OK)

    def connect() -> sqlite3.Connection:
        as_it_lies = locked_in and not Path(f"{path}-wal").exists()
        connection = sqlite3.connect(
            f"{path.as_uri()}?{'mode=ro&immutable=1' if as_it_lies else 'mode=rw'}",
            uri=True,
            timeout=_SQLITE_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            connection.executescript(_SQLITE_SETTINGS)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    if locked_in:
        return sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool)
    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.QueuePool, max_overflow=-1)


def _postgres(url: str) -> sa.Engine:
    try:
        import psycopg
    except ImportError:
        cure = "Install Podium with its postgres extra."
        raise StoreError("PostgreSQL needs the psycopg package.", cure, source=shown(url)) from None

    plain = re.sub(r"^postgres(ql)?(\+\w+)?", "postgresql", url)
    try:
        options: dict[str, Any] = {"connect_timeout": 10, **psycopg.conninfo.conninfo_to_dict(plain)}
    except psycopg.Error:  # its message would repeat the password
        cure = "Write it as postgresql://USER:PASSWORD@HOST/DATABASE."
        raise StoreError("This is not a PostgreSQL URL.", cure, source=shown(url)) from None

    def connect() -> Any:
        connection = psycopg.connect(**options, autocommit=True)
        connection.execute(_POSTGRES_SETTINGS)
        return connection

    return sa.create_engine(
        "postgresql+psycopg://", creator=connect, pool_pre_ping=True, pool_timeout=WAIT_SECONDS
    )
