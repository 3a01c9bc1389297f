"""Settings, players, matches, the log, and the caches."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def _key(name: str, *references: ForeignKey, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, *references, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def upgrade() -> None:
    op.create_table(
        "league",
        _key("id"),
        *_required(Text, "settings"),
        *_required(Integer, "last_match", "last_entry", "epoch"),
        *_required(BigInteger, "players_token", "clock"),
    )
    _players()
    _matches()
    _log()
    _caches()


def _players() -> None:
    op.create_table(
        "players",
        _key("id"),
        *_required(Text, "name"),
        Column("external_id", Text, unique=True),
        *_required(Boolean, "retired", "anonymous"),
        *_optional(Integer, "merged_into", "games"),
        *_optional(Double, "rating", "deviation", "volatility"),
        *_optional(Text, "grade"),
    )
    op.create_table(
        "names",
        _key("key", kind=Text),
        *_required(Text, "name"),
        Column("player", Integer, ForeignKey("players.id"), nullable=False),
    )


def _matches() -> None:
    op.create_table("titles", _key("key", kind=Text), *_required(Text, "name"))
    op.create_table(
        "matches",
        _key("id"),
        *_required(BigInteger, "played_at"),
        *_required(Integer, "status"),
        *_required(Boolean, "rated", "lowest_wins"),
        *_optional(BigInteger, "instant", "fingerprint"),
        *_optional(Integer, "source"),
        *_optional(Text, "game", "event", "round", "event_class", "note", "reference", "label"),
    )
    op.create_index("matches_by_played_at", "matches", ["played_at"])
    given = sa.text("reference IS NOT NULL")
    op.create_index(
        "matches_by_reference",
        "matches",
        ["reference"],
        unique=True,
        sqlite_where=given,
        postgresql_where=given,
    )
    op.create_table(
        "results",
        _key("match", ForeignKey("matches.id")),
        _key("player", ForeignKey("players.id")),
        *_required(Integer, "side", "place"),
        *_optional(Integer, "seat"),
        *_optional(Double, "score", "handicap"),
        *_optional(Text, "team", "grade"),
        sqlite_with_rowid=False,
    )


def _log() -> None:
    op.create_table(
        "log",
        _key("id"),
        *_required(BigInteger, "at"),
        *_required(Text, "who", "action", "kind"),
        *_required(Integer, "subject"),
        *_optional(Integer, "undoes"),
    )
    op.create_index("log_by_subject", "log", ["subject", "kind"])
    op.create_table("edits", _key("entry", ForeignKey("log.id")), *_required(Text, "before", "after"))


def _caches() -> None:
    op.create_table(
        "boards",
        _key("id"),
        Column("key", Text, nullable=False, unique=True),
        *_required(Text, "stamp"),
        *_required(Integer, "epoch", "through"),
        *_optional(BigInteger, "last_played"),
        *_required(LargeBinary, "league", "newcomer"),
    )
    op.create_table("pages", _key("board"), _key("page"), *_required(LargeBinary, "records"))
    op.create_table(
        "trails",
        *map(_key, ("board", "player", "part")),
        *_required(Integer, "lowest_match", "highest_match"),
        *_required(BigInteger, "digest"),
        *_required(LargeBinary, "steps"),
    )
    op.create_table(
        "shelves",
        _key("shelf"),
        *_required(BigInteger, "checksum"),
        *_required(LargeBinary, "matches", "results"),
    )
