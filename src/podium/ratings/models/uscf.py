"""Mark Glickman's approximation of the US Chess rating system."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from podium.compiled import Flags, formula, writable
from podium.history.history import History
from podium.ratings.model import Model
from podium.ratings.periods import period_of_match
from podium.ratings.run import (
    Periods,
    Run,
    duel_rows,
    elo_expectation,
    period_player,
    period_seats,
    player_at,
)
from podium.settings import About


class UscfSettings(NamedTuple):
    initial: Annotated[float, About("A new player's rating")] = 1300.0
    floor: Annotated[float, About("The lowest rating")] = 100.0
    bonus: Annotated[float, About("B, the threshold for bonus points (it has been 12 and 14)", 0)] = 10.0
    provisional_games: Annotated[
        float, About("The most earlier games with which the special formula applies", 0, whole=True)
    ] = 8.0


def prepare(history: History, periods: Periods) -> Flags:
    """For each match, whether its two players meet more than twice in the period."""
    arrays = history.arrays
    row = arrays.first_row[arrays.first_side[:-1]]
    one, other = arrays.player[row], arrays.player[row + arrays.rated]
    meetings = pl.DataFrame(
        {
            "period": period_of_match(periods, len(history)),
            "a": np.minimum(one, other),
            "b": np.maximum(one, other),
        }
    )
    return writable(meetings.select(pl.len().over("period", "a", "b") > 2).to_series().to_numpy(), np.bool_)


@formula
def update(run: Run, match: int) -> None:
    upper, lower, result = duel_rows(run, match)
    _tally(player_at(run, upper), player_at(run, lower).rating, result, run.extra[match])
    _tally(player_at(run, lower), player_at(run, upper).rating, 1 - result, run.extra[match])


@formula
def _tally(player: Any, opponent: float, result: float, met_often: bool) -> None:
    player.played += 1
    player.scored += result
    player.expected += elo_expectation(player.rating, opponent)
    player.opponents += opponent
    player.met_often |= met_often


@formula
def settle(run: Run, period: int) -> None:
    for seat in period_seats(run, period):
        player = period_player(run, seat)
        if player.played:
            player.rating = max(run.settings.floor, _new_rating(player, run.settings))
            player.played = player.scored = player.expected = player.opponents = 0.0
            player.met_often = False


@formula
def _new_rating(player: Any, settings: UscfSettings) -> float:
    rating, earlier, played = float(player.rating), float(player.experience), float(player.played)
    if earlier <= settings.provisional_games:
        wins_less_losses = 2 * player.scored - played
        return float((earlier * rating + player.opponents + 400 * wins_less_losses) / (earlier + played))
    effective = 50.0 if rating > 2355 else 50 / math.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2)
    change = float(800 / (min(earlier, effective) + played) * (player.scored - player.expected))
    if played >= 3 and not player.met_often:
        change += max(0.0, change - settings.bonus * math.sqrt(max(played, 4.0)))
    return rating + change


MODEL = Model(
    name="uscf",
    purpose="US Chess ratings, in Glickman's approximation. Two players; rates an event at once.",
    settings=UscfSettings(),
    period="event",
    duels_only=True,
    player_fields=(
        *((name, "f8") for name in ("played", "scored", "expected", "opponents")),
        ("met_often", "?"),
    ),
    prepare=prepare,
    update=update,
    settle=settle,
)
