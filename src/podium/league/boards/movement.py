"""How the latest evening of play has moved a board."""

import numpy as np
import polars as pl

from podium.league import clock
from podium.league.boards import rating, standings
from podium.league.settings import Board
from podium.league.transaction import Transaction
from podium.store import matches

_EVENING = clock.DAY // 2  # back from the last match, so that midnight does not split it
_MOST_MATCHES = 30  # a contest never rests
_MOST_RESULTS = 500


def with_movement(tx: Transaction, board: Board) -> pl.DataFrame:
    """The leaderboard with each player's `gain` in rating and the ranks that they have `climbed`.

    `gain` is null for those who did not play, and `debut` marks those who played for the first time.
    """
    table, ends = standings.table_of(tx, board), _first_and_last_matches(tx, board)
    rows = []
    for member, (first, last, played) in ends.items():
        steps = rating.trail(tx, board, member, first)
        before = steps["before"][steps["match"] == first]
        if last not in steps["match"]:
            steps = rating.trail(tx, board, member, last)
        gain = np.sum(steps["after"][steps["match"] == last] - before)
        rows.append((tx.people.players[member].name, float(gain), played))
    gains = pl.DataFrame(rows, {"player": pl.String, "gain": pl.Float64, "played": pl.Int64}, orient="row")
    debut = (pl.col("played") >= pl.col("games")).fill_null(False)
    earlier = pl.when(pl.col("rank").is_not_null(), ~debut).then(
        pl.col("rating") - pl.col("gain").fill_null(0)
    )
    climbed = earlier.round(6).rank("min", descending=True).cast(pl.Int64) - pl.col("rank")
    joined = table.join(gains, "player", "left", maintain_order="left")
    return joined.with_columns(debut=debut, climbed=climbed).drop("played")


def _first_and_last_matches(tx: Transaction, board: Board) -> dict[int, tuple[int, int, int]]:
    """By member: their first and their last rated match of the evening, and how many they played."""
    ids = matches.latest(tx.connection, board.scope, None, None, _MOST_MATCHES, voided=False)
    latest, results = matches.read(tx.connection, ids), 0
    ends: dict[int, tuple[int, int, int]] = {}
    for match in latest:
        results += len(match.lines)
        if match.played_at < latest[0].played_at - _EVENING or results > _MOST_RESULTS:
            break
        for line in match.lines if match.rated else ():
            member = tx.people.member(line.player).id
            _, last, played = ends.get(member, (0, match.id, 0))
            ends[member] = match.id, last, played + 1
    return ends
