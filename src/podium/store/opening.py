"""Create a league's database, or open one after making sure that it is ours to touch."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import sqlalchemy as sa

from podium import advice, progress
from podium.store import migrations
from podium.store.database import Database
from podium.store.errors import RESTORE, StoreError
from podium.store.files import new_file
from podium.store.location import APPLICATION_ID, Location, file_of, has_league_header, is_url, shown
from podium.store.schema import all_tables

# A file up to this size is read through at every opening. In a larger one, SQLite finds damage where
# it meets it, and `podium check` looks everywhere.
_ALWAYS_CHECKED_BYTES = 16 * 2**20


@contextmanager
def creating(location: Location, version: str = "head") -> Iterator[sa.Connection]:
    """A new database with empty tables, which exists only if the caller fills it without failing."""
    if is_url(location):
        with closing(Database(location)) as database, database.write() as connection:
            ours = {migrations.VERSION_TABLE, *(table.name for table in all_tables())}
            if ours & set(sa.inspect(connection).get_table_names()):
                cause = "This database holds a league already, or tables of the same names."
                raise StoreError(cause, "Podium never overwrites: use an empty one.", source=database.name)
            migrations.upgrade(connection, version)
            yield connection
        return
    with new_file(file_of(location)) as draft, closing(Database(draft, shown(location))) as database:
        with database.write() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            migrations.upgrade(connection, version)
            yield connection
        let_readers_in(database)


def let_readers_in(database: Database) -> None:
    """Switch a league file, for good, to the journal under which readers and the writer do not wait."""
    with database.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def open_database(location: Location) -> Database:
    """Open a league, migrating an older one. Anything else is refused untouched."""
    name = shown(location)
    if not is_url(location):
        if not os.path.lexists(file_of(location)):
            raise StoreError("There is no such league.", _how_to_create(), source=name)
        if not has_league_header(file_of(location)):
            cure = "Name a league's file. If this was one, go back to a backup."
            raise StoreError("This is not a league, or it is damaged or unreadable.", cure, source=name)
    database = Database(location)
    try:
        if _version(database) != migrations.versions()[-1]:
            with progress.task("Bringing the league up to this release"), database.write() as connection:
                migrations.upgrade(connection)
    except BaseException:
        database.close()
        raise
    return database


def _version(database: Database) -> str:
    with database.read() as connection:
        small = database.path and database.path.stat().st_size <= _ALWAYS_CHECKED_BYTES
        if small and damage(connection):
            raise StoreError("The league is damaged.", RESTORE, source=database.name)
        version = migrations.version_of(connection)
    if version is None:
        raise StoreError("There is no league here.", _how_to_create(), source=database.name)
    check_known(version, database.name)
    return version


def check_known(version: str, source: str) -> None:
    if version not in migrations.versions():
        raise StoreError(
            "This league comes from a newer release of Podium.", "Upgrade Podium.", source=source
        )


def damage(connection: sa.Connection) -> list[str]:
    """What SQLite finds wrong with its file. A PostgreSQL server looks after its own."""
    if connection.dialect.name != "sqlite":
        return []
    found = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars()
    return [fault for fault in found if fault != "ok"]


def _how_to_create() -> str:
    return advice.worded("Create one with podium.League.create.", terminal="Create one with `podium new`.")
