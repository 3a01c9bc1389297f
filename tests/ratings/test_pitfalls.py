"""Faults that users meet in other rating tools."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

import podium
from tests.support import by_player, results, simulated, start

ranking_models = pytest.mark.parametrize("model", ["auto", "batch", "elo", "plackett-luce", "thurstone"])


@pytest.mark.parametrize("model", ["auto", "batch", "elo", "plackett-luce", "sme", "thurstone"])
def test_tied_sides_are_equal_and_in_their_place(model):
    rated = by_player(podium.rate(results({"A": 1, "B": 1, "C": 3, "D": 4}), model))
    assert rated["A"] == rated["B"] > rated["C"] > rated["D"]
    rated = by_player(
        podium.rate(results({"A": True, "B": False, "C": False, "D": False}, column="winner"), model)
    )
    assert rated["A"] > rated["B"] == rated["C"] == rated["D"]
    rated = by_player(podium.rate(results({"A": 1, "B": 1, "C": 3, "D": 3, "E": 5}), model))
    assert rated["A"] == rated["B"] > rated["C"] == rated["D"] > rated["E"]


@ranking_models
def test_zero_is_a_score_and_a_rating(model):
    drawn = podium.rate(results({"A": 0, "B": 0}, column="score"), model, start(A=0, B=0))
    assert by_player(drawn) == pytest.approx({"A": 0, "B": 0}, abs=1e-9)
    assert drawn.changes["place"].to_list() == [1, 1]


@ranking_models
@pytest.mark.parametrize("field", [150, 5000])
def test_one_large_race_ranks_newcomers_in_finishing_order(model, field):
    names = [f"P{number}" for number in np.random.default_rng(0).permutation(field)]
    ratings = podium.rate(results({name: at + 1 for at, name in enumerate(names)}), model)
    assert ratings.leaderboard["player"].to_list() == names
    assert ratings.leaderboard["rating"].is_unique().all()
    initial = ratings.settings["initial"]
    assert ratings.leaderboard["rating"].is_between(-initial, 3 * initial).all()


def test_elo_keeps_its_total():
    table = results(*[{"A": 1, "B": 2}, {"A": 2, "B": 1}] * 1000)
    assert podium.rate(table, "elo").leaderboard["rating"].sum() == pytest.approx(3000, abs=1e-9)


@pytest.mark.parametrize("size", [2, 4])
def test_a_sole_winner_never_loses_by_it(size):
    changes = podium.rate(simulated(1500, size=size, spread=3)).changes
    winners = changes.filter((pl.col("place") == 1).sum().over("match") == 1, place=1)
    assert (winners["after"] >= winners["before"]).all()


@pytest.mark.parametrize("loser", ["P000", "P003", "Newcomer"])
def test_a_wider_win_never_gains_less(loser):
    past = simulated(100, players=6, size=2).select("match", "player", "score")
    gains = []
    for margin in (2, 9, 40):
        last = pl.DataFrame(
            {"match": 101, "player": ["P001", loser], "score": [float(margin), 0]}, past.schema
        )
        gains.append(podium.rate(pl.concat([past, last])).changes["change"][-2])
    assert 0 <= gains[0] <= gains[1] <= gains[2]
    assert gains[2] > gains[0]


@pytest.mark.parametrize("chance", [0.5, 0.8])
def test_two_against_one_is_worth_what_the_results_say(chance):
    random, rows = np.random.default_rng(2), []
    for match in range(800):
        one, two, alone = random.permutation(list("ABCDEF"))[:3].tolist()
        won = random.random() < chance
        rows += [(match, one, "pair", won), (match, two, "pair", won), (match, alone, "alone", not won)]
    ratings = podium.rate(pl.DataFrame(rows, ["match", "player", "team", "winner"], orient="row"))
    assert ratings.predict([["A", "B"], "C"])["win"][0] == pytest.approx(chance, abs=0.07)


def test_a_seats_worth_is_not_credited_to_whoever_sits_there():
    random, rows = np.random.default_rng(5), []
    for match in range(3000):
        first, second = ("A", "B") if random.random() < 0.85 else ("B", "A")
        won = random.random() < 0.6
        rows += [(match, first, 1, won), (match, second, 2, not won)]
    table = pl.DataFrame(rows, ["match", "player", "seat", "winner"], orient="row")
    ratings = podium.rate(table)
    assert by_player(ratings)["A"] == pytest.approx(by_player(ratings)["B"], abs=20)
    assert ratings.learnt["seat_1"] - ratings.learnt["seat_2"] == pytest.approx(400 * np.log10(1.5), abs=20)
    assert ratings.predict(["B", "A"], seats=[1, 2])["win"][0] == pytest.approx(0.6, abs=0.04)
    assert any("seat 1 +" in remark for remark in ratings.remarks)


def test_one_lucky_game_and_an_absent_leader_are_listed_without_a_rank():
    days = [date(2026, 1, 1)] * 8 + [date(2026, 1, 1) + timedelta(365)] * 12
    games = [*[{"Gone": 1, "A": 2, "B": 3}] * 8, *[{"A": 1, "B": 2}, {"A": 2, "B": 1}] * 5, {"A": 1, "B": 2}]
    board = podium.rate(results(*games, {"Lucky": 1, "A": 2, "B": 3}, date=days)).leaderboard
    assert board.select("rank", "player", "provisional", "inactive").rows() == [
        (1, "A", False, False),
        (2, "B", False, False),
        (None, "Lucky", True, False),
        (None, "Gone", False, True),
    ]
