"""The compiled pass that turns each match's rows into sides in finishing order."""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from podium.compiled import Floats, Ints, formula, frozen, index, kernel
from podium.history.arrays import Arrays
from podium.history.sides import (
    NOTHING,
    Rows,
    Work,
    basis_of,
    first_row_of,
    form_sides,
    shared_value,
    side_key,
    sort,
)

__all__ = ["Rows"]  # besides what is defined here

# What can be wrong with a row
FINE, TWICE, BLANK, TEAM_DIFFERS, NO_RESULT = range(5)
_MATCHES_FOR_TWO_THREADS = 20_000


class Grouping(NamedTuple):
    """Where each match's rows are, in playing order: `row[start:stop]`, or without `row` that range."""

    start: Ints
    stop: Ints
    row: Ints

    def rows_of(self, chosen: np.ndarray | slice) -> tuple[Ints, Ints]:
        """The rows of some matches, one match after another, and where each match ends among them."""
        start, stop = self.start[chosen], self.stop[chosen]
        ends = np.cumsum(stop - start, dtype=np.int32)
        at = np.repeat(stop - ends, stop - start) + np.arange(ends[-1], dtype=np.int32)
        return self.row[at] if len(self.row) else at, ends


class Assembled(NamedTuple):
    arrays: Arrays
    source_row: Ints  # the table's row for each row of `arrays`
    fault: int
    faulty_row: int


def assemble(rows: Rows, grouping: Grouping, day: Floats, rated: np.ndarray, largest: int) -> Assembled:
    """Order every match, stopping at the first row that is at fault."""
    if len(grouping.row):
        return _assemble_scattered(rows, grouping, day, rated, largest)
    count, matches = len(rows.spelling), len(grouping.start)
    arrays = Arrays(
        first_side=np.zeros(matches + 1, np.int32),
        day=day,
        rated=rated,
        first_row=np.zeros(count + 1, np.int32),
        place=np.empty(count, np.int32),
        score=np.empty(len(rows.score)),
        seat=np.empty(len(rows.seat), np.int32),
        player=np.empty(count, np.int32),
    )
    source_row = np.empty(count, np.int32)

    def part(start: int, stop: int) -> tuple[int, int]:
        scratch = np.empty((6, largest + 1), np.uint32)  # unsigned, for the reason that `index` gives
        last_match = np.full(len(rows.player_of_spelling), -1, np.int32)
        work = Work._make([*scratch, np.empty(largest), last_match])
        return _assemble(rows, grouping, arrays, source_row, work, start, stop)

    if len(rows.team) or matches < _MATCHES_FOR_TWO_THREADS:
        fault, row = part(0, matches)
    else:  # each row is a side, so it is known where the second half goes
        half = matches // 2
        before = (grouping.stop[:half] - grouping.start[:half]).sum()
        arrays.first_side[half] = arrays.first_row[before] = before
        with ThreadPoolExecutor(1) as thread:
            second = thread.submit(part, half, matches)
            first = part(0, half)
        fault, row = second.result() if first[0] == FINE else first
    sides = arrays.first_side[-1]
    arrays = arrays._replace(
        first_row=arrays.first_row[: sides + 1],
        place=arrays.place[:sides],
        score=arrays.score[:sides],
        seat=arrays.seat[:sides],
    )
    return Assembled(arrays, source_row, fault, row)


def _assemble_scattered(
    rows: Rows, grouping: Grouping, day: Floats, rated: np.ndarray, largest: int
) -> Assembled:
    """Fetching the rows a column at a time is several times as fast as a match at a time."""
    row, ends = grouping.rows_of(slice(None))
    columns = {
        name: cells for name, cells in rows._asdict().items() if name != "player_of_spelling" and len(cells)
    }
    gathered = {name: cells.take(row) for name, cells in columns.items()}
    for name, cells in gathered.items():
        cells.flags.writeable = columns[name].flags.writeable  # or it would be compiled again
    together = Grouping(*(frozen(part, np.int32) for part in (np.append(0, ends[:-1]), ends, np.empty(0))))
    done = assemble(rows._replace(**gathered), together, day, rated, largest)
    source_row = row.take(done.source_row) if done.fault == FINE else row
    return done._replace(source_row=source_row, faulty_row=int(row[done.faulty_row]))


@kernel
def _assemble(
    rows: Rows, grouping: Grouping, out: Arrays, source_row: Ints, work: Work, start: int, stop: int
) -> tuple[int, int]:
    for match in range(index(start), index(stop)):
        size = grouping.stop[match] - grouping.start[match]
        # With the commonest shape spelled out, the compiler makes a copy for it that has no loops.
        if size == 2 and not len(rows.team):
            fault, row = _assemble_match(rows, grouping, out, source_row, work, match, 2)
        else:
            fault, row = _assemble_match(rows, grouping, out, source_row, work, match, size)
        if fault != FINE:
            return fault, row
    return FINE, 0


@formula
def _assemble_match(
    rows: Rows, grouping: Grouping, out: Arrays, source_row: Ints, work: Work, match: int, size: int
) -> tuple[int, int]:
    for position in range(size):
        row = index(grouping.start[match] + position)
        player = index(rows.player_of_spelling[index(rows.spelling[row])])
        if work.last_match[player] == match:
            return TWICE, row
        work.last_match[player] = match
        work.row[position], work.player[position] = row, player
    sides = form_sides(rows, work, size)
    basis = basis_of(rows, work, size)
    for side in range(sides):
        key, differs = side_key(rows, work, side, basis)
        if differs:
            return TEAM_DIFFERS, first_row_of(rows, work, side)
        if math.isnan(key) and sides > 1:
            fault = NO_RESULT if basis == NOTHING else BLANK
            return fault, first_row_of(rows, work, side)
        work.key[side] = key
    sort(work.side_order, sides, work.key, work.side_player)
    _write_match(rows, work, sides, out, source_row, match)
    return FINE, 0


@formula
def _write_match(rows: Rows, work: Work, sides: int, out: Arrays, source_row: Ints, match: int) -> None:
    first = index(out.first_side[match])
    out.first_side[match + 1] = first + sides
    out.rated[match] &= sides > 1
    written = index(out.first_row[first])
    for position in range(sides):
        side, at = index(work.side_order[position]), index(first + position)
        tied = position > 0 and work.key[side] == work.key[work.side_order[position - 1]]
        out.place[at] = out.place[at - 1] if tied else position + 1
        if len(rows.score):
            score, differs = shared_value(rows, rows.score, work, side)
            out.score[at] = math.nan if differs else score
        if len(rows.seat):
            seat = shared_value(rows, rows.seat, work, side)[0]
            out.seat[at] = 0 if math.isnan(seat) else int(seat)
        out.player[written], source_row[written] = work.side_player[side], first_row_of(rows, work, side)
        written = index(written + 1)
        if len(rows.team):
            for member in range(work.side_start[side] + 1, work.side_start[side + 1]):
                out.player[written] = work.player[work.members[member]]
                source_row[written] = work.row[work.members[member]]
                written = index(written + 1)
        out.first_row[at + 1] = written
