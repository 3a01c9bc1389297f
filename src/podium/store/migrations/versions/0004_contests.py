"""Contests, the races that they hand out, late results and statements."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "contests",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("key", Text, nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "contest_races",
        Column("contest", Integer, ForeignKey("contests.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("issued_at", BigInteger, nullable=False),
        Column("lineup", Text, nullable=False),
        Column("match", Integer, ForeignKey("matches.id")),
    )
    awaited = sa.text('"match" IS NULL')
    op.create_index(
        "contest_races_awaited",
        "contest_races",
        ["contest", "issued_at"],
        sqlite_where=awaited,
        postgresql_where=awaited,
    )
    op.create_table(
        "contest_late_results",
        Column("contest", Integer, ForeignKey("contests.id"), primary_key=True),
        Column("match", Integer, ForeignKey("matches.id"), primary_key=True),
        Column("player", Integer, ForeignKey("players.id"), primary_key=True),
        Column("version", Integer, nullable=False),
    )
    op.create_table(
        "contest_statements",
        Column("contest", Integer, ForeignKey("contests.id"), primary_key=True),
        Column("revision", Integer, primary_key=True),
        Column("entry", Integer, nullable=False),
        Column("statement", Text, nullable=False),
        Column("races", LargeBinary, nullable=False),
    )
