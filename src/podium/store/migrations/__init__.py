"""The schema's versions, as Alembic migrations.

To change the schema, edit `store/schema`, and add `versions/NNNN_what.py` with the next number as its
`revision`. A released migration never changes.
"""

import threading
from pathlib import Path

import sqlalchemy as sa

VERSION_TABLE = "podium_version"
_FOLDER = Path(__file__).parent
_migrating = threading.Lock()  # Alembic keeps its context in globals


def versions() -> list[str]:
    """Oldest first. They are read off the file names, as Alembic is slow to import."""
    return sorted(path.name[:4] for path in _FOLDER.glob("versions/[0-9]*.py"))


def version_of(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()


def upgrade(connection: sa.Connection, version: str = "head") -> None:
    """Migrate inside the caller's transaction, so that a failure leaves the old schema whole."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with _migrating:
        command.upgrade(config, version)
