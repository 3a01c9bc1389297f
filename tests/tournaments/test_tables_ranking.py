import pytest
from hypothesis import given
from hypothesis import strategies as st

from podium.errors import SettingError
from podium.tournaments.tables import Finish, cut, final_order, rank_by_points, rank_catan


def game(scores):
    return [Finish(player, -score, score) for player, score in scores.items()]


def in_order(*players):
    return [Finish(player, place) for place, player in enumerate(players, 1)]


def test_tied_places_pool_their_points_and_share_a_rank():
    standings = rank_by_points(range(5), [game({0: 7, 1: 10, 2: 7, 3: 2})], [5, 3, 2, 1])
    assert [(row.rank, row.player, row.points) for row in standings] == [
        (1, 1, 5),
        (2, 0, 2.5),
        (2, 2, 2.5),
        (4, 3, 1),
        (5, 4, 0),
    ]


@given(st.lists(st.integers(0, 3), min_size=2, max_size=6))
def test_ties_neither_make_nor_lose_points(scores):
    standings = rank_by_points([], [game(dict(enumerate(scores)))], [5, 3, 2, 1])
    assert sum(row.points for row in standings) == pytest.approx(sum([5, 3, 2, 1][: len(scores)]))
    assert sum(row.wins for row in standings) == pytest.approx(1)


def test_points_by_table_size_and_for_byes():
    points = {3: [4, 2, 0], 4: [6, 4, 2, 0]}
    games = [in_order(0, 1, 2)]
    assert [(row.player, row.points) for row in rank_by_points([], games, points, byes=[3])][:2] == [
        (3, 6),
        (0, 4),
    ]
    assert rank_by_points([], games, points, byes=[3, 3], bye_points=1.5)[1][1:5] == (3, 0, 0, 3)
    with pytest.raises(SettingError, match="table of 2"):
        rank_by_points([], [in_order(0, 1)], points)


def test_catan_goes_by_wins_then_victory_points_then_share():
    games = [game({0: 10, 1: 9, 2: 9, 3: 2}), game({4: 10, 5: 5, 6: 3}), game({7: 11, 8: 9, 9: 8, 10: 8})]
    standings = rank_catan(range(11), games)
    assert [row.player for row in standings[:6]] == [7, 4, 0, 1, 2, 8]
    assert standings[1].share == pytest.approx(100 * 10 / (18 + 6))
    assert [row.rank for row in standings[3:6]] == [4, 4, 6]


def test_a_catan_bye_is_a_win_with_the_players_own_mean():
    first = rank_catan([], [game({0: 8, 1: 10, 2: 1, 3: 1})], byes=[0])[0]
    assert (first.player, first.wins, first.score, first.share) == (0, 1, 16, 80)


def test_semi_finals_are_seeded_to_and_fro():
    assert cut(range(1, 21), 4, 4).tables == ((1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13))
    assert cut([7, 3, 5, 1, 2], 4).tables == ((7, 3, 5, 1),)
    with pytest.raises(SettingError, match="from 15 players"):
        cut(range(15), 4, 4)


def test_winners_and_the_best_runner_up_reach_the_final_and_stand_highest():
    ranked = range(1, 12)
    semi_finals = [in_order(7, 6, 1), in_order(2, 8, 5), [Finish(9, 1), Finish(4, 1), Finish(3, 3)]]
    assert cut(final_order(ranked, semi_finals), 4).tables == ((2, 4, 7, 6),)
    assert final_order(ranked, semi_finals, [in_order(6, 2, 7, 4)]) == [6, 2, 7, 4, 8, 9, 1, 3, 5, 10, 11]
