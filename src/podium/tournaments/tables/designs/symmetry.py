"""Search for a few base rounds that a group of permutations turns into a whole design.

The players are some copies of a ring, and a few who stay put. Adding each element of the ring to a base
round gives that many rounds. Nobody then meets twice if the base rounds use each orbit of pairs once.
Asking also that a twist (multiply, and go to the next copy) leaves each base round as it is shrinks the
search a great deal more.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice, product

import numpy as np

from podium.compiled import Flags, kernel
from podium.tournaments.tables.designs.rings import Ring, fields, integers
from podium.tournaments.tables.seating import Numbers

_MOST_PLAYERS = 130  # beyond this the search no longer succeeds where tabu search fails
_STEPS = 300_000  # of one attempt
_TWIST_ORDERS = (2, 3, 5, 7)


@dataclass(frozen=True)
class _Symmetry:
    shifts: Numbers  # permutations of the players, one for each round that a base round gives
    twists: Numbers  # the powers of a permutation of prime order, or just the identity
    bases: int

    @cached_property
    def pair_orbits(self) -> tuple[Numbers, Numbers]:
        """For each two players, a number for their orbit, and how many pairs it holds."""
        players = self.shifts.shape[1]
        images = self.shifts[:, self.twists].reshape(-1, players)
        orbit = (images[:, :, None] * players + images[:, None, :]).min(axis=0)
        orbit = np.minimum(orbit, orbit.T)
        return orbit, np.bincount(orbit.ravel())[orbit] // 2


def developed(
    players: int, size: int, rounds: int, attempts: int, random: np.random.Generator
) -> Numbers | None:
    """A design of at least `rounds` rounds, if one turns up."""
    if players > _MOST_PLAYERS:
        return None
    symmetries = sorted(_symmetries(players, size, rounds), key=lambda found: found.bases / len(found.twists))
    for symmetry in islice(cycle(symmetries), attempts):
        if (bases := _base_rounds(symmetry, size, random)) is not None:
            return symmetry.shifts[:, bases].reshape(-1, players // size, size)
    return None


def _symmetries(players: int, size: int, rounds: int) -> Iterator[_Symmetry]:
    most = (players - 1) // (size - 1)
    for order, still in product(range(3, most + 1), range(size)):
        copies, left_over = divmod(players - still, order)
        bases = -(-rounds // order)
        if left_over or bases * order > most or (still and bases * (size - 1) > copies):
            continue
        # Without a square factor the two rings are the same.
        square_free = all(order % factor**2 for factor in range(2, order))
        for ring in [integers(order)] if square_free else [fields(order), integers(order)]:
            moved = np.hstack([ring.plus + copy * order for copy in range(copies)])
            shifts = np.hstack([moved, np.tile(np.arange(players - still, players), (order, 1))])
            yield _Symmetry(shifts, np.arange(players)[None], bases)
            for twists in _twists(ring, copies, still):
                if _tables_can_follow(twists, size):
                    yield _Symmetry(shifts, twists, bases)


def _twists(ring: Ring, copies: int, still: int) -> Iterator[Numbers]:
    order = len(ring.plus)
    for period in _TWIST_ORDERS:
        multipliers = [
            row for row in ring.times if np.array_equal(_powers(row, period + 1)[-1], range(order))
        ]
        for multiplier, turned in product(multipliers, {0, still}):
            moved = (_rotation(copies, period)[:, None] * order + multiplier).ravel()
            outside = np.r_[_rotation(turned, period), turned:still] + len(moved)
            yield _powers(np.r_[moved, outside], period)


def _rotation(count: int, period: int) -> Numbers:
    """The permutation with as many cycles of length `period` as fit."""
    whole = count - count % period
    return np.append(np.roll(np.arange(whole).reshape(-1, period), 1, axis=1), np.arange(whole, count))


def _powers(permutation: Numbers, count: int) -> Numbers:
    powers = [np.arange(len(permutation))]
    while len(powers) < count:
        powers.append(permutation[powers[-1]])
    return np.array(powers)


def _tables_can_follow(twists: Numbers, size: int) -> bool:
    """Whether the players that a twist leaves in place can fill up the tables that it leaves in place."""
    period, players = len(twists), len(twists[0])
    unmoved = int((twists[0] == twists[1]).sum())
    steady = _steady_tables(twists, size)
    return size % period <= 1 and unmoved == steady * (size % period) and steady <= players // size


def _steady_tables(twists: Numbers, size: int) -> int:
    """How many tables of a base round the twist maps to themselves. The others go round in full cycles."""
    period, players = twists.shape
    if size % period:
        return int((twists[0] == twists[1]).sum())
    return int(players // size % period)


def _base_rounds(symmetry: _Symmetry, size: int, random: np.random.Generator) -> Numbers | None:
    """One attempt: draw the steady tables by lot, and search for one table from each cycle of the others."""
    twists, bases = symmetry.twists, symmetry.bases
    period, players = twists.shape
    orbit, orbit_size = symmetry.pair_orbits
    cell = twists.min(axis=0)  # players whom the twist maps to each other
    steady = _draw_steady_tables(symmetry, size, random)
    a, b = (steady[..., seats].ravel() for seats in np.triu_indices(size, 1))
    uses = np.bincount(orbit[a, b], minlength=orbit.size)
    if (uses[orbit[a, b]] * len(symmetry.shifts) > orbit_size[a, b]).any():
        return None
    used = uses > 0
    used[orbit[orbit_size < len(symmetry.shifts) * period]] = True  # any use of a short orbit is a repeat
    seated = np.zeros((bases, players), bool)
    np.put_along_axis(seated, cell[steady].reshape(bases, -1), True, axis=1)

    # Those who stay put are the hardest to seat, so they go first.
    stays = symmetry.shifts[1] == symmetry.shifts[0]
    order = np.lexsort((random.random(players), random.permutation(players)[cell], ~stays))
    chosen = np.zeros((bases, (players - steady[0].size) // period), np.int64)
    if not _backtrack(chosen.ravel(), size, orbit[np.ix_(order, order)], cell[order], used, seated, _STEPS):
        return None
    cycles = twists[:, order[chosen]].transpose(1, 0, 2).reshape(bases, -1, size)
    return np.hstack([steady, cycles])


def _draw_steady_tables(symmetry: _Symmetry, size: int, random: np.random.Generator) -> Numbers:
    """By base round, table and seat: whole cycles of the twist, and an unmoved player if a seat is left."""
    twists = symmetry.twists
    period, count = len(twists), _steady_tables(twists, size)
    steady = np.zeros((symmetry.bases, count, size), np.int64)
    for tables in steady if count else ():
        unmoved = twists[0] == twists[1]
        leaders = np.flatnonzero((twists[0] == twists.min(axis=0)) & ~unmoved)
        cycles = twists.T[random.permutation(leaders)[: count * (size // period)]]
        tables[:] = np.hstack([cycles.reshape(count, -1), np.flatnonzero(unmoved).reshape(count, -1)])
    return steady


@kernel
def _backtrack(
    chosen: Numbers, size: int, orbit: Numbers, cell: Numbers, used: Flags, seated: Flags, steps: int
) -> bool:
    """Fill `chosen` with tables that use each cell once a base round, and no orbit of pairs twice."""
    bases, players = seated.shape
    depth, player = 0, 0
    while depth < len(chosen):
        steps -= 1
        base, first = depth // (len(chosen) // bases), depth - depth % size
        while player < players and seated[base, cell[player]]:
            player += 1
        marked = first
        if player < players:
            while marked < depth and not used[orbit[player, chosen[marked]]]:
                used[orbit[player, chosen[marked]]] = True
                marked += 1
            if marked == depth:
                chosen[depth], seated[base, cell[player]] = player, True
                depth += 1
                player = player + 1 if depth % size else 0
                continue
        elif depth == 0 or steps < 0:
            return False
        else:
            depth -= 1
            player, first, marked = chosen[depth], depth - depth % size, depth
            seated[depth // (len(chosen) // bases), cell[player]] = False
        for earlier in range(first, marked):
            used[orbit[player, chosen[earlier]]] = False
        # The first free player must sit somewhere, so a table's first seat has no alternative.
        player = player + 1 if depth % size else players
    return True
