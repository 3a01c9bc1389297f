"""Who may use a league's site. Secrets are kept only as their SHA-256. Times are microseconds in UTC."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from podium.store.schema.base import metadata

tokens = Table(
    "tokens",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("startup", Boolean, nullable=False),  # the one that a starting server prints
    Column("created_at", BigInteger, nullable=False),
    Column("created_by", Text, nullable=False),
    Column("revoked_at", BigInteger),
    Column("tournament", Integer),  # the only one that it shows, which may since have been deleted
)

# A row for each browser that a token's link has signed in
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("token", Integer, ForeignKey("tokens.id"), nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
)

# At most one row. Without it, the league is private.
site = Table(
    "site",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("published", Boolean, nullable=False),
)
