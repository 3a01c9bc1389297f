from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from podium.tournaments.tables import Seating, SwissRound, review, table_sizes


def event(players, size, rounds, seed, **options):
    """A made-up event in which a table's places, drawn by lot, are worth 0, 1, 2... points."""
    random, scores, played = np.random.default_rng(seed), dict.fromkeys(range(players), 0), []
    for _ in range(rounds):
        played.append(SwissRound(scores, size, played, **options).seat(seed))
        for table in played[-1].tables:
            for points, player in enumerate(random.permutation(table).tolist()):
                scores[player] += points
    return scores, played


def partitions(players, sizes):
    if not sizes:
        yield [(player,) for player in players]
        return
    for table in combinations(players, sizes[0]):
        for rest in partitions([player for player in players if player not in table], sizes[1:]):
            yield [table, *rest]


def test_similar_scores_sit_together_with_the_leaders_first():
    seating = SwissRound({10 * player: player % 3 for player in range(12)}, 4).seat()
    assert [{player // 10 % 3 for player in table} for table in seating.tables] == [{2}, {1}, {0}]


@given(st.integers(5, 9), st.integers(3, 4), st.integers(0, 3), st.booleans(), st.integers(0, 1000))
def test_small_fields_equal_brute_force(players, size, rounds, only_full, seed):
    smallest = size if only_full else None
    scores, played = event(players, size, rounds, seed, smallest=smallest)
    swiss = SwissRound(scores, size, played, apart=[(0, 1, 2)], forbidden=[(3, 4)], smallest=smallest)
    tables, byes = swiss.seat(seed)

    def total(parts):
        return sum(cost.amount for part in parts for cost in swiss.costs(part))

    assert sorted(sum(tables, byes)) == list(range(players))
    least = min(map(total, partitions(range(players), table_sizes(players, size, smallest))))
    assert total([*tables, *((player,) for player in byes)]) == least


@pytest.mark.parametrize("players", [32, 43, 170])
def test_an_event_has_no_repeats_and_shares_out_smaller_tables(players):
    _, played = event(players, 4, 4, 1)
    assert review(played).repeats == 0
    assert review(played).short_tables[1] <= 1
    # By lot, a player would have 2.7 different seats in four rounds.
    different = {(player, seat) for tables, _ in played for t in tables for seat, player in enumerate(t)}
    assert len(different) / players > 3.6


def test_the_bye_goes_to_the_lowest_score_that_has_not_had_one():
    scores = {0: 9, 1: 7, 2: 5, 3: 3, 4: 1}
    first = SwissRound(scores, 4).seat()
    assert first.byes == (4,)
    assert SwissRound(scores, 4, [first]).seat().byes == (3,)


def test_a_forbidden_pair_outranks_scores_and_families_part_within_a_score():
    tables, _ = SwissRound({player: player // 4 for player in range(8)}, 4, forbidden=[(0, 1)]).seat()
    assert not any({0, 1} <= set(table) for table in tables)
    tables, _ = SwissRound(dict.fromkeys(range(16), 0), 4, apart=[range(4)]).seat()
    assert [sum(player < 4 for player in table) for table in tables] == [1, 1, 1, 1]


def test_those_who_sat_late_move_to_the_front():
    (table,), _ = SwissRound(dict.fromkeys(range(4), 0), 4, [Seating(((0, 1, 2, 3),))]).seat()
    assert table == (3, 2, 1, 0)


def test_a_table_is_explained_worst_first():
    swiss = SwissRound({0: 1, 1: 1, 2: 0}, 3, [Seating(((1, 2, 7),))], forbidden=[(0, 1)])
    assert [cost.in_words(["Ann", "Bo", "Cy"].__getitem__) for cost in swiss.costs((0, 1, 2))] == [
        "Ann and Bo were not to share a table.",
        "Bo and Cy have met before.",
        "Ann and Cy have different scores.",
        "Bo and Cy have different scores.",
    ]


def test_a_seed_repeats_whatever_the_order_of_the_scores():
    scores, played = event(20, 4, 2, 0)
    assert SwissRound(scores, 4, played).seat(5) == SwissRound(
        dict(reversed(scores.items())), 4, played
    ).seat(5)
