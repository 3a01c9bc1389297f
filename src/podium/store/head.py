"""The league's one row, which every transaction reads first."""

from typing import NamedTuple

import sqlalchemy as sa

from podium.store import direct
from podium.store.schema.league import league


class Head(NamedTuple):
    settings: str  # JSON
    last_match: int = 0
    last_entry: int = 0  # of the log, so it changes whenever anything does
    epoch: int = 0  # goes up when the past changes, which makes every cached rating stale
    players_token: int = 0  # drawn anew when any player changes; a count could repeat after a rollback
    clock: int = 0  # the latest time that a writer has used


_READ = sa.select(*(league.c[name] for name in Head._fields))


def read(connection: sa.Connection) -> Head:
    return Head._make(direct.rows(connection, _READ)[0])


def write(connection: sa.Connection, head: Head) -> None:
    direct.put(connection, league, [(1, *head)])
