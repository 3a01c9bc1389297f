"""Gautam Narula's multiplayer Elo: only winning counts, against the mean of the opponents."""

import math
from typing import Annotated, NamedTuple

from podium.compiled import formula
from podium.history.arrays import end_of_tie, rows_of_side, sides_of
from podium.ratings.model import Model
from podium.ratings.run import Run, elo_expectation, mean_rating, player_at
from podium.settings import About


class NarulaSettings(NamedTuple):
    initial: Annotated[float, About("A new player's rating")] = 1000.0
    k: Annotated[float, About("K for an established player", 0, 10_000, tunable=True)] = 32.0
    provisional_k: Annotated[float, About("K for a player's first games", 0, 10_000, tunable=True)] = 64.0
    provisional_games: Annotated[float, About("How many games use provisional_k", 0, whole=True)] = 5.0


@formula
def update(run: Run, match: int) -> None:
    settings = run.settings
    first, count = sides_of(run.arrays, match)
    winners = end_of_tie(run.arrays, first, count, 0)
    total = 0.0
    for side in range(first, first + count):
        total += mean_rating(run, side)
    for position in range(count):
        rating = mean_rating(run, first + position)
        # His app keeps whole numbers. The nudge keeps a team's thirds from rounding a whole mean down.
        opponents = math.floor((total - rating) / (count - 1) + 1e-9)
        surprise = (position < winners) / winners - elo_expectation(rating, opponents) / (count / 2)
        for row in rows_of_side(run.arrays, first + position):
            player = player_at(run, row)
            k = settings.provisional_k if player.experience < settings.provisional_games else settings.k
            player.rating = math.floor(player.rating + k * surprise + 0.5)


MODEL = Model(
    name="narula",
    purpose="Gautam Narula's multiplayer Elo, for board game leagues in which only the win counts.",
    settings=NarulaSettings(),
    update=update,
    decimals=0,
)
