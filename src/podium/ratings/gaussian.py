"""Normal skills that add up in a team, on the scale that openskill and trueskill use."""

import math
from typing import Any

from podium.compiled import formula
from podium.history.arrays import rows_of_side, sides_of
from podium.ratings.run import STRENGTH, VARIANCE, Run, player_at
from podium.ratings.state import fill_unknown
from podium.settings import About

MU = About("A new player's rating (mu)")
SIGMA = About("A new player's deviation (sigma)", 1e-6, tunable=True)
BETA = About("The deviation of one performance: how much is luck", 1e-6, tunable=True)
TAU = About("The deviation added before each game: how fast skill drifts", 0, tunable=True)


def begin(players: Any, league: Any, settings: Any) -> None:
    fill_unknown(players["deviation"], settings.deviation)


@formula
def age(run: Run, match: int, row: int) -> None:
    player = player_at(run, row)
    player.deviation = math.sqrt(player.deviation**2 + run.settings.tau**2)


@formula
def team_skill(run: Run, side: int) -> tuple[float, float, int]:
    """The mean and variance of a side's skill, and its number of players."""
    mean = variance = 0.0
    rows = rows_of_side(run.arrays, side)
    for row in rows:
        mean += player_at(run, row).rating
        variance += player_at(run, row).deviation ** 2
    return mean, variance, len(rows)


@formula
def compare(run: Run, match: int) -> None:
    first, count = sides_of(run.arrays, match)
    for position in range(count):
        mean, variance, size = team_skill(run, first + position)
        run.work[STRENGTH, position] = mean
        run.work[VARIANCE, position] = variance + size * run.settings.beta**2


@formula
def revise_side(run: Run, side: int, shift: float, shrink: float, least_kept: float) -> None:
    """Share out what was learnt about a side: the less certain a member, the more they move."""
    for row in rows_of_side(run.arrays, side):
        player = player_at(run, row)
        variance = player.deviation**2
        player.rating += variance * shift
        player.deviation *= math.sqrt(max(1 - variance * shrink, least_kept))
