from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from podium.errors import LimitError, SettingError
from podium.tournaments.tables import Seating, plan_rounds, review, table_sizes
from podium.tournaments.tables.designs.algebra import constructed
from podium.tournaments.tables.designs.rings import fields
from podium.tournaments.tables.search import Problem, dice
from podium.tournaments.tables.seating import Layout
from podium.tournaments.tables.seats import balance_seats

NO_REPEATS = [
    (9, 3, 4),
    (15, 3, 7),
    (16, 4, 5),
    (20, 4, 5),
    (24, 4, 7),
    (28, 4, 9),
    (32, 4, 9),
    (64, 4, 21),
    (25, 5, 6),
]


def meetings(rounds):
    return Counter(
        pair for tables, _ in rounds for table in tables for pair in combinations(sorted(table), 2)
    )


def repeats(rounds):
    return sum(count - 1 for count in meetings(rounds).values())


def seat_spread(rounds, size):
    had = Counter((player, seat) for tables, _ in rounds for t in tables for seat, player in enumerate(t))
    return max(np.ptp([had[player, seat] for seat in range(size)]) for player, _ in had)


def seats_everyone(rounds, players):
    return all(sorted(sum(tables, byes)) == sorted(players) for tables, byes in rounds)


@pytest.mark.parametrize(
    ("players", "size", "sizes"),
    [
        (16, 4, [4, 4, 4, 4]),
        (15, 4, [4, 4, 4, 3]),
        (13, 4, [4, 3, 3, 3]),
        (6, 4, [3, 3]),
        (5, 4, [4]),
        (3, 4, [3]),
        (2, 4, [2]),
        (7, 3, [3, 2, 2]),
        (5, 2, [2, 2]),
        (10, 8, [5, 5]),
    ],
)
def test_smaller_tables_come_before_byes(players, size, sizes):
    assert table_sizes(players, size) == sizes


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("players", "size", "count"), [*NO_REPEATS, (27, 3, 13), (40, 4, 13), (22, 2, 21)])
def test_known_schedules_without_repeats_are_reached(players, size, count, seed):
    rounds = plan_rounds(range(players), size, count, seed=seed)
    assert len(rounds) == count
    assert seats_everyone(rounds, range(players))
    assert {len(table) for tables, _ in rounds for table in tables} == {size}
    assert repeats(rounds) == 0
    assert seat_spread(rounds, size) == (count % size > 0)
    assert seat_spread(rounds[:size], size) == 0


@given(st.integers(2, 24), st.integers(2, 6), st.integers(1, 6), st.integers(-5, 5), st.booleans())
def test_any_field_is_seated_and_byes_go_round(count, size, length, seed, only_full):
    players = [100 - 3 * number for number in range(count)]
    smallest = min(size, count) if only_full else None
    rounds = plan_rounds(players, size, length, seed=seed, smallest=smallest)
    assert seats_everyone(rounds, players)
    assert all(list(map(len, tables)) == table_sizes(count, size, smallest) for tables, _ in rounds)
    byes = Counter(player for _, byes in rounds for player in byes)
    assert np.ptp([byes[player] for player in players]) <= 1
    assert review(rounds).repeats == repeats(rounds)
    assert review(rounds).seat_spread == seat_spread(rounds, len(rounds[0].tables[0]))


