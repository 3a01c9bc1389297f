"""Tournaments. Their played games are also matches of the league."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from podium.store.schema.base import metadata

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # the log entry that made it
    Column("key", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("revision", Integer, nullable=False),  # the log entry of its last change
    Column("settings", Text, nullable=False),  # JSON
    Column("state", Text, nullable=False),  # JSON: all that is neither a setting, an entrant nor a game
)

entrants = Table(
    "tournament_entrants",
    metadata,
    Column("tournament", Integer, ForeignKey("tournaments.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", Integer, ForeignKey("players.id"), nullable=False, index=True),
    Column("known_as", Text, nullable=False),  # the league's name for them when they registered
    Column("details", Text, nullable=False),  # JSON
)

games = Table(
    "tournament_games",
    metadata,
    Column("tournament", Integer, ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("lowest", Integer, primary_key=True),  # the lowest number among its entrants
    Column("match", Integer, ForeignKey("matches.id")),
    Column("details", Text, nullable=False),  # JSON
)
