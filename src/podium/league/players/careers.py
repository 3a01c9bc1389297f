"""A player's record on a board, and their head-to-heads."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from podium.league import clock, values
from podium.league.boards import rating, standings
from podium.league.transaction import Transaction
from podium.store import meetings


@dataclass(frozen=True)
class Career:
    player: str
    standing: dict[str, Any] | None  # their row of the leaderboard
    games: int  # on this board, without those of a start rating
    wins: int
    places: dict[int, int]  # how often they took each
    # Runs count matches with a winner and a loser; a draw ends a run.
    streak: int  # wins in a row up to now, or with a minus sign matches in a row that they lost
    longest_streak: int  # of wins
    peak: float | None  # the highest rating after a match
    history: pl.DataFrame  # match, date, place, before, after, change; oldest first


def player(tx: Transaction, player: str, *, game: str | None = None, season: str | None = None) -> Career:
    """A player's rating history, wins, places and streaks."""
    member, board = tx.people.find(player), tx.board(game, season)
    steps = rating.trail(tx, board, member.id)
    row = standings.table_of(tx, board).filter(pl.col("player") == member.name).to_dicts()
    # 1 for a win, -1 for a loss, 0 where all tied. Solo and co-operative plays are left out.
    outcomes = np.where(steps["place"] > 1, -1, steps["last_place"] > 1)[steps["sides"] > 1]
    starts = np.flatnonzero(np.diff(outcomes, prepend=2))
    runs = np.diff(starts, append=len(outcomes)) * outcomes[starts]
    history = pl.DataFrame(
        {
            "match": steps["match"].astype(np.int64),
            "date": pl.Series((steps["day"] * (clock.DAY / 1000)).round(), nan_to_null=True)
            .cast(pl.Int64)
            .cast(pl.Datetime("ms")),
            **{name: steps[name] for name in ("place", "before", "after")},
            "change": steps["after"] - steps["before"],
        }
    )
    return Career(
        player=member.name,
        standing=row[0] if row else None,
        games=len(steps),
        wins=int(np.count_nonzero(outcomes == 1)),
        places={place: count for place, count in enumerate(np.bincount(steps["place"]).tolist()) if count},
        streak=int(runs[-1]) if len(runs) else 0,
        longest_streak=int(runs.max(initial=0)),
        peak=float(steps["after"].max()) if len(steps) else None,
        history=history,
    )


def head_to_heads(
    tx: Transaction,
    player: str,
    *,
    game: str | None = None,
    season: str | None = None,
    last: int | None = None,
) -> pl.DataFrame:
    """Against each opponent, the most met first: opponent, games, ahead, behind, tied, together (in a team).

    `last` counts only so many of the player's latest matches, which bounds the cost.
    """
    people, member = tx.people, tx.people.find(player)
    played = rating.trail(tx, tx.board(game, season), member.id)["match"][::-1][
        : values.count(last, "count of matches")
    ]
    counts = meetings.count(tx.connection, people.ids_of(member.id), sorted(played.tolist()))
    opponent = people.roster(people.member_of[counts["player"].to_numpy()]).column.alias("opponent")
    totals = counts.drop("player").with_columns(opponent).group_by("opponent").sum()
    totals = totals.insert_column(1, pl.sum_horizontal(pl.exclude("opponent")).alias("games"))
    return totals.sort("games", "opponent", descending=[True, False])