def test_a_seed_repeats_and_another_differs():
    first, again, other = (plan_rounds(range(18), 4, 4, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_unavoidable_repeats_are_few_and_spread_out():
    # Each table of round 2 holds two players from one of the three tables of round 1.
    assert repeats(plan_rounds(range(12), 4, 2)) == 3
    assert set(meetings(plan_rounds(range(16), 4, 10)).values()) == {2}
    assert set(meetings(plan_rounds(range(8), 4, 7)).values()) == {3}


@pytest.mark.parametrize(("players", "count"), [(15, 5), (22, 5), (30, 6), (41, 7)])
def test_smaller_tables_are_shared_out(players, count):
    rounds = plan_rounds(range(players), 4, count)
    short = Counter(player for tables, _ in rounds for table in tables if len(table) == 3 for player in table)
    assert repeats(rounds) == 0
    assert np.ptp([short[player] for player in range(players)]) <= 1


@pytest.mark.parametrize(("players", "count", "family"), [(16, 4, 4), (20, 5, 5), (24, 7, 3), (32, 5, 2)])
def test_families_never_meet_where_there_is_room(players, count, family):
    families = [range(first, first + family) for first in range(0, players, family)]
    rounds = plan_rounds(range(players), 4, count, apart=families)
    assert repeats(rounds) == 0
    assert all(a // family != b // family for a, b in meetings(rounds))


def test_new_opponents_outrank_families():
    summary = review(plan_rounds(range(16), 4, 5, apart=[(0, 1)]), [(0, 1)])
    assert (summary.repeats, summary.within_groups) == (0, 1)


def test_a_withdrawal_from_a_tight_schedule_costs_no_repeat():
    plan = plan_rounds(range(28), 4, 9)
    rest = plan_rounds(range(1, 28), 4, 6, played=plan[:3], planned=plan[3:])
    assert seats_everyone(rest, range(1, 28))
    assert repeats(plan[:3] + rest) == 0


def test_a_late_entry_is_planned_round_the_past():
    played = plan_rounds(range(22), 4, 2)
    rest = plan_rounds([*range(22), 50, 51], 4, 3, played=played)
    assert seats_everyone(rest, [*range(22), 50, 51])
    assert repeats(played + rest) == 0


def test_earlier_byes_and_seats_count():
    played = [Seating(((0, 1, 2, 3),), (4,)), Seating(((4, 0, 1, 2),), (3,))]
    rest = plan_rounds(range(5), 4, 3, played=played)
    assert sorted(byes for _, byes in rest) == [(0,), (1,), (2,)]
    assert seat_spread(played + rest, 4) == 0


@given(st.integers(2, 7), st.integers(1, 6), st.integers(1, 15), st.integers(0, 1000))
def test_seats_balance_exactly_at_any_full_tables(size, tables, count, seed):
    rounds = [
        dice(seed + number).permutation(size * tables).reshape(-1, size).tolist() for number in range(count)
    ]
    before = [[set(table) for table in seated] for seated in rounds]
    balance_seats(rounds, np.zeros((size * tables, size), np.int64))
    assert [[set(table) for table in seated] for seated in rounds] == before
    assert seat_spread([(seated, ()) for seated in rounds], size) == (count % size > 0)


@given(st.integers(5, 14), st.sampled_from([None, 4]), st.integers(0, 1000))
def test_the_search_reports_the_true_cost_of_its_result(players, smallest, seed):
    random, layout = dice(seed), Layout.of(players, 4, smallest)
    meeting, spending = random.integers(0, 9, (players, players)), random.integers(0, 9, (3, players))
    problem = Problem(layout, 3, meeting + meeting.T, spending, np.array([5, 3, 7]))
    excess, rows = problem.improve(np.tile(np.arange(players), (3, 1)), 20_000, random)
    rounds = [layout.seating(row) for row in rows]
    short = Counter(p for tables, _ in rounds for table in tables if len(table) < layout.size for p in table)
    byes = Counter(player for _, byes in rounds for player in byes)
    cost = sum(
        prices[key] + step * earlier
        for counts, prices, step in [
            (meetings(rounds), problem.meeting, 5),
            (short, spending[1], 3),
            (byes, spending[2], 7),
        ]
        for key, count in counts.items()
        for earlier in range(count)
    )
    assert 0 <= excess == cost - problem.ideal[0]


@pytest.mark.parametrize("order", [2, 4, 8, 9, 16, 25, 27, 49])
def test_fields_are_fields(order):
    plus, times = fields(order)
    assert all(sorted(row) == list(range(order)) for row in times[1:].tolist())
    assert np.array_equal(times[:, plus], plus[times[:, :, None], times[:, None, :]])


@given(st.integers(1, 30), st.integers(2, 7))
def test_constructions_never_repeat(tables, size):
    rounds = [(tuple(map(tuple, seated)), ()) for seated in constructed(tables * size, size).tolist()]
    assert seats_everyone(rounds, range(tables * size))
    assert repeats(rounds) == 0


@pytest.mark.parametrize(
    ("players", "size", "count", "error"),
    [
        (1, 4, 1, SettingError),
        (8, 1, 1, SettingError),
        (8, 4, 0, SettingError),
        (2001, 4, 1, LimitError),
        (99, 41, 1, LimitError),
        (8, 4, 101, LimitError),
    ],
)
def test_sizes_out_of_range_are_refused(players, size, count, error):
    with pytest.raises(error, match="Give a number from"):
        plan_rounds(range(players), size, count)
