"""Read a board."""

from typing import Any

import numpy as np
import polars as pl

from podium.compiled import Ints
from podium.league import clock, values
from podium.league.boards import rating
from podium.league.errors import NotFoundError
from podium.league.settings import Board
from podium.league.transaction import Transaction
from podium.ratings.leaderboard import leaderboard as ranked
from podium.ratings.state import State


def leaderboard(
    tx: Transaction, *, game: str | None = None, season: str | None = None, top: int | None = None
) -> pl.DataFrame:
    """The overall board, or that of a game, a season or both, best first.

    Provisional, inactive and retired players follow without a rank. `points` is there if the board has a
    points table.
    """
    limit = values.count(top, "count of rows")
    table = table_of(tx, tx.board(game, season))
    return table if limit is None else table.head(limit)


def points_table(tx: Transaction, *, game: str | None = None, season: str | None = None) -> pl.DataFrame:
    """The same board ranked by its points for places. Equal points share a rank."""
    table = table_of(tx, tx.board(game, season))
    if "points" not in table.columns:
        raise NotFoundError("This board has no points table.", "Set its points for places, such as 5,3,2,1.")
    rank = pl.col("points").round(6).rank("min", descending=True).cast(pl.Int64)
    shown = table.select(rank.alias("rank"), "player", "points", "games", "wins", "rating")
    return shown.sort("rank", "rating", descending=[False, True], maintain_order=True)


def standing(tx: Transaction, board: Board) -> tuple[Any, Any]:
    """Everyone's record by player id, and the model's record for the whole board."""
    rated = rating.up_to_date(tx, board)
    return rating.read_records(tx, board, rated), np.frombuffer(rated.league, board.layout[1])


def table_of(tx: Transaction, board: Board) -> pl.DataFrame:
    (records, league), people = standing(tx, board), tx.people
    present = records["plays"] > 0
    if board.is_overall:
        present |= records["state"]["listed"]
    ids = people.in_order[present[people.in_order]]
    # A match that is dated ahead makes nobody inactive.
    today = min(league["last_day"][0], clock.today(tx.settings.zone))

    def part(ids: Ints) -> pl.DataFrame:
        roster = people.roster(ids)
        table = ranked(board.model, State(records["state"][ids], league), roster, board.marks, today)
        if board.points:
            points = pl.DataFrame([roster.column, pl.Series("points", records["points"][ids])])
            table = table.join(points, "player", maintain_order="left")
        return table

    retired = np.isin(ids, people.retired)
    if not retired.any() or (board.season and tx.settings.is_over(board.season)):  # a title is for good
        return part(ids)
    others = part(ids[retired]).with_columns(rank=None, retired=True)
    return pl.concat([part(ids[~retired]).with_columns(retired=False), others], how="diagonal_relaxed")
