"""Contests. Their races are matches of the league, and nothing here holds a player's name."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, LargeBinary, Table, Text

from podium.store.schema.base import metadata

contests = Table(
    "contests",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # the log entry that made it
    Column("key", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("state", Text, nullable=False),  # JSON: `league.contests.state.State`
)

# The races that were handed out to workers
races = Table(
    "contest_races",
    metadata,
    Column("contest", Integer, ForeignKey("contests.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("issued_at", BigInteger, nullable=False),  # in UTC
    Column("lineup", Text, nullable=False),  # JSON: a player and a version for each seat
    Column("match", Integer, ForeignKey("matches.id")),  # once its result has come
)
_awaited = races.c.match.is_(None)
Index(
    "contest_races_awaited",
    races.c.contest,
    races.c.issued_at,
    sqlite_where=_awaited,
    postgresql_where=_awaited,
)

# Results of a version that had been replaced by the time that they came
late_results = Table(
    "contest_late_results",
    metadata,
    Column("contest", Integer, ForeignKey("contests.id"), primary_key=True),
    Column("match", Integer, ForeignKey("matches.id"), primary_key=True),
    Column("player", Integer, ForeignKey("players.id"), primary_key=True),
    Column("version", Integer, nullable=False),
)

# Rows are only ever added.
statements = Table(
    "contest_statements",
    metadata,
    Column("contest", Integer, ForeignKey("contests.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("entry", Integer, nullable=False),  # in the log
    Column("statement", Text, nullable=False),  # JSON
    Column("races", LargeBinary, nullable=False),  # the text that its digest is of, compressed with zlib
)
