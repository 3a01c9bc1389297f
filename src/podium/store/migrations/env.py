"""Alembic runs this script for `upgrade`."""

from alembic import context

from podium.store.migrations import VERSION_TABLE
from podium.store.schema.base import metadata

connection = context.config.attributes["connection"]
context.configure(connection, target_metadata=metadata, version_table=VERSION_TABLE)
context.run_migrations()
