import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import podium
from podium.ratings.chances import place_chances
from podium.ratings.registry import model_names
from tests.support import results, simulated, start

every_model = pytest.mark.parametrize("model", model_names())


def duels(matches):
    return simulated(matches, size=2).with_columns(round=(pl.col("match") + 2) // 3)


@given(st.floats(-4, 4), st.integers(1, 70))
def test_hopeless_outsiders_leave_two_rivals_chances_as_they_were(lead, outsiders):
    strengths = np.array([lead, 0, *[-50] * outsiders], float)
    chances = place_chances(strengths, np.full(len(strengths), 0.5), "logistic")
    assert chances[0, 0] == pytest.approx(1 / (1 + np.exp(-lead)), abs=0.01)
    assert chances.sum(axis=0) == pytest.approx(1)


def test_normal_place_chances_equal_a_simulation():
    strength, variance = np.array([1.0, 0.2, 0.0, -1.5]), np.array([0.5, 3.0, 1.0, 0.8])
    performances = np.random.default_rng(0).normal(strength, np.sqrt(variance), (400_000, 4))
    places = (-performances).argsort(axis=1).argsort(axis=1)
    expected = np.array([(places == place).mean(axis=0) for place in range(4)]).T
    assert place_chances(strength, variance, "normal") == pytest.approx(expected, abs=0.003)


@every_model
def test_chances_add_up_for_any_table(model):
    table = podium.rate(duels(30), model).predict(["p001", ["P002", "P003"], "P004", "Stranger"])
    assert table["side"].to_list() == ["P001", "P002 & P003", "P004", "Stranger"]
    assert table["games"][3] == 0
    places = table.select("^place_.*$").to_numpy()
    assert [*places.sum(axis=0), *places.sum(axis=1), table["win"].sum()] == pytest.approx([1] * 9, abs=1e-9)


@every_model
@pytest.mark.parametrize("gap", [2000, 1e8])
def test_an_overwhelming_favourite_is_nearly_certain(model, gap):
    listed = start(A=1000 + gap, B=1000, C=1000, D=1000)
    wins = podium.rate(results({"X": 1, "Y": 2}, round=1), model, listed).predict(list("ABCD"))["win"]
    assert wins[0] > 0.98
    assert wins.sum() == pytest.approx(1)


def test_draws_come_at_the_leagues_own_rate():
    table = results(
        *[{"A": 1, "B": 1}, {"A": 1, "B": 2}, {"A": 2, "B": 1}, {"A": 1, "B": 1}, {"A": 1, "B": 1}] * 100
    )
    chances = podium.rate(table, "elo", k=1).predict(["A", "B"])
    assert chances["draw"].to_list() == pytest.approx([0.6, 0.6], abs=0.01)
    assert chances["win"].sum() + chances["draw"][0] == pytest.approx(1)
    assert "draw" not in podium.rate(duels(9), "elo").predict(["P001", "P002"]).columns


def test_a_handicap_evens_a_game():
    ratings = podium.rate(results({"X": 1, "Y": 2}), "egf", start(A=1750, B=2000))
    assert ratings.predict(["A", "B"], handicaps=[3, 0])["win"].to_list() == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("sides", "words"),
    [
        (["Renee", "Bo"], "Did you mean 'Renée'"),
        (["Bo", "bo"], "twice"),
        (["Bo"], "two or more"),
        ("Bo", "two"),
    ],
)
def test_a_bad_table_is_explained(sides, words):
    with pytest.raises(podium.InputError, match=words):
        podium.rate(results({"Renée": 1, "Bo": 2})).predict(sides)


def test_forecasts_list_each_pair_in_name_order():
    table = results({"C": 1, "A": 2, "B": 3}, {"D": 1, "B": 2, "A": 2}).with_columns(
        team=pl.Series([None, None, None, "won", "lost", "lost"])
    )
    forecasts = podium.rate(table, "elo", start(A=1900, B=1500, C=1500, D=1500), k=0).forecasts()
    assert forecasts.drop("p").rows() == [(1, "A", "B"), (1, "A", "C"), (1, "B", "C"), (2, "lost", "won")]
    assert forecasts["p"].to_list() == pytest.approx([10 / 11, 10 / 11, 0.5, 1 / (1 + 10**-0.5)])


@every_model
def test_no_model_looks_ahead(model):
    table = duels(120)
    whole = podium.rate(table, model)
    for matches in (15, 48, 99):
        part = podium.rate(table.filter(pl.col("match") <= matches), model)
        assert part.forecasts().equals(whole.forecasts(slice(matches)))
        assert part.changes.equals(whole.changes.head(2 * matches))


@pytest.mark.parametrize("model", [name for name in model_names() if name != "batch"])
def test_a_prediction_is_the_next_matchs_forecast(model):
    table = duels(61).with_columns(event="round").drop("date")
    forecast = podium.rate(table, model).forecasts().row(-1, named=True)
    before = podium.rate(table.head(-2), model)
    assert before.predict([forecast["a"], forecast["b"]])["win"][0] == pytest.approx(forecast["p"])


@every_model
def test_a_forecast_does_not_depend_on_its_own_result(model):
    table = duels(45).drop("score")
    overturned = table.with_columns(
        place=pl.when(pl.col("match") == 45).then(3 - pl.col("place")).otherwise("place")
    )
    one, other = (podium.rate(games, model).forecasts() for games in (table, overturned))
    assert one.drop("p").equals(other.drop("p"))
    assert one["p"].to_list() == pytest.approx(other["p"].to_list(), abs=1e-12)


def test_any_collection_is_a_team_and_seats_count_from_one():
    ratings = podium.rate(duels(30), "elo")
    names = ratings.leaderboard["player"]
    expected = ratings.predict([names[:2].to_list(), names[2:4].to_list()])
    assert ratings.predict(team for team in (names[:2], names[2:4].to_numpy())).equals(expected)
    for seats in ([0, 1], ["E", "W"], [1]):
        with pytest.raises(podium.InputError, match="seat"):
            ratings.predict(names[:2], seats=seats)


@pytest.mark.parametrize("lead", [0, 1e6])
def test_the_first_places_of_a_large_field_match_a_simulation(lead):
    random = np.random.default_rng(0)
    strength, variance = random.normal(0, 1, 60), random.uniform(0.3, 2, 60)
    strength[0] += lead
    order = np.argsort(-random.normal(strength, np.sqrt(variance), (40_000, 60)))
    seen = np.column_stack([np.bincount(order[:, place], minlength=60) for place in range(3)]) / len(order)
    assert place_chances(strength, variance, "normal") == pytest.approx(seen, abs=0.008)


def test_the_largest_field_that_is_allowed():
    found = podium.rate("example:catan", "elo").predict(range(5000))
    assert found["place_3"].to_numpy() == pytest.approx(1 / 5000)
