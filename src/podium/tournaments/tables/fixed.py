"""Plan all rounds at once: try designs and random starts, polish each by tabu search, keep the best."""

from collections.abc import Iterator, Sequence

import numpy as np

from podium import progress
from podium.tournaments.rules import MAX_PLANNED_ROUNDS
from podium.tournaments.tables.designs.algebra import constructed
from podium.tournaments.tables.designs.fitting import fitted
from podium.tournaments.tables.designs.symmetry import developed
from podium.tournaments.tables.search import Problem, dice
from podium.tournaments.tables.seating import (
    Groups,
    Layout,
    Numbers,
    Seating,
    Tally,
    check_count,
)
from podium.tournaments.tables.seats import balance_seats

# What one more costs, for each that went before: a meeting, a round at a smaller table, a bye.
_STEPS = np.array([1000, 30, 1_000_000])
_SAME_GROUP = 10
_FORBIDDEN = 1_000_000_000

# Effort is counted in work and never in seconds, so that a seed gives the same schedule on any machine.
_WORK_PER_SEAT = 100_000
_MOST_WORK = 1_000_000_000
_CACHED_PLAYERS = 400  # prices of larger fields are slower to read, so they get less work
_ATTEMPTS = 600


def plan_rounds(
    players: Sequence[int],
    size: int,
    rounds: int,
    *,
    seed: int = 0,
    apart: Groups = (),
    forbidden: Groups = (),
    smallest: int | None = None,
    played: Sequence[Seating] = (),
    planned: Sequence[Seating] = (),
) -> list[Seating]:
    """The next `rounds` rounds for these players, at tables of `size`.

    In falling priority: no two of a `forbidden` group at one table, byes shared out, few repeat meetings,
    smaller tables shared out, and the members of each group in `apart` kept apart. Seats are balanced
    afterwards. Rounds already `played` count towards all of these, and may hold other players. `planned`
    is an earlier plan for the same rounds, which is adapted to the field and kept unless something
    better is found.
    """
    layout = Layout.of(len(players), size, smallest)
    check_count(rounds, "rounds", 1, MAX_PLANNED_ROUNDS)
    past, random = Tally(players, layout.size, played), dice(seed)
    meeting = (
        _STEPS[0] * past.met + _SAME_GROUP * past.together(apart) + _FORBIDDEN * past.together(forbidden)
    )
    problem = Problem(layout, rounds, meeting, _STEPS[:, None] * past.spent, _STEPS)
    with progress.task("Planning the tables"):
        rows = _best(problem, [_adapted(seating, past) for seating in planned[:rounds]], random)
        seatings = [layout.seating(row) for row in rows]
        tables = [[random.permutation(table).tolist() for table in seating.tables] for seating in seatings]
        balance_seats(tables, past.seats)
    return [
        Seating(tuple(map(tuple, seated)), seating.byes).of(players)
        for seated, seating in zip(tables, seatings, strict=True)
    ]


def _best(problem: Problem, planned: list[Numbers], random: np.random.Generator) -> Numbers:
    players = len(problem.meeting)
    work = min(_WORK_PER_SEAT * problem.rounds * players, _MOST_WORK // (1 + players // _CACHED_PLAYERS))
    found = []
    for start in _starts(problem, planned, random):
        found.append(problem.improve(start, work, random))
        if found[-1][0] == 0:
            return found[-1][1]
    _, best = min(found, key=lambda result: result[0])
    return problem.improve(best, 3 * work, random)[1]


def _starts(problem: Problem, planned: list[Numbers], random: np.random.Generator) -> Iterator[Numbers]:
    """Rounds to search from, cheapest to make first."""
    players, size, rounds = len(problem.meeting), problem.layout.size, problem.rounds
    shuffled = [random.permutation(players) for _ in range(rounds)]
    if planned:
        yield np.array(planned + shuffled[len(planned) :])
    seats = size * len(problem.layout.kinds)
    design = constructed(seats, size)
    if len(design) > 1:
        yield fitted(design, problem, random)
    yield np.array(shuffled)
    if seats >= size * size:  # or else two players of any table meet again in the next round
        most = min(rounds, (seats - 1) // (size - 1))
        for goal, attempts in (most, _ATTEMPTS), (most - 1, _ATTEMPTS // 4):
            if goal > len(design) and (better := developed(seats, size, goal, attempts, random)) is not None:
                yield fitted(better, problem, random)
                return


def _adapted(seating: Seating, past: Tally) -> Numbers:
    """A planned round as a row, without those who have left. Newcomers take the empty seats first."""
    listed = {player for table in (*seating.tables, seating.byes) for player in table}
    newcomers = [player for player in past.position if player not in listed]
    tables = [[player for player in table if player in past.position] for table in seating.tables]
    for table in tables:
        while newcomers and len(table) < past.seats.shape[1]:
            table.append(newcomers.pop())
    tables.sort(key=len, reverse=True)
    return past.positions(player for table in (*tables, seating.byes, newcomers) for player in table)
