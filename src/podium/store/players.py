"""Players and their names."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from podium.store import direct
from podium.store.schema.league import names, players


class Player(NamedTuple):
    id: int  # counts from 1, without gaps
    name: str
    external_id: str | None = None
    merged_into: int | None = None
    retired: bool = False
    anonymous: bool = False
    rating: float | None = None
    games: int | None = None
    deviation: float | None = None
    volatility: float | None = None
    grade: str | None = None


class Name(NamedTuple):
    key: str
    name: str
    player: int


def read_all(connection: sa.Connection) -> tuple[list[Player], list[Name]]:
    return (
        list(map(Player._make, connection.execute(players.select().order_by(players.c.id)))),
        list(map(Name._make, connection.execute(names.select()))),
    )


def write(connection: sa.Connection, changed: Sequence[Player], new_names: Sequence[Name]) -> None:
    direct.put(connection, players, changed)
    direct.put(connection, names, new_names)


def drop_names(connection: sa.Connection, keys: Sequence[str]) -> None:
    connection.execute(names.delete().where(names.c.key.in_(keys)))
