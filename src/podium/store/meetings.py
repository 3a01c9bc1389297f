"""How a player has fared against each other player."""

from collections.abc import Sequence

import polars as pl
import sqlalchemy as sa

from podium.store import bulk
from podium.store.schema.league import results

_own, _other = results.alias("own"), results.alias("other")
_COUNTS = {
    "ahead": _own.c.place < _other.c.place,
    "behind": _own.c.place > _other.c.place,
    "tied": (_own.c.place == _other.c.place) & (_own.c.side != _other.c.side),
    "together": _own.c.side == _other.c.side,
}
_MEETINGS = (
    sa.select(_other.c.player, *(sa.func.count().filter(held).label(name) for name, held in _COUNTS.items()))
    .join_from(_own, _other, (_own.c.match == _other.c.match) & (_own.c.player != _other.c.player))
    .group_by(_other.c.player)
)


def count(connection: sa.Connection, players: Sequence[int], matches: Sequence[int]) -> pl.DataFrame:
    """The counts for each other player in these matches, perhaps spread over several rows."""
    query = _MEETINGS.where(_own.c.player.in_(players))
    parts = list(bulk.batches(matches)) or [[]]
    return pl.concat(bulk.read_frame(connection, query.where(_own.c.match.in_(part))) for part in parts)
