"""Split a prize pool."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

import polars as pl

from podium import settings as named
from podium.api.results import READ_OPTIONS, rate, take
from podium.errors import SettingError, quoted
from podium.formats.options import ReadOptions
from podium.formats.read import Source, read_results_or_ratings
from podium.history.history import History
from podium.history.start import RatingList
from podium.prizes.monaco import MonacoSettings
from podium.prizes.money import Pool
from podium.prizes.payout import Payout, split_pool
from podium.ratings.ratings import Ratings
from podium.store.location import is_league


def payout(source: Source, pool: int | float | str | Decimal, **options: Any) -> pl.DataFrame:
    """Split a prize pool: a frame of player, rating and amount. `split` also states the rest."""
    return split(source, pool, **options).table


def split(
    source: Source,
    pool: int | float | str | Decimal,
    *,
    hand_out_rest: bool = False,
    model: str | None = None,
    start: Source = None,
    **settings: Any,
) -> Payout:
    """Split a pool by the monaco rule: the amounts, and what rounding down leaves unallocated.

    `source` is a Ratings, a table of `player` and `rating`, a league, or results. A league is rated with
    its own model and results with `sme`, unless `model` says otherwise. Further keywords are the rule's
    settings, `window` and `exponent`, and those of `podium.rate`.
    """
    money = Pool.parse(pool)
    rule = named.changed(MonacoSettings(), take(settings, MonacoSettings._fields), "The rule monaco")
    if is_league(source):
        source, model, start, settings = rate(source, model, start, **settings), None, None, {}
    if not isinstance(source, Ratings | History):
        source = read_results_or_ratings(source, ReadOptions(**take(settings, READ_OPTIONS)))
    if isinstance(source, History):
        source = rate(source, model or "sme", start, **settings)
    elif unused := [*settings, *(["model"] if model else []), *([] if start is None else ["start"])]:
        raise SettingError(
            f"{quoted(unused[0])} has no use here, as the ratings are given.",
            "Leave it out. The rule's settings are window and exponent.",
        )
    if isinstance(source, RatingList):
        return split_pool(source.with_ratings(), money, rule, hand_out_rest=hand_out_rest)
    result = split_pool(source.leaderboard, money, rule, hand_out_rest=hand_out_rest)
    return replace(result, remarks=tuple(source.remarks))
