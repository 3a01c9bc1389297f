"""One round's tables: their sizes, who sits where, and what a run of rounds adds up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from podium.errors import LimitError, SettingError
from podium.tournaments.rules import MAX_SEATS

Numbers: TypeAlias = NDArray[np.int64]
Groups: TypeAlias = Iterable[Iterable[int]]

MAX_PLAYERS = 2000

# Where a player can spend a round.
FULL, SHORT, BYE = range(3)


class Seating(NamedTuple):
    """One round: the players of each table in seat order, and those who sit out."""

    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()

    def of(self, players: Sequence[int]) -> "Seating":
        """The same round, with each position in `players` replaced by the player there."""
        *tables, byes = (tuple(players[position] for position in part) for part in (*self.tables, self.byes))
        return Seating(tuple(tables), byes)


def check_count(count: int, what: str, least: int, most: int) -> None:
    if not least <= count <= most:
        error = LimitError if count > most else SettingError
        raise error(f"The number of {what} cannot be {count:,}.", f"Give a number from {least} to {most:,}.")


def table_sizes(players: int, size: int, smallest: int | None = None) -> list[int]:
    """As few tables as seat everyone, as equal as can be, largest first.

    Where that would make one smaller than `smallest`, all are full and the rest have a bye. By default
    two players make a table only where three is the full size.
    """
    check_count(players, "players", 2, MAX_PLAYERS)
    check_count(size, "seats at a table", 2, MAX_SEATS)
    if smallest is None:
        smallest = 3 if min(size, players) > 3 else 2
    check_count(smallest, "seats at the smallest table", 2, min(size, players))
    tables = -(-players // size)
    each, larger = divmod(players, tables)
    if each < smallest:
        return [size] * (players // size)
    return [each + 1] * larger + [each] * (tables - larger)


@dataclass(frozen=True)
class Layout:
    """A round as one row of players: table after table, and then the byes as if they were a table."""

    size: int
    edges: Numbers  # where each table starts, and where the last one ends
    kinds: Numbers  # of each table; the SHORT ones are those smaller than the first

    @classmethod
    def of(cls, players: int, size: int, smallest: int | None) -> "Layout":
        sizes = table_sizes(players, size, smallest)
        kinds = [FULL if seats == sizes[0] else SHORT for seats in sizes]
        if byes := players - sum(sizes):
            sizes, kinds = [*sizes, byes], [*kinds, BYE]
        return cls(sizes[0], np.cumsum([0, *sizes]), np.array(kinds))

    @property
    def sizes(self) -> Numbers:
        return np.diff(self.edges)

    def seating(self, row: Numbers) -> Seating:
        parts = [tuple(part.tolist()) for part in np.split(row, self.edges[1:-1])]
        return Seating(tuple(parts[:-1]), parts[-1]) if self.kinds[-1] == BYE else Seating(tuple(parts))


class Tally:
    """What some rounds add up to. Arrays go by position in `players`, and others are left out."""

    def __init__(self, players: Sequence[int], size: int, rounds: Iterable[Seating]) -> None:
        self.position = {player: position for position, player in enumerate(players)}
        if len(self.position) < len(players):
            raise ValueError("A player is listed twice.")
        self.met = np.zeros((len(players), len(players)), np.int64)
        self.seats = np.zeros((len(players), size), np.int64)
        self.spent = np.zeros((3, len(players)), np.int64)  # rounds as FULL, SHORT and BYE
        for tables, byes in rounds:
            largest = max(map(len, tables), default=0)
            for table in tables:
                here = self.positions(table)
                self.met[here[:, None], here] += 1
                self.spent[FULL if len(table) == largest else SHORT, here] += 1
                for seat, player in enumerate(table[:size]):
                    if player in self.position:
                        self.seats[self.position[player], seat] += 1
            self.spent[BYE, self.positions(byes)] += 1
        np.fill_diagonal(self.met, 0)

    def positions(self, players: Iterable[int]) -> Numbers:
        return np.array([self.position[player] for player in players if player in self.position], np.int64)

    def together(self, groups: Groups) -> Numbers:
        """1 for each two players who share a group."""
        shared = np.zeros_like(self.met)
        for group in groups:
            members = self.positions(group)
            shared[members[:, None], members] = 1
        np.fill_diagonal(shared, 0)
        return shared
