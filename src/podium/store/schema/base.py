"""What the tables of every area share."""

import sqlalchemy as sa

# Named constraints can be altered by later migrations.
metadata = sa.MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_name)s_fk",
        "uq": "%(table_name)s_%(column_0_name)s_unique",
        "ix": "%(table_name)s_by_%(column_0_name)s",
    }
)

# The `info` of a table that can be rebuilt from the others. Dumps leave it out, and repairs empty it.
CACHE = {"cache": True}
