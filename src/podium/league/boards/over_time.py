"""The course of players' ratings, read from their trails for a chart."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from podium.league.boards import rating
from podium.league.settings import Board
from podium.league.transaction import Transaction


def ratings_over_time(tx: Transaction, board: Board, players: Iterable[str]) -> pl.DataFrame:
    """A row for each match of each of these players: player, match, day (since 1970, or null), after."""
    schema = {"player": pl.String, "match": pl.Int32, "day": pl.Float64, "after": pl.Float64}
    parts = [pl.DataFrame(schema=schema)]
    for name in players:
        steps = rating.trail(tx, board, tx.people.find(name).id)
        columns = {field: np.ascontiguousarray(steps[field]) for field in ("match", "day", "after")}
        parts.append(pl.DataFrame(columns, nan_to_null=True).insert_column(0, pl.lit(name).alias("player")))
    return pl.concat(parts)
