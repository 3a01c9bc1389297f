"""A state as a leaderboard."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from podium.history.roster import Roster
from podium.ratings.model import Model
from podium.ratings.state import State


@dataclass(frozen=True)
class Marks:
    """Who is listed below the ranked players, without a rank."""

    provisional_games: int = 5  # fewer rated games than this
    inactive_days: float = 270  # no play for longer than this


def leaderboard(
    model: Model, state: State, roster: Roster, marks: Marks | None = None, today: float = math.nan
) -> pl.DataFrame:
    """Best first; equal ratings share a rank. `today`, in days since 1970, defaults to the last match's."""
    players = state.players
    if model.bring_up_to_date:
        players = players.copy()
        model.bring_up_to_date(players, state.league, model.settings)
    columns = {"player": roster.column}
    if roster.ids is not None:
        columns["player_id"] = pl.Series(roster.ids, dtype=pl.String)
    columns |= {name: pl.Series(players[name]) for name in ("rating", *model.shows)}
    columns |= {name: pl.Series(players[name].astype(np.int64)) for name in ("games", "wins")}
    if not math.isnan(last_day := state.league["last_day"][0]):
        days = pl.Series(np.floor(players["last_day"]), nan_to_null=True)
        columns["last_played"] = days.cast(pl.Int32).cast(pl.Date)
    group = np.zeros(len(players), np.int8)
    if marks is not None:
        provisional = players["experience"] < marks.provisional_games
        inactive = (last_day if math.isnan(today) else today) - players["last_day"] > marks.inactive_days
        columns |= {"provisional": pl.Series(provisional), "inactive": pl.Series(inactive)}
        # While a league is young, half of the keenest player's games are enough for a rank.
        keenest = players["experience"].max(initial=0, where=~inactive)
        group[provisional & (2 * players["experience"] < keenest)] = 1
        group[inactive] = 2
    order = np.lexsort((-players["rating"], group))
    falling = -players["rating"][order[: np.count_nonzero(group == 0)]]
    rank = pl.Series(np.searchsorted(falling, falling) + 1).extend_constant(None, len(order) - len(falling))
    return pl.DataFrame(columns)[order].insert_column(0, rank.alias("rank"))
