"""Cached ratings. To this module, their records are only bytes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from podium.store import direct
from podium.store.schema import all_tables, is_cache
from podium.store.schema.cache import boards, pages, trails


class Rated(NamedTuple):
    """How far a board has been rated."""

    id: int
    key: str
    stamp: str  # a digest of the rules and the record layout
    epoch: int
    through: int  # the highest match id that has been considered
    last_played: int | None
    league: bytes  # the model's record for the whole board
    newcomer: bytes  # the record of a player who has not played


class Part(NamedTuple):
    """A stretch of one player's trail."""

    player: int
    part: int
    lowest_match: int
    highest_match: int
    digest: int
    steps: bytes


_FEW_PAGES = 20

_BOARD = boards.select().where(boards.c.key == sa.bindparam("key"))
_PAGES = sa.select(pages.c.page, pages.c.records).where(pages.c.board == sa.bindparam("board"))
_PAGE = _PAGES.where(pages.c.page == sa.bindparam("page"))
_OF_BOARD = trails.c.board == sa.bindparam("board")
_OF_PLAYER = _OF_BOARD, trails.c.player == sa.bindparam("player")
_PART = sa.select(trails.c.steps).where(*_OF_PLAYER, trails.c.part == sa.bindparam("part"))
_TRAIL = sa.select(trails.c.steps).where(*_OF_PLAYER).order_by(trails.c.part)
_AROUND = _TRAIL.where(sa.bindparam("match").between(trails.c.lowest_match, trails.c.highest_match))


def read(connection: sa.Connection, key: str) -> Rated | None:
    return next(map(Rated._make, direct.rows(connection, _BOARD, key=key)), None)


def read_all(connection: sa.Connection) -> list[Rated]:
    return list(map(Rated._make, connection.execute(boards.select().order_by("id"))))


def next_id(connection: sa.Connection) -> int:
    return int(connection.scalar(sa.select(sa.func.max(boards.c.id))) or 0) + 1


def read_pages(connection: sa.Connection, board: int, numbers: Sequence[int] | None) -> dict[int, bytes]:
    """At least these pages, or with None all, as far as they are stored."""
    if numbers is None or len(numbers) > _FEW_PAGES:
        return dict(direct.rows(connection, _PAGES, board=board))
    return dict(row for page in numbers for row in direct.rows(connection, _PAGE, board=board, page=page))


def read_part(connection: sa.Connection, board: int, player: int, part: int) -> bytes:
    return direct.value(connection, _PART, board=board, player=player, part=part) or b""


def read_trail(connection: sa.Connection, board: int, player: int, match: int | None = None) -> bytes:
    """A player's whole trail, or the parts of it that may hold one match."""
    query = _TRAIL if match is None else _AROUND
    parts = direct.rows(connection, query, board=board, player=player, match=match)
    return b"".join(steps for (steps,) in parts)


def read_parts(connection: sa.Connection, board: int) -> list[Part]:
    query = sa.select(*(trails.c[name] for name in Part._fields)).where(_OF_BOARD).order_by("player", "part")
    return list(map(Part._make, connection.execute(query, {"board": board})))


def write(connection: sa.Connection, rated: Rated, changed: dict[int, bytes], parts: Sequence[Part]) -> None:
    direct.put(connection, boards, [rated])
    direct.put(connection, pages, [(rated.id, *page) for page in changed.items()])
    direct.put(connection, trails, [(rated.id, *part) for part in parts])


def replace(
    connection: sa.Connection, rated: Rated, every_page: dict[int, bytes], parts: Iterable[Part]
) -> None:
    """Store a whole board. Most replays leave most of the trails as they were, and those are not written."""
    query = sa.select(trails.c.player, trails.c.part, trails.c.digest).where(_OF_BOARD)
    old = {(player, part): digest for player, part, digest in connection.execute(query, {"board": rated.id})}
    changed = [part for part in parts if old.pop((part.player, part.part), None) != part.digest]
    if old:
        gone = trails.delete().where(*_OF_PLAYER, trails.c.part == sa.bindparam("part"))
        connection.execute(gone, [{"board": rated.id, "player": who, "part": part} for who, part in old])
    connection.execute(pages.delete().where(pages.c.board == rated.id))
    write(connection, rated, every_page, changed)


def drop_caches(connection: sa.Connection) -> None:
    for table in reversed(all_tables()):
        if is_cache(table):
            connection.execute(table.delete())
