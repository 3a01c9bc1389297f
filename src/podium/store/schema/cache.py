"""What is derived from the matches and kept for speed."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Table, Text

from podium.store.schema.base import CACHE, metadata

# Described by `store.boards.Rated`
boards = Table(
    "boards",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("key", Text, nullable=False, unique=True),
    Column("stamp", Text, nullable=False),
    Column("epoch", Integer, nullable=False),
    Column("through", Integer, nullable=False),
    Column("last_played", BigInteger),
    Column("league", LargeBinary, nullable=False),
    Column("newcomer", LargeBinary, nullable=False),
    info=CACHE,
)

# Players' standing on a board, as NumPy records, a run of player ids to the page
pages = Table(
    "pages",
    metadata,
    Column("board", Integer, primary_key=True),
    Column("page", Integer, primary_key=True),
    Column("records", LargeBinary, nullable=False),
    info=CACHE,
)

# Each player's matches on a board, as NumPy records in playing order, cut into parts
trails = Table(
    "trails",
    metadata,
    Column("board", Integer, primary_key=True),
    Column("player", Integer, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("lowest_match", Integer, nullable=False),
    Column("highest_match", Integer, nullable=False),
    Column("digest", BigInteger, nullable=False),
    Column("steps", LargeBinary, nullable=False),
    info=CACHE,
)

# Runs of matches and their results as Arrow tables, which load many times faster than rows
shelves = Table(
    "shelves",
    metadata,
    Column("shelf", Integer, primary_key=True, autoincrement=False),
    Column("checksum", BigInteger, nullable=False),
    Column("matches", LargeBinary, nullable=False),
    Column("results", LargeBinary, nullable=False),
    info=CACHE,
)
