"""Order the players of each table so that everyone has each seat equally often."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from podium.tournaments.tables.seating import Numbers


def balance_seats(rounds: Sequence[Sequence[list[int]]], before: Numbers) -> None:
    """Reorder the tables in place, given each player's earlier count of each seat.

    This is an equitable edge colouring of players against tables. With full tables and no earlier rounds
    it is exact: no player has one seat twice more than another.
    """
    counts, size = before.copy(), before.shape[1]
    # Going by laps of `size` rounds keeps seats even along the way, and not only at the end.
    for first in range(0, len(rounds), size):
        lap = [table for tables in rounds[first : first + size] for table in tables]
        for table in lap:
            counts[table, range(len(table))] += 1
        _even_out(lap, counts)
    _even_out([table for tables in rounds for table in tables], counts)


def _even_out(tables: list[list[int]], counts: Numbers) -> None:
    seats = range(counts.shape[1])
    while sum(_trade(tables, counts, one, other) for one, other in combinations(seats, 2)):
        pass


def _trade(tables: list[list[int]], counts: Numbers, one: int, other: int) -> int:
    """Pass seat `one` along chains of tables, from those with too much of it to those with too little.

    Each player inside a chain gives it up for `other` at one table and gets it at the next. Returns the
    number of chains, each of which lowers the sum of squared counts.
    """
    surplus = counts[:, one] - counts[:, other]
    givers = np.flatnonzero(surplus > surplus.min() + 2)
    if not len(givers):
        return 0
    holds = defaultdict(list)
    for table in tables:
        if len(table) > other:
            holds[table[one]].append(table)
    chains, stuck, left = 0, set[int](), surplus.tolist()
    for giver in givers[np.argsort(-surplus[givers], kind="stable")].tolist():
        if giver in stuck:
            continue
        reached_by: dict[int, list[int]] = {giver: []}
        queue = [giver]
        for taker in queue:
            if left[taker] < left[giver] - 2:
                break
            for table in holds[taker]:
                if table[other] not in reached_by and table[other] not in stuck:
                    reached_by[table[other]] = table
                    queue.append(table[other])
        else:
            stuck.update(queue)  # no later giver, who has no more to give, can do better here
            continue
        for player, change in (giver, -1), (taker, 1):
            left[player] += 2 * change
            counts[player, one] += change
            counts[player, other] -= change
        while table := reached_by[taker]:
            taker = table[one]
            holds[taker].remove(table)
            table[one], table[other] = table[other], taker
            holds[table[one]].append(table)
        chains += 1
    return chains
