"""The truth of a league: its settings, players, matches and log. Times are microseconds since 1970."""

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Table, Text

from podium.store.schema.base import metadata

# One row, described by `store.head.Head`
league = Table(
    "league",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
    Column("last_match", Integer, nullable=False),
    Column("last_entry", Integer, nullable=False),
    Column("epoch", Integer, nullable=False),
    Column("players_token", BigInteger, nullable=False),
    Column("clock", BigInteger, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("external_id", Text, unique=True),  # `player_id` in the plain layout
    Column("merged_into", Integer),  # results keep their own player, so a merge can be taken back
    Column("retired", Boolean, nullable=False),
    Column("anonymous", Boolean, nullable=False),
    # The start rating
    Column("rating", Double),
    Column("games", Integer),
    Column("deviation", Double),
    Column("volatility", Double),
    Column("grade", Text),
)

# Every name that a player goes by, the shown one included
names = Table(
    "names",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("player", Integer, ForeignKey("players.id"), nullable=False),
)

# The one spelling of each title
titles = Table(
    "titles", metadata, Column("key", Text, primary_key=True), Column("name", Text, nullable=False)
)

matches = Table(
    "matches",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("played_at", BigInteger, nullable=False, index=True),  # on the league's wall clock
    Column("instant", BigInteger),  # in UTC, unless the date came without a time zone
    Column("game", Text),
    Column("event", Text),
    Column("round", Text),
    Column("event_class", Text),
    Column("rated", Boolean, nullable=False),
    Column("lowest_wins", Boolean, nullable=False),
    Column("note", Text),
    Column("status", Integer, nullable=False),
    # How a match is known when it comes again. Corrections leave these alone.
    Column("reference", Text),  # the id that its sender gave it
    Column("source", Integer),  # the log entry that first imported its file
    Column("label", Text),  # its `match` in that file
    Column("fingerprint", BigInteger),
)
_referenced = matches.c.reference.is_not(None)
sa.Index(None, matches.c.reference, unique=True, sqlite_where=_referenced, postgresql_where=_referenced)

# No index by player: it would double the cost of writing, and the cached trails answer for it.
results = Table(
    "results",
    metadata,
    Column("match", Integer, ForeignKey("matches.id"), primary_key=True),
    Column("player", Integer, ForeignKey("players.id"), primary_key=True),
    Column("side", Integer, nullable=False),  # team mates share one
    Column("place", Integer, nullable=False),
    Column("score", Double),
    Column("seat", Integer),
    Column("team", Text),
    Column("handicap", Double),
    Column("grade", Text),
    sqlite_with_rowid=False,
)

# Rows are only ever added, and name nobody but the author.
log = Table(
    "log",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),  # in UTC
    Column("who", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("kind", Text, nullable=False),  # of subject: a match, a player, ...
    Column("subject", Integer, nullable=False),
    Column("undoes", Integer),
)
sa.Index(None, log.c.subject, log.c.kind)

# The values that an entry changed. They lie apart from the log, as anonymising must erase names in them.
edits = Table(
    "edits",
    metadata,
    Column("entry", Integer, ForeignKey("log.id"), primary_key=True, autoincrement=False),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
)
