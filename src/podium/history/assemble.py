"""The compiled pass that turns each match's rows into sides in finishing order."""

import math
from typing import NamedTuple

import numpy as np

from podium.compiled import Floats, Ints, formula, kernel
from podium.history.arrays import Arrays

# What can be wrong with a row
FINE, TWICE, BLANK, TEAM_DIFFERS, NO_RESULT = range(5)
# What a match is ranked by
_NOTHING, _PLACE, _SCORE, _WINNER = range(4)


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
    scratch = np.empty((6, largest + 1), np.int32)
    last_match = np.full(len(rows.player_of_spelling), -1, np.int32)
    work = _Work._make([*scratch, np.empty(largest), last_match])
    fault, row = _assemble(rows, grouping, arrays, source_row, work)
    sides = arrays.first_side[-1]
    arrays = arrays._replace(
        first_row=arrays.first_row[: sides + 1],
        place=arrays.place[:sides],
        score=arrays.score[:sides],
        seat=arrays.seat[:sides],
    )
    return Assembled(arrays, source_row, fault, row)


@kernel
def _assemble(rows: Rows, grouping: Grouping, out: Arrays, source_row: Ints, work: _Work) -> tuple[int, int]:
    for match in range(len(grouping.start)):
        size = grouping.stop[match] - grouping.start[match]
        for position in range(size):
            row = grouping.start[match] + position
            if len(grouping.row):
                row = grouping.row[row]
            player = rows.player_of_spelling[rows.spelling[row]]
            if work.last_match[player] == match:
                return TWICE, row
            work.last_match[player] = match
            work.row[position], work.player[position] = row, player
        sides = _form_sides(rows, work, size)
        basis = _basis(rows, work, size)
        for side in range(sides):
            key, differs = _side_key(rows, work, side, basis)
            if differs:
                return TEAM_DIFFERS, work.row[work.members[work.side_start[side]]]
            if math.isnan(key) and sides > 1:
                fault = NO_RESULT if basis == _NOTHING else BLANK
                return fault, work.row[work.members[work.side_start[side]]]
            work.key[side], work.side_order[side] = key, side
        _sort(work.side_order, sides, work.key, work.side_player)
        _write_match(rows, work, sides, out, source_row, match)
    return FINE, 0


@formula
def _form_sides(rows: Rows, work: _Work, size: int) -> int:
    teams = len(rows.team) > 0
    for position in range(size):
        work.members[position] = position
        work.key[position] = rows.team[work.row[position]] if teams else -1
    if teams:
        _sort(work.members, size, work.key, work.player)
    sides = 0
    for index in range(size):
        team = work.key[work.members[index]]
        if index == 0 or team < 0 or team != work.key[work.members[index - 1]]:
            work.side_start[sides] = index
            work.side_player[sides] = work.player[work.members[index]]
            sides += 1
    work.side_start[sides] = size
    return sides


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
        return _shared_value(rows.place, work, side)
    won, differs = _shared_value(rows.winner, work, side)
    if basis == _NOTHING:
        return math.nan, False
    if won == 1 or differs:  # a marked winner outranks the scores: it is how tie-breaks are written down
        return -math.inf, differs
    if basis == _WINNER:
        return 0.0, False
    score, differs = _shared_value(rows.score, work, side)
    return -score, differs


@formula
def _shared_value(column: Floats, work: _Work, side: int) -> tuple[float, bool]:
    """The value that a side's members have filled in, and whether they differ."""
    value, differs = math.nan, False
    if len(column):
        for index in range(work.side_start[side], work.side_start[side + 1]):
            own = column[work.row[work.members[index]]]
            if not math.isnan(own):
                differs |= own != value and not math.isnan(value)
                value = own if math.isnan(value) else min(own, value)
    return value, differs


@formula
def _write_match(rows: Rows, work: _Work, sides: int, out: Arrays, source_row: Ints, match: int) -> None:
    first = out.first_side[match]
    out.first_side[match + 1] = first + sides
    out.rated[match] &= sides > 1
    written = out.first_row[first]
    for position in range(sides):
        side, at = work.side_order[position], first + position
        tied = position > 0 and work.key[side] == work.key[work.side_order[position - 1]]
        out.place[at] = out.place[at - 1] if tied else position + 1
        if len(rows.score):
            score, differs = _shared_value(rows.score, work, side)
            out.score[at] = math.nan if differs else score
        if len(rows.seat):
            seat = _shared_value(rows.seat, work, side)[0]
            out.seat[at] = 0 if math.isnan(seat) else int(seat)
        for index in range(work.side_start[side], work.side_start[side + 1]):
            out.player[written] = work.player[work.members[index]]
            source_row[written] = work.row[work.members[index]]
            written += 1
        out.first_row[at + 1] = written


@formula
def _sort(order: Ints, count: int, major: Floats, minor: Ints) -> None:
    """Shell sort: an insertion sort at a table of four, and still quick on a field of thousands."""
    gap = 1
    while gap < count // 9:
        gap = 3 * gap + 1
    while gap > 0:
        for end in range(gap, count):
            item, at = order[end], end
            while at >= gap:
                other = order[at - gap]
                if major[other] < major[item] or (major[other] == major[item] and minor[other] < minor[item]):
                    break
                order[at] = other
                at -= gap
            order[at] = item
        gap //= 3
