"""Arpad Elo's ratings, with every pair of sides at a larger table playing a share of a game."""

import math
from typing import Annotated, NamedTuple

from podium.compiled import formula
from podium.history.arrays import sides_of
from podium.ratings.model import Model
from podium.ratings.run import ELO_PER_LOGIT, SCRATCH, Run, add_to_side, mean_rating
from podium.settings import About


class EloSettings(NamedTuple):
    initial: Annotated[float, About("A new player's rating")] = 1500.0
    k: Annotated[float, About("The most that one game can move a rating", 0, 10_000, tunable=True)] = 32.0


@formula
def update(run: Run, match: int) -> None:
    first, count = sides_of(run.arrays, match)
    odds, surprise = run.work[SCRATCH], run.work[SCRATCH + 1]
    # One exponential a side, not one a pair: E(a, b) = odds a / (odds a + odds b).
    winner = mean_rating(run, first)
    odds[0], surprise[0] = 1.0, 0.0
    for side in range(1, count):
        lead = (mean_rating(run, first + side) - winner) / ELO_PER_LOGIT
        odds[side], surprise[side] = math.exp(min(max(lead, -700.0), 700.0)), 0.0
    for upper in range(count):
        total = surprise[upper]
        for lower in range(upper + 1, count):
            result = 0.5 if run.arrays.place[first + upper] == run.arrays.place[first + lower] else 1.0
            gain = result - odds[upper] / (odds[upper] + odds[lower])
            total += gain
            surprise[lower] -= gain
        add_to_side(run, first + upper, run.settings.k / (count - 1) * total)


MODEL = Model(
    name="elo",
    purpose="Classic Elo, easy to check by hand. At a larger table, everyone plays everyone.",
    settings=EloSettings(),
    update=update,
)
