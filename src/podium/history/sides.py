"""Within one match: who plays together, and what each side is ranked by."""

import math
from typing import NamedTuple

from podium.compiled import Floats, Ints, formula, index

# What a match is ranked by
NOTHING, _PLACE, _SCORE, _WINNER = range(4)


class Rows(NamedTuple):
    """A table's rows. An absent column is an empty array, and a blank value is NaN."""

    spelling: Ints
    player_of_spelling: Ints
    team: Ints  # -1 for a player on their own
    place: Floats
    score: Floats  # higher is better
    winner: Floats  # 1 or 0
    seat: Floats


class Work(NamedTuple):
    row: Ints  # the match's rows, by position
    player: Ints
    members: Ints  # positions, with team mates together
    side_start: Ints  # into `members`
    side_player: Ints
    side_order: Ints
    key: Floats  # lower is better
    last_match: Ints  # by player


@formula
def form_sides(rows: Rows, work: Work, size: int) -> int:
    if not len(rows.team):
        for position in range(size):
            work.side_player[position] = work.player[position]
        return size
    for position in range(size):
        work.key[position] = rows.team[work.row[position]]
    sort(work.members, size, work.key, work.player)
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
def first_row_of(rows: Rows, work: Work, side: int) -> int:
    """Without teams each row is a side, and the lists of members go unused."""
    return index(work.row[work.members[work.side_start[side]]] if len(rows.team) else work.row[side])


@formula
def basis_of(rows: Rows, work: Work, size: int) -> int:
    """Places outrank scores. A marked winner makes scores optional."""
    if _filled(rows.place, work, size):
        return _PLACE
    scores, flags = _filled(rows.score, work, size), _filled(rows.winner, work, size)
    if scores == size or (scores and not flags):
        return _SCORE
    return _WINNER if flags else NOTHING


@formula
def _filled(column: Floats, work: Work, size: int) -> int:
    filled = 0
    if len(column):
        for position in range(size):
            filled += not math.isnan(column[work.row[position]])
    return filled


@formula
def side_key(rows: Rows, work: Work, side: int, basis: int) -> tuple[float, bool]:
    """What a side is ranked by, and whether its members disagree about it."""
    if basis == _PLACE:
        return shared_value(rows, rows.place, work, side)
    won, differs = shared_value(rows, rows.winner, work, side)
    if basis == NOTHING:
        return math.nan, False
    if won == 1 or differs:  # a marked winner outranks the scores: it is how tie-breaks are written down
        return -math.inf, differs
    if basis == _WINNER:
        return 0.0, False
    score, differs = shared_value(rows, rows.score, work, side)
    return -score, differs


@formula
def shared_value(rows: Rows, column: Floats, work: Work, side: int) -> tuple[float, bool]:
    """The value that a side's members have filled in, and whether they differ."""
    if not len(column):
        return math.nan, False
    value, differs = column[first_row_of(rows, work, side)], False
    if len(rows.team):
        for member in range(work.side_start[side] + 1, work.side_start[side + 1]):
            own = column[work.row[work.members[member]]]
            if not math.isnan(own):
                differs |= own != value and not math.isnan(value)
                value = own if math.isnan(value) else min(own, value)
    return value, differs


@formula
def sort(order: Ints, count: int, major: Floats, minor: Ints) -> None:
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
