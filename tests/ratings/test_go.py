"""Worked values and official figures for egf and macmakko."""

import numpy as np
import polars as pl
import pytest

import podium
from tests.support import by_player, results, start


def game(rating, opponent, score=1.0, stones=0, event_class="A", **settings):
    table = results({"A": score, "B": 1 - score}, column="score", **{"class": event_class})
    table = table.with_columns(handicap=pl.Series([max(stones, 0), max(-stones, 0)]))
    rated = by_player(podium.rate(table, "egf", start(A=rating, B=opponent), **settings))
    return rated["A"] - rating, rated["B"] - opponent


def test_worked_values():
    assert game(2100, 2100) == pytest.approx((9.306, -8.275), abs=5e-4)
    assert game(1850, 2400, stones=5) == pytest.approx((17.224, -7.455), abs=5e-4)
    assert game(320, 400, edition="legacy") == pytest.approx((63.676, -59.627), abs=5e-4)


def test_official_changes_of_2021(shared):
    games = pl.read_csv(shared / "go/egf/egd2021_games.csv", infer_schema_length=None).rows()
    assert len(games) == 11
    for rating, opponent, score, stones, change, weight in games:
        event_class = {1: "A", 0.75: "B"}[weight]
        assert game(rating, opponent, score, stones, event_class)[0] == pytest.approx(change, abs=0.001)


def test_official_list_after_frioul_2018(shared):
    games = pl.read_csv(shared / "go/egf/frioul2018_games.csv").with_row_index("match")
    players = pl.read_csv(shared / "go/egf/frioul2018_players.csv")
    table = pl.concat(
        games.select(
            "match",
            event=pl.lit("Frioul"),
            player=colour,
            winner=pl.col("winner") == colour,
            handicap=pl.col("handicap") * (colour == "black"),
        )
        for colour in ("black", "white")
    )
    rated = by_player(
        podium.rate(table, "egf", players.select(player="id", rating="start_gor"), edition="legacy")
    )
    certain = players.filter(only_event_between_lists=1, all_opponents_certain=1)
    assert certain.height == 5
    for player, official in certain.select("id", "gor_list_2018_11_18").rows():
        assert rated[player] == pytest.approx(official, abs=0.5)


def test_the_cap_on_a_loss_comes_before_the_class_weight_and_can_be_lifted():
    table = results(*[{"A": 2, "B": 1}] * 6, event="e", **{"class": "C"})
    listed = start(A=1000, B=1000)
    assert by_player(podium.rate(table, "egf", listed))["A"] == 950
    uncapped = by_player(podium.rate(table, "egf", listed, max_loss="off"))["A"]
    assert uncapped == pytest.approx(1000 + 0.5 * 6 * game(1000, 1000)[1])


def test_floors():
    assert game(-895, -895)[1] == -5
    assert game(110, 110, edition="legacy")[1] == -10


def test_grades_start_newcomers_and_two_more_reset():
    table = results(*[{"A": 1, "B": 2}] * 3).with_columns(
        grade=pl.Series(["5k", "3p", "4k", "3p", "2k", "3p"])
    )
    changes = podium.rate(table, "egf").changes
    own = changes.filter(player="A")
    assert own["before"].to_list() == [1600, own["after"][0], 1900]
    assert changes["before"][1] == 2760


def test_a_table_of_four_is_refused_with_a_model_that_can():
    with pytest.raises(podium.ModelError, match=r"two players.*elo"):
        podium.rate(results({"A": 1, "B": 2, "C": 3, "D": 4}), "egf")


ONE_GAME = results({"A": 1, "B": 2}, round=1)
TWO_ROUNDS = results(
    {"A": 1, "B": 2}, {"C": 1, "D": 2}, {"A": 1, "C": 2}, {"B": 1, "D": 2}, round=[1, 1, 2, 2]
)


@pytest.mark.parametrize(
    ("table", "settings", "modern", "legacy"),
    [
        (ONE_GAME, {"k": 0}, [2010.746, 1990.763], [2013.716, 1986.716]),
        (ONE_GAME, {"k": 1}, [2010.058, 1991.215], [2011.818, 1988.204]),
        (ONE_GAME, {}, [2010.096, 1991.190], [2012.026, 1988.035]),
        (
            TWO_ROUNDS,
            {"k": 1},
            [2019.739, 2001.585, 2001.622, 1982.157],
            [2023.412, 2000.364, 2000.768, 1975.622],
        ),
        (TWO_ROUNDS, {}, [2019.810, 2001.598, 2001.569, 1982.152], [2023.666, 2000.531, 2000.492, 1975.545]),
    ],
)
def test_macmakko_worked_values(table, settings, modern, legacy):
    names = "ABCD"[: len(modern)]
    for edition, expected in ((2021, modern), ("legacy", legacy)):
        listed = start(**dict.fromkeys(names, 2000))
        rated = by_player(podium.rate(table, "macmakko", listed, edition=edition, **settings))
        assert [rated[name] for name in names] == pytest.approx(expected, abs=5e-4)


def test_macmakko_settles_on_its_fixed_point_for_beginners_over_twenty_rounds():
    random, names = np.random.default_rng(3), [f"P{number}" for number in range(9)]
    pairs = [pair for _ in range(20) for pair in random.permutation(names)[:8].reshape(4, 2).tolist()]
    table = results(*({a: 1, b: 2} for a, b in pairs), round=[1 + at // 4 for at in range(80)])
    origin = dict.fromkeys(names, 300)
    settled = by_player(podium.rate(table, "macmakko", start(**origin), edition="legacy"))
    replayed = by_player(podium.rate(table, "macmakko", start(**settled), edition="legacy", k=0))
    for name in names:
        assert settled[name] == pytest.approx(origin[name] + replayed[name] - settled[name], abs=1e-4)


def test_each_macmakko_event_starts_where_the_last_ended():
    second = TWO_ROUNDS.with_columns(pl.col("match") + 4, event=pl.lit("second"))
    both = pl.concat([TWO_ROUNDS.with_columns(event=pl.lit("first")), second])
    listed = start(A=1900, B=2000, C=2100, D=1500)
    between = podium.rate(TWO_ROUNDS, "macmakko", listed).leaderboard
    expected = by_player(podium.rate(second, "macmakko", between))
    assert by_player(podium.rate(both, "macmakko", listed)) == pytest.approx(expected)


def test_macmakko_needs_rounds():
    with pytest.raises(podium.ModelError, match="round column"):
        podium.rate(results({"A": 1, "B": 2}), "macmakko")
