"""Tabu search over rounds of tables. A move swaps two players within one round."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from podium.compiled import formula, kernel, writable
from podium.tournaments.tables.seating import BYE, FULL, SHORT, Layout, Numbers

_SAMPLE = 24  # badly placed players whose swaps are compared for one move
_REACH = 160  # the most swaps tried for one player
_TENURE = 8  # a player who has moved stays put for up to this many moves
_MODULUS = 2**31 - 1  # of a Lehmer generator, which gives the same numbers on every machine


@dataclass(frozen=True)
class Problem:
    """What seatings cost. Each use raises a price by its step, which makes the total convex."""

    layout: Layout
    rounds: int
    meeting: Numbers  # by player and player: the price of their next meeting
    spending: Numbers  # by kind of table and player: the price of their next round there
    steps: Numbers  # by kind of table for `spending`, except that FULL holds the step for `meeting`

    @cached_property
    def ideal(self) -> tuple[int, Numbers]:
        """The cost if only the lowest prices were paid, and the highest of those, laid out like `steps`."""
        sizes, kinds = self.layout.sizes, self.layout.kinds
        pairs = self.meeting[~np.tri(len(self.meeting), dtype=bool)]
        totals, levels = zip(
            _cheapest(pairs, self.steps[FULL], (sizes * (sizes - 1) // 2)[kinds != BYE].sum(), self.rounds),
            *(
                _cheapest(self.spending[kind], self.steps[kind], sizes[kinds == kind].sum(), self.rounds)
                for kind in (SHORT, BYE)
            ),
            strict=True,
        )
        return sum(totals), np.array(levels)

    def improve(self, start: Numbers, work: int, random: np.random.Generator) -> tuple[int, Numbers]:
        """The best rounds found from `start`, and their cost above the ideal. `work` counts prices read."""
        rows, best = np.array(start, np.int64, order="C"), np.array(start, np.int64, order="C")
        table_at = np.repeat(np.arange(len(self.layout.kinds)), self.layout.sizes)
        tables = self.layout.edges, self.layout.kinds, table_at
        prices = self.meeting.copy(), self.spending.copy(), writable(self.steps, np.int64)
        seed = int(random.integers(1, _MODULUS))
        return _search(rows, best, np.zeros_like(rows), tables, prices, *self.ideal, work, seed), best


def dice(seed: int) -> np.random.Generator:
    """Random numbers from any whole seed, a negative one too."""
    return np.random.default_rng(seed % 2**64)


def _cheapest(prices: Numbers, step: int, each_round: int, rounds: int) -> tuple[int, int]:
    """The sum and the highest of the lowest prices, where each can be paid once a round."""
    values, counts = np.unique(prices, return_counts=True)
    offers = (values[:, None] + step * np.arange(rounds)).ravel()
    order = offers.argsort()
    taken = np.diff(np.minimum(np.repeat(counts, rounds)[order].cumsum(), each_round * rounds), prepend=0)
    return int(offers[order] @ taken), int(offers[order][taken > 0].max(initial=0))


_Arrays = tuple[Numbers, Numbers, Numbers]


@formula
def _charge(row: Numbers, slot: int, end: int, sign: int, tables: _Arrays, prices: _Arrays) -> int:
    """Seat a player (sign 1) or lift them (-1) beside those before `end`. Returns the change in cost."""
    edges, kinds, table_at = tables
    meeting, spending, steps = prices
    player, kind, change = row[slot], kinds[table_at[slot]], 0
    if kind != FULL:
        change += sign * spending[kind, player] + (steps[kind] if sign < 0 else 0)
        spending[kind, player] += sign * steps[kind]
    if kind != BYE:
        for beside in range(edges[table_at[slot]], min(end, edges[table_at[slot] + 1])):
            if beside != slot:
                other = row[beside]
                change += sign * meeting[player, other] + (steps[FULL] if sign < 0 else 0)
                meeting[player, other] += sign * steps[FULL]
                meeting[other, player] += sign * steps[FULL]
    return change


@formula
def _replacing(row: Numbers, slot: int, newcomer: int, tables: _Arrays, prices: _Arrays) -> int:
    """The change in cost at one table if a slot went to a player from another."""
    edges, kinds, table_at = tables
    meeting, _, steps = prices
    leaver, table, change = row[slot], table_at[slot], 0
    if kinds[table] != BYE:
        for beside in range(edges[table], edges[table + 1]):
            if beside != slot:
                change += meeting[newcomer, row[beside]] - meeting[leaver, row[beside]] + steps[FULL]
    return change


@formula
def _overpays(row: Numbers, slot: int, levels: Numbers, tables: _Arrays, prices: _Arrays) -> bool:
    """Whether a player pays a price here that an ideal seating would not."""
    edges, kinds, table_at = tables
    meeting, spending, steps = prices
    player, table = row[slot], table_at[slot]
    kind = kinds[table]
    if kind != FULL and spending[kind, player] - steps[kind] > levels[kind]:
        return True
    if kind != BYE:
        for beside in range(edges[table], edges[table + 1]):
            if beside != slot and meeting[player, row[beside]] - steps[FULL] > levels[FULL]:
                return True
    return False


@formula
def _swapping(row: Numbers, one: int, other: int, tables: _Arrays, prices: _Arrays) -> int:
    """The change in cost if the players in two slots at different tables swapped."""
    _, kinds, table_at = tables
    _, spending, steps = prices
    change = _replacing(row, one, row[other], tables, prices) + _replacing(
        row, other, row[one], tables, prices
    )
    here, there = kinds[table_at[one]], kinds[table_at[other]]
    if here != there:
        if here != FULL:
            change += spending[here, row[other]] - spending[here, row[one]] + steps[here]
        if there != FULL:
            change += spending[there, row[one]] - spending[there, row[other]] + steps[there]
    return change


@kernel
def _search(
    rows: Numbers,
    best: Numbers,
    still_until: Numbers,
    tables: _Arrays,
    prices: _Arrays,
    ideal: int,
    levels: Numbers,
    work: int,
    dice: int,
) -> int:
    rounds, players = rows.shape
    edges, _, table_at = tables
    size, reach = edges[1], min(players, _REACH)
    cost = -ideal
    for number in range(rounds):
        for slot in range(players):
            cost += _charge(rows[number], slot, slot, 1, tables, prices)
    lowest, saved, move, cursor = cost, True, 0, 0
    while True:
        move += 1
        gain, ties, sampled, chosen = 0, 0, 0, (0, 0, 0)
        # If nobody overpays, a low price has gone unused, and the second lap tries anyone.
        for looked in range(2 * rows.size if lowest > 0 and work > 0 else 0):
            if sampled == _SAMPLE or (ties and (gain > 0 or looked == rows.size)):
                break
            cursor = (cursor + 1) % rows.size
            number, one = divmod(cursor, players)
            row = rows[number]
            work -= size
            if looked < rows.size and not _overpays(row, one, levels, tables, prices):
                continue
            sampled += 1
            work -= 2 * size * reach
            dice = dice * 48271 % _MODULUS
            # In a large field, look by turns nearby, where scores are alike, and anywhere.
            first = max(0, min(one - reach // 2 if dice % 2 else dice // 2 % players, players - reach))
            for other in range(first, first + reach):
                if table_at[other] == table_at[one]:
                    continue
                saving = -_swapping(row, one, other, tables, prices)
                if ties and saving < gain:
                    continue
                barred = max(still_until[number, row[one]], still_until[number, row[other]]) > move
                if barred and cost - saving >= lowest:
                    continue
                ties = ties + 1 if saving == gain else 1
                gain, dice = saving, dice * 48271 % _MODULUS
                if dice % ties == 0:
                    chosen = number, one, other
        if not saved and gain <= 0:  # copying waits for the end of a descent
            saved = True
            for slot in range(rows.size):
                best.flat[slot] = rows.flat[slot]
        if not sampled:
            return lowest
        if ties:
            number, one, other = chosen
            row = rows[number]
            for sign in (-1, 1):
                for slot in (one, other):
                    cost += _charge(row, slot, players, sign, tables, prices)
                    dice = dice * 48271 % _MODULUS
                    still_until[number, row[slot]] = move + 2 + dice % _TENURE
                if sign < 0:
                    row[one], row[other] = row[other], row[one]
            if cost < lowest:
                lowest, saved = cost, False
