"""Weng and Lin's Bayesian approximation under the Plackett-Luce model (JMLR 12, 2011, algorithm 4)."""

import math
from typing import Annotated, NamedTuple

from podium.compiled import formula
from podium.history.arrays import sides_of
from podium.ratings import gaussian, luce
from podium.ratings.model import Model
from podium.ratings.run import STRENGTH, VARIANCE, Run
from podium.settings import About


class PlackettLuceSettings(NamedTuple):
    initial: Annotated[float, gaussian.MU] = 25.0
    deviation: Annotated[float, gaussian.SIGMA] = 25 / 3
    beta: Annotated[float, gaussian.BETA] = 25 / 6
    tau: Annotated[float, gaussian.TAU] = 25 / 300
    kappa: Annotated[float, About("The least share of a variance that one game leaves", 1e-12, 1)] = 0.0001


@formula
def update(run: Run, match: int) -> None:
    work = run.work
    first, count = sides_of(run.arrays, match)
    total = count * run.settings.beta**2
    for side in range(count):
        work[STRENGTH, side], work[VARIANCE, side], _ = gaussian.team_skill(run, first + side)
        total += work[VARIANCE, side]
    scale = 1 / math.sqrt(total)
    for side in range(count):
        work[STRENGTH, side] *= scale
    luce.differentiate(run.arrays, match, work)
    for side in range(count):
        shrink = math.sqrt(work[VARIANCE, side]) * scale**3 * work[luce.INFORMATION, side]
        gaussian.revise_side(run, first + side, scale * work[luce.SLOPE, side], shrink, run.settings.kappa)


MODEL = Model(
    name="plackett-luce",
    purpose="Weng and Lin's model, with the same numbers as the openskill package's default.",
    settings=PlackettLuceSettings(),
    begin=gaussian.begin,
    age=gaussian.age,
    compare=gaussian.compare,
    link="normal",
    update=update,
    scratch=luce.ROWS_NEEDED,
    shows=("deviation",),
    decimals=2,
)
