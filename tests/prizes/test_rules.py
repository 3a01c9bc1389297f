from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import podium
from podium.league.tournaments.tournament import Tournament
from tests.support import by_player, results, run_cli, start


def split(ratings, pool, **options):
    result = podium.split(start(**{f"T{at}": rating for at, rating in enumerate(ratings)}), pool, **options)
    return result.table["amount"].to_list(), result.unallocated


@pytest.mark.parametrize(
    ("ratings", "amounts", "rest"),
    [
        ([9, 8, 7, 6], [500, 300, 200, 0], 0),
        ([9, 9, 7], [400, 400, 200], 0),
        ([9, 8, 7, 7, 7], [500, 300, 66, 66, 66], 2),
        ([9, 9, 9, 9], [250] * 4, 0),
        ([9, 8], [500, 300], 200),
    ],
)
def test_shares_pool_ties(ratings, amounts, rest):
    assert split(ratings, 1000, shares="50/30/20") == (amounts, rest)


@pytest.mark.parametrize("shares", ["50,30,20", "50% / 30% / 20%", "5 3 2", [0.5, 0.3, 0.2], "5:3:2"])
def test_shares_as_people_type_them(shares):
    assert split([3, 2, 1], 1000, shares=shares) == ([500, 300, 200], 0)


@pytest.mark.parametrize("shares", ["20/30/50", "50%/30%", "0", "", "50/-3", "half", "62,5/37,5", "1e999"])
def test_bad_shares_are_refused(shares):
    with pytest.raises(podium.SettingError, match="shares"):
        split([3, 2, 1], 1000, shares=shares)


def test_the_share_of_an_empty_place_is_not_handed_out():
    assert split([9, 8], 1001, rule="shares", hand_out_rest=True) == ([500, 300], 201)


def test_the_winner_takes_all():
    assert split([9, 8], "10.00", rule="winner") == ([Decimal(10), 0], 0)
    assert split([9, 9, 9, 1], 10**30, rule="winner") == ([10**30 // 3] * 3 + [0], 1)


def test_a_setting_of_another_rule_is_refused():
    with pytest.raises(podium.SettingError, match="window"):
        split([1], 1, rule="winner", window=5)
    with pytest.raises(podium.SettingError, match="Did you mean winner"):
        split([1], 1, rule="winer")


RULES = st.one_of(
    st.fixed_dictionaries({"window": st.integers(0, 300), "exponent": st.integers(0, 4)}),
    st.lists(st.integers(1, 99), min_size=1, max_size=6).map(lambda parts: {"shares": sorted(parts)[::-1]}),
    st.just({"rule": "winner"}),
)


@pytest.mark.parametrize("hand_out_rest", [False, True])
@pytest.mark.parametrize("decimals", [0, 2, 18])
@given(
    st.lists(st.integers(0, 12), min_size=1, max_size=12), st.integers(0, 10**37) | st.integers(0, 30), RULES
)
def test_every_rule_keeps_the_pool_and_the_order(decimals, hand_out_rest, steps, units, rule):
    ratings = sorted((25.125 * step for step in steps), reverse=True)
    amounts, rest = split(ratings, f"{units}e-{decimals}", hand_out_rest=hand_out_rest, **rule)
    assert sum(map(Fraction, amounts)) + Fraction(rest) == Fraction(units, 10**decimals)
    assert min(*amounts, rest) >= 0
    assert amounts == sorted(amounts, reverse=True)
    assert len(set(zip(ratings, amounts, strict=True))) == len(set(ratings))


def test_standings_are_paid_by_rank_and_not_by_the_rating_beside_it(tmp_path):
    (file := tmp_path / "standings.csv").write_text(
        "Rank;Name;Rating\n3;Ann;2500\n1;Bo;1900\n1;Cy;2000\n;Di;9\n"
    )
    result = podium.split(file, 1000, rule="shares")
    assert result.table.rows() == [("Bo", 1, 400), ("Cy", 1, 400), ("Ann", 3, 200)]
    assert result.remarks == ("Left out, as they have no rank: Di.",)


@pytest.mark.parametrize("header", ["match", "game"])
def test_results_are_not_taken_for_standings(header):
    races = results({"A": 1, "B": 2}, {"C": 1, "D": 2}).rename({"match": header})
    assert podium.payout(races, 10, rule="winner").columns == ["player", "rating", "amount"]


def test_a_saved_leaderboard_is_paid_by_its_ranks():
    board = podium.rate(results({"A": 1, "B": 2}), "elo").leaderboard
    assert podium.payout(board, 10, rule="winner").rows() == [("A", 1, 10), ("B", 2, 0)]


def test_a_season_and_a_points_table(league, location):
    league.set_season("Spring", "2026-03-01", "2026-05-31", points=[3, 1])
    league.record(["Ann", "Bo"], date="2026-04-01")
    for _ in range(2):
        league.record(["Bo", "Ann"], date="2026-07-01")
    assert by_player(podium.payout(league, 10, rule="winner"), "amount") == {"Bo": 10, "Ann": 0}
    assert by_player(podium.payout(league, 10, rule="winner", season="spring"), "amount") == {
        "Ann": 10,
        "Bo": 0,
    }
    ran = run_cli(
        "payout",
        location,
        "--pool",
        10,
        "--shares",
        "4/1",
        "--season",
        "Spring",
        "--points",
        "--format",
        "csv",
    )
    assert ran.out == "player,rank,amount\nAnn,1,8\nBo,2,2\n"
    with pytest.raises(podium.SettingError, match="model"):
        podium.payout(league, 10, season="Spring", model="sme")


def test_a_retired_player_takes_no_place(league):
    league.record(["Ann", "Bo", "Cy"])
    league.retire("Ann")
    assert by_player(podium.payout(league, 10, rule="winner"), "amount") == {"Bo": 10, "Cy": 0}
    assert "does not rank them: Ann" in podium.split(league, 10).remarks[-1]


def test_a_tournament_is_paid_by_its_standings(league, location):
    event = Tournament.create(league, "Open", "swiss", rounds=2)
    event.register(["Ann", "Bo"])
    event.pair()
    event.enter_outcomes({"Bo": "win"})
    ran = run_cli(
        "payout", location, "--pool", "9.00", "--shares", "2/1", "--tournament", "open", "--format", "csv"
    )
    assert ran.out == "player,rank,amount\nBo,1,6.00\nAnn,2,3.00\n"
    assert "after 1 of 2 rounds" in ran.err
    with pytest.raises(podium.SettingError, match="shares or winner"):
        podium.payout(league, 9, tournament="Open")
