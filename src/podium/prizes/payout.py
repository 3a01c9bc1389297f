"""Split a pool among rated entrants."""

import itertools
import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import polars as pl

from podium.errors import InputError
from podium.prizes import monaco
from podium.prizes.money import Pool

RATING_DECIMALS = 3


@dataclass(frozen=True)
class Payout:
    table: pl.DataFrame  # player, rating, amount; best first
    unallocated: int | Decimal
    remarks: tuple[str, ...] = ()  # on how the results were read and rated


def split_pool(
    entrants: pl.DataFrame, pool: Pool, settings: monaco.MonacoSettings, *, hand_out_rest: bool = False
) -> Payout:
    """Pay on the ratings as they are printed, so that anyone can recompute the amounts."""
    if entrants.is_empty():
        raise InputError("There is nobody to pay.", "Give at least one player with a rating.")
    entrants = entrants.sort("rating", descending=True, maintain_order=True)
    printed = [f"{rating:.{RATING_DECIMALS}f}" for rating in entrants["rating"]]
    weights = monaco.weights([Fraction(rating) for rating in printed], settings)
    total = sum(weights)
    exact = [pool.units * weight / total for weight in weights]
    units = [math.floor(share) for share in exact]
    if hand_out_rest:
        _hand_out(exact, units, pool.units - sum(units))
    rating = pl.Series("rating", [float(text) for text in printed])
    table = pl.DataFrame([entrants["player"], rating, pool.column("amount", units)])
    return Payout(table, pool.amount(pool.units - sum(units)))


def _hand_out(exact: list[Fraction], units: list[int], rest: int) -> None:
    """One more unit each, by largest remainder. Equal shares get theirs together or not at all."""
    owed = sorted((at for at, share in enumerate(exact) if share % 1), key=lambda at: -(exact[at] % 1))
    for _, equals in itertools.groupby(owed, key=lambda at: exact[at]):
        group = list(equals)
        # A group that was passed over must not be overtaken by a smaller share.
        above = units[group[0] - 1] if group[0] else math.inf
        if len(group) <= rest and units[group[0]] < above:
            rest -= len(group)
            for at in group:
                units[at] += 1
