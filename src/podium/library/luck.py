"""Show how much of a ranking and its prizes is luck."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from podium.contests.luck import Luck, assess
from podium.formats.read import Source
from podium.history.start import RatingList
from podium.library.prizes import rated, take_prizes


def luck(
    source: Source,
    pool: int | float | str | Decimal = 100,
    *,
    resamples: int | None = None,
    seed: int = 0,
    **options: Any,
) -> Luck:
    """Each player's chance of finishing first and ranges for rank and prize, beside the order-free result.

    `source` is results, a league or a Ratings. Further keywords are those of `podium.split`.
    Without `resamples` there are 1,000, or fewer where that would take minutes.
    """
    prizes = take_prizes(pool, options)
    ratings = rated(source, options)
    if isinstance(ratings, RatingList):
        raise ratings.origin.error(None, "Ratings alone do not show luck.", "Give the results.")
    entrants = ratings.roster.column.to_frame().with_row_index("number")
    return replace(assess(ratings.replay, entrants, prizes, resamples, seed), remarks=tuple(ratings.remarks))
