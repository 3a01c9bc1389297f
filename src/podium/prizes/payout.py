"""Split a pool among rated or ranked entrants."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import polars as pl

from podium.errors import InputError, SettingError
from podium.prizes.money import Pool
from podium.prizes.rule import POINT, Rule, merit

_MOST_NAMED = 10


@dataclass(frozen=True)
class Payout:
    """What `podium.split` gives: a `table` of amounts, and what is `unallocated`."""

    table: pl.DataFrame  # player, rating or rank, amount; best first
    unallocated: int | Decimal
    remarks: tuple[str, ...] = ()  # on how the results were read and rated

    @property
    def rest_as_text(self) -> str:
        """What is unallocated, never with an exponent."""
        return f"{Decimal(self.unallocated):f}"


@dataclass(frozen=True)
class Prizes:
    """A pool, and how it is split."""

    pool: Pool
    rule: Rule
    hand_out_rest: bool = False

    def by_rating(self, entrants: pl.DataFrame) -> Payout:
        entrants = entrants.sort("rating", descending=True, maintain_order=True)
        merits = [merit(rating) for rating in entrants["rating"]]
        rating = pl.Series("rating", [thousandths / POINT for thousandths in merits], pl.Float64)
        return self._payout(entrants.select("player", rating), merits)

    def by_board(self, board: pl.DataFrame) -> Payout:
        """Provisional, inactive and retired players have a rating, but no place."""
        if self.rule.by_place:
            return replace(self.by_rating(board.drop_nulls("rank")), remarks=_left_out(board))
        result, unranked = self.by_rating(board), board.filter(pl.col("rank").is_null())["player"]
        paid = result.table.filter(pl.col("amount") > 0, pl.col("player").is_in(unranked.implode()))
        said = "Paid by rating, although the board does not rank them"
        return replace(result, remarks=_naming(said, paid["player"]))

    def by_rank(self, standings: pl.DataFrame) -> Payout:
        if not self.rule.by_place:
            cause = f"The rule {self.rule.name} pays by rating, and standings go by place."
            raise SettingError(cause, "Choose the rule shares or winner.")
        ranked = standings.drop_nulls("rank").sort("rank", maintain_order=True).select("player", "rank")
        return replace(self._payout(ranked, [-rank for rank in ranked["rank"]]), remarks=_left_out(standings))

    def units(self, merits: Sequence[int]) -> list[int]:
        """Each one's amount, in the pool's smallest unit."""
        weights, total = self.rule.weigh(merits, self.rule.settings)
        owed = [self.pool.units * weight for weight in weights]  # in parts of a unit, `total` to the unit
        units = [parts // total for parts in owed]
        if self.hand_out_rest:
            _hand_out(owed, total, units)
        return units + [0] * (len(merits) - len(units))

    def _payout(self, entrants: pl.DataFrame, merits: list[int]) -> Payout:
        if not merits:
            raise InputError("There is nobody to pay.", "Record some matches, or give players with ratings.")
        units = self.units(merits)
        table = entrants.with_columns(self.pool.column("amount", units))
        return Payout(table, self.pool.amount(self.pool.units - sum(units)))


def some_of(items: Sequence[object]) -> str:
    more = f" and {len(items) - _MOST_NAMED:,} more" if len(items) > _MOST_NAMED else ""
    return ", ".join(map(str, items[:_MOST_NAMED])) + more


def _left_out(table: pl.DataFrame) -> tuple[str, ...]:
    return _naming("Left out, as they have no rank", table.filter(pl.col("rank").is_null())["player"])


def _naming(said: str, players: pl.Series) -> tuple[str, ...]:
    return (f"{said}: {some_of(players.to_list())}.",) if len(players) else ()


def _hand_out(owed: list[int], total: int, units: list[int]) -> None:
    """One more unit each, by largest remainder. Equal shares get theirs together or not at all."""
    rest = sum(owed) // total - sum(units)
    short = sorted((at for at, parts in enumerate(owed) if parts % total), key=lambda at: -(owed[at] % total))
    for _, equals in itertools.groupby(short, key=lambda at: owed[at]):
        group = list(equals)
        # A group that was passed over must not be overtaken by a smaller share.
        above = units[group[0] - 1] if group[0] else math.inf
        if len(group) <= rest and units[group[0]] < above:
            rest -= len(group)
            for at in group:
                units[at] += 1
