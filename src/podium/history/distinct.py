"""Number the distinct values of a column.

For text this is most of the time that rating takes. Polars' hashing with a table of our own is several
times as fast as its cast to a category.
"""

import secrets
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from podium.compiled import Ints, frozen, index, kernel
from podium.history.text import as_text

_Words: TypeAlias = NDArray[np.uint64]

_CHUNK = 500_000  # rows that are hashed at a time, to bound the memory
# Two values are taken as equal when two 64-bit hashes agree. The seeds are secret, so none can be made to.
_HASHES = [pl.first().hash(secrets.randbits(63)).alias(name) for name in ("one", "other")]


def distinct(column: pl.Series) -> tuple[Ints, list[str]]:
    """A code for each row, by first appearance, and the text of each code. A null reads as empty text."""
    codes, first_rows = coded(column)
    return codes, as_text(column.gather(first_rows)).fill_null("").to_list()


def coded(column: pl.Series) -> tuple[Ints, Ints]:
    """A code for each row, by first appearance, and the first row of each code."""
    codes, first_rows = np.empty((2, len(column)), np.int32)
    table = np.zeros((min(1 << 14, 2 << len(column).bit_length()), 3), np.uint64)
    start = found = 0
    while start < len(column):
        if 2 * found >= len(table):  # enter the known values in a larger table, in order, to keep their codes
            table = np.zeros((8 * len(table), 3), np.uint64)
            _look_up(
                *_hashes(column.gather(first_rows[:found])), table, 0, 0, *np.empty((2, found), np.int32)
            )
        start, found = _look_up(*_hashes(column.slice(start, _CHUNK)), table, start, found, codes, first_rows)
    return codes, first_rows[:found]


def _hashes(values: pl.Series) -> tuple[_Words, _Words]:
    one, other = (frozen(hashed.to_numpy(), np.uint64) for hashed in values.to_frame().select(_HASHES))
    return one, other


@kernel
def _look_up(
    one: _Words, other: _Words, table: _Words, start: int, found: int, codes: Ints, first_rows: Ints
) -> tuple[int, int]:
    """Code the rows from `start` on, until the table is half full. A slot is both hashes, and code + 1."""
    mask = len(table) - 1
    for row in range(len(one)):
        if 2 * found >= len(table):
            return start + row, found
        slot = index(int(one[row] >> 32) & mask)
        while table[slot, 2] and (table[slot, 0] != one[row] or table[slot, 1] != other[row]):
            slot = index((slot + 1) & mask)
        if not table[slot, 2]:
            first_rows[found] = start + row
            found += 1
            table[slot, 0], table[slot, 1], table[slot, 2] = one[row], other[row], found
        codes[index(start + row)] = table[slot, 2] - 1
    return start + len(one), found
