"""Tournaments, their entrants and their games."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("key", Text, nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("revision", Integer, nullable=False),
        Column("settings", Text, nullable=False),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "tournament_entrants",
        Column("tournament", Integer, ForeignKey("tournaments.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("player", Integer, ForeignKey("players.id"), nullable=False, index=True),
        Column("known_as", Text, nullable=False),
        Column("details", Text, nullable=False),
    )
    op.create_table(
        "tournament_games",
        Column("tournament", Integer, ForeignKey("tournaments.id"), primary_key=True),
        Column("round", Integer, primary_key=True),
        Column("lowest", Integer, primary_key=True),
        Column("match", Integer, ForeignKey("matches.id")),
        Column("details", Text, nullable=False),
    )
