"""A history as compiled code sees it."""

from typing import NamedTuple

from podium.compiled import Flags, Floats, Ints, formula, index


class Arrays(NamedTuple):
    """Matches in playing order, each a run of sides (best first), each a run of rows (one a player).

    Tied sides, and the members of a side, stand in name order.
    """

    # By match
    first_side: Ints  # one longer than the matches
    day: Floats  # days since 1970, NaN in an undated history
    rated: Flags  # false for friendly, solo and co-operative plays
    # By side
    first_row: Ints  # one longer than the sides
    place: Ints  # 1, 2, 2, 4
    score: Floats  # higher is better, NaN if unknown; empty if the history has none
    seat: Ints  # from 1, 0 if unknown; empty if the history has none
    # By row
    player: Ints

    def between(self, start: int, stop: int) -> "Arrays":
        """The matches start..stop, numbered from 0, with the same player numbers."""
        first, end = self.first_side[start], self.first_side[stop]
        return Arrays(
            first_side=self.first_side[start : stop + 1] - first,
            day=self.day[start:stop],
            rated=self.rated[start:stop],
            first_row=self.first_row[first : end + 1] - self.first_row[first],
            place=self.place[first:end],
            score=self.score[first:end],
            seat=self.seat[first:end],
            player=self.player[self.first_row[first] : self.first_row[end]],
        )


@formula
def rows_of_match(arrays: Arrays, match: int) -> range:
    first, count = sides_of(arrays, match)
    return range(index(arrays.first_row[first]), index(arrays.first_row[first + count]))


@formula
def rows_of_side(arrays: Arrays, side: int) -> range:
    return range(index(arrays.first_row[index(side)]), index(arrays.first_row[index(side + 1)]))


@formula
def sides_of(arrays: Arrays, match: int) -> tuple[int, int]:
    """A match's first side, and how many it has."""
    first = index(arrays.first_side[index(match)])
    return first, index(arrays.first_side[index(match + 1)] - first)


@formula
def end_of_tie(arrays: Arrays, first: int, count: int, position: int) -> int:
    """The first position in a match that is placed below `position`, or `count`."""
    end = position + 1
    while end < count and arrays.place[index(first + end)] == arrays.place[index(first + position)]:
        end += 1
    return index(end)


@formula
def only_winners_known(arrays: Arrays, match: int) -> bool:
    """Whether several losers share their place because nobody ranked them, not because they drew."""
    first, count = sides_of(arrays, match)
    last = first + count - 1
    losers = count - end_of_tie(arrays, first, count, 0)
    unscored = len(arrays.score) == 0 or arrays.score[last] != arrays.score[last]
    return bool(losers > 1 and arrays.place[last] == count - losers + 1 and unscored)
