"""The compiled pass that turns each match's rows into sides in finishing order."""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from podium.compiled import Floats, Ints, formula, index, kernel
from podium.history.arrays import Arrays

# What can be wrong with a row
FINE, TWICE, BLANK, TEAM_DIFFERS, NO_RESULT = range(5)
# What a match is ranked by
_NOTHING, _PLACE, _SCORE, _WINNER = range(4)
_MATCHES_FOR_TWO_THREADS = 20_000


class Rows(NamedTuple):
    """A table's rows. An absent column is an empty array, and a blank value is NaN."""

    spelling: Ints
    player_of_spelling: Ints
    team: Ints  # -1 for a player on their own
    place: Floats
    score: Floats  # higher is better
    winner: Floats  # 1 or 0
    seat: Floats


class Grouping(NamedTuple):
    """Where each match's rows are, in playing order: `row[start:stop]`, or without `row` that range."""

    start: Ints
    stop: Ints
    row: Ints


class _Work(NamedTuple):
    row: Ints  # the match's rows, by position
    player: Ints
    members: Ints  # positions, with team mates together
    side_start: Ints  # into `members`
    side_player: Ints
    side_order: Ints
    key: Floats  # lower is better
    last_match: Ints  # by player


class Assembled(NamedTuple):
    arrays: Arrays
    source_row: Ints  # the table's row for each row of `arrays`
    fault: int
    faulty_row: int


def assemble(rows: Rows, grouping: Grouping, day: Floats, rated: np.ndarray, largest: int) -> Assembled:
    """Order every match, stopping at the first row that is at fault."""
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
        work = _Work._make([*scratch, np.empty(largest), last_match])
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


@kernel
def _assemble(
    rows: Rows, grouping: Grouping, out: Arrays, source_row: Ints, work: _Work, start: int, stop: int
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
    rows: Rows, grouping: Grouping, out: Arrays, source_row: Ints, work: _Work, match: int, size: int
) -> tuple[int, int]:
    for position in range(size):
        row = index(grouping.start[match] + position)
        if len(grouping.row):
            row = index(grouping.row[row])
        player = index(rows.player_of_spelling[index(rows.spelling[row])])
        if work.last_match[player] == match:
            return TWICE, row
        work.last_match[player] = match
        work.row[position], work.player[position] = row, player
    sides = _form_sides(rows, work, size)
    basis = _basis(rows, work, size)
    for side in range(sides):
        key, differs = _side_key(rows, work, side, basis)
        if differs:
            return TEAM_DIFFERS, _first_row(rows, work, side)
        if math.isnan(key) and sides > 1:
            fault = NO_RESULT if basis == _NOTHING else BLANK
            return fault, _first_row(rows, work, side)
        work.key[side] = key
    _sort(work.side_order, sides, work.key, work.side_player)
    _write_match(rows, work, sides, out, source_row, match)
    return FINE, 0


@formula
def _form_sides(rows: Rows, work: _Work, size: int) -> int:
    if not len(rows.team):
        for position in range(size):
            work.side_player[position] = work.player[position]
        return size
    for position in range(size):
        work.key[position] = rows.team[work.row[position]]
    _sort(work.members, size, work.key, work.player)
    sides = 0
    for member in range(size):
        team = work.key[work.members[member]]
        if member == 0 or team < 0 or team != work.key[work.members[member - 1]]:
            work.side_start[sides] = member
            work.side_player[sides] = work.player[work.members[member]]
            sides += 1
    work.side_start[sides] = size
    return sides


@formula
def _first_row(rows: Rows, work: _Work, side: int) -> int:
    """Without teams each row is a side, and the lists of members go unused."""
    return index(work.row[work.members[work.side_start[side]]] if len(rows.team) else work.row[side])


@formula
def _basis(rows: Rows, work: _Work, size: int) -> int:
    """Places outrank scores. A marked winner makes scores optional."""
    if _filled(rows.place, work, size):
        return _PLACE
    scores, flags = _filled(rows.score, work, size), _filled(rows.winner, work, size)
    if scores == size or (scores and not flags):
        return _SCORE
    return _WINNER if flags else _NOTHING


@formula
def _filled(column: Floats, work: _Work, size: int) -> int:
    filled = 0
    if len(column):
        for position in range(size):
            filled += not math.isnan(column[work.row[position]])
    return filled


@formula
def _side_key(rows: Rows, work: _Work, side: int, basis: int) -> tuple[float, bool]:
    """What a side is ranked by, and whether its members disagree about it."""
    if basis == _PLACE:
        return _shared_value(rows, rows.place, work, side)
    won, differs = _shared_value(rows, rows.winner, work, side)
    if basis == _NOTHING:
        return math.nan, False
    if won == 1 or differs:  # a marked winner outranks the scores: it is how tie-breaks are written down
        return -math.inf, differs
    if basis == _WINNER:
        return 0.0, False
    score, differs = _shared_value(rows, rows.score, work, side)
    return -score, differs


@formula
def _shared_value(rows: Rows, column: Floats, work: _Work, side: int) -> tuple[float, bool]:
    """The value that a side's members have filled in, and whether they differ."""
    if not len(column):
        return math.nan, False
    value, differs = column[_first_row(rows, work, side)], False
    if len(rows.team):
        for member in range(work.side_start[side] + 1, work.side_start[side + 1]):
            own = column[work.row[work.members[member]]]
            if not math.isnan(own):
                differs |= own != value and not math.isnan(value)
                value = own if math.isnan(value) else min(own, value)
    return value, differs


@formula
def _write_match(rows: Rows, work: _Work, sides: int, out: Arrays, source_row: Ints, match: int) -> None:
    first = index(out.first_side[match])
    out.first_side[match + 1] = first + sides
    out.rated[match] &= sides > 1
    written = index(out.first_row[first])
    for position in range(sides):
        side, at = index(work.side_order[position]), index(first + position)
        tied = position > 0 and work.key[side] == work.key[work.side_order[position - 1]]
        out.place[at] = out.place[at - 1] if tied else position + 1
        if len(rows.score):
            score, differs = _shared_value(rows, rows.score, work, side)
            out.score[at] = math.nan if differs else score
        if len(rows.seat):
            seat = _shared_value(rows, rows.seat, work, side)[0]
            out.seat[at] = 0 if math.isnan(seat) else int(seat)
        out.player[written], source_row[written] = work.side_player[side], _first_row(rows, work, side)
        written = index(written + 1)
        if len(rows.team):
            for member in range(work.side_start[side] + 1, work.side_start[side + 1]):
                out.player[written] = work.player[work.members[member]]
                source_row[written] = work.row[work.members[member]]
                written = index(written + 1)
        out.first_row[at + 1] = written


@formula
def _sort(order: Ints, count: int, major: Floats, minor: Ints) -> None:
    """Put the numbers 0..count into `order`, by two keys that tell any two apart."""
    if count <= 12:  # counting those ahead has no branch for the processor to guess wrong
        for item in range(count):
            ahead = 0
            for other in range(count):
                ahead += _precedes(other, item, major, minor)
            order[index(ahead)] = item
        return
    for item in range(count):
        order[item] = item
    gap = count
    while gap > 1:  # Shell sort, which needs no memory
        gap = gap // 3 + 1
        for end in range(gap, count):
            at = end
            while at >= gap and _precedes(order[at], order[at - gap], major, minor):
                order[at], order[at - gap] = order[at - gap], order[at]
                at -= gap


@formula
def _precedes(one: int, other: int, major: Floats, minor: Ints) -> bool:
    return bool((major[one] < major[other]) | ((major[one] == major[other]) & (minor[one] < minor[other])))
