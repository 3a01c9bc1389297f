"""Tom Kerrigan's Simple Multiplayer Elo: beat the side just below you, lose to the one just above.

Ties are our extension: the mean over all orders of the tied sides.
"""

from typing import Annotated, NamedTuple

from podium.compiled import formula
from podium.history.arrays import end_of_tie, sides_of
from podium.ratings.model import Model
from podium.ratings.run import SCRATCH, Run, add_to_side, elo_expectation, mean_rating
from podium.settings import About


class SmeSettings(NamedTuple):
    initial: Annotated[float, About("A new player's rating")] = 1500.0
    k: Annotated[float, About("The most that one neighbour can move a rating", 0, 10_000, tunable=True)] = (
        32.0
    )


@formula
def update(run: Run, match: int) -> None:
    first, count = sides_of(run.arrays, match)
    rating, surprise = run.work[SCRATCH], run.work[SCRATCH + 1]
    for side in range(count):
        rating[side], surprise[side] = mean_rating(run, first + side), 0.0
    start, end = 0, end_of_tie(run.arrays, first, count, 0)
    while start < count:
        next_end = end_of_tie(run.arrays, first, count, end) if end < count else count
        for upper in range(start, end):
            for lower in range(upper + 1, next_end):
                expected = elo_expectation(rating[upper], rating[lower])
                if lower < end:
                    gain = (0.5 - expected) * 2 / (end - start)
                else:
                    gain = (1 - expected) / ((end - start) * (next_end - end))
                surprise[upper] += gain
                surprise[lower] -= gain
            add_to_side(run, first + upper, run.settings.k * surprise[upper])
        start, end = end, next_end


MODEL = Model(
    name="sme",
    purpose="Tom Kerrigan's Simple Multiplayer Elo, for races. The monaco prize rule prescribes it.",
    settings=SmeSettings(),
    update=update,
)
