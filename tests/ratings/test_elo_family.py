"""Worked values and published figures for elo, narula and sme."""

import itertools

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import podium
from tests.support import by_player, results, start

NAMES = "ABCDEF"


def after(model, ratings, places, games=None, **settings):
    names = NAMES[: len(ratings)]
    listed = start(games, **dict(zip(names, ratings, strict=True)))
    rated = by_player(podium.rate(results(dict(zip(names, places, strict=True))), model, listed, **settings))
    return [rated[name] for name in names]


def expectation(a, b):
    return 1 / (1 + 10 ** ((b - a) / 400))


tables = st.lists(st.tuples(st.integers(800, 2400), st.integers(1, 4)), min_size=2, max_size=5)


@given(tables)
def test_elo_plays_everyone_against_everyone(table):
    ratings, places = zip(*table, strict=True)
    share = 20 / (len(table) - 1)
    expected = [
        r + share * sum((p < q) + (p == q) / 2 - expectation(r, s) for s, q in table) for r, p in table
    ]
    assert after("elo", ratings, places, k=20) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("ratings", "places", "games", "expected"),
    [
        ([1000] * 2, [1, 2], None, [1016, 984]),
        ([1000] * 3, [1, 2, 3], None, [1021, 989, 989]),
        ([1000] * 4, [1, 2, 3, 4], 5, [1024, 992, 992, 992]),
        ([1000] * 4, [1, 2, 2, 2], 0, [1048, 984, 984, 984]),
        ([1000] * 4, [1, 2, 2, 2], 4, [1048, 984, 984, 984]),
        ([1000] * 4, [1, 1, 3, 4], None, [1008, 1008, 992, 992]),
        ([1185, 1079, 975, 854], [2, 2, 1, 2], None, [1173, 1069, 1000, 851]),
        ([1500, 1000, 1000, 1000], [1, 2, 2, 2], None, [1517, 996, 996, 996]),
    ],
)
def test_narula(ratings, places, games, expected):
    assert after("narula", ratings, places, games) == expected


@pytest.mark.parametrize(
    ("ratings", "places", "expected"),
    [
        ([1500, 1600, 1400], [1, 2, 3], [1520.482, 1587.206, 1392.312]),
        ([1500] * 4, [1, 2, 2, 2], [1516, 1494.667, 1494.667, 1494.667]),
        ([1500, 1600, 1400, 1550], [1, 2, 2, 4], [1516, 1588.304, 1413.807, 1531.889]),
    ],
)
def test_sme(ratings, places, expected):
    assert after("sme", ratings, places) == pytest.approx(expected, abs=5e-4)


@given(tables)
def test_an_sme_tie_is_the_mean_over_its_orders(table):
    ratings, places = zip(*table, strict=True)
    orders = [
        o for o in itertools.permutations(range(len(table))) if [places[i] for i in o] == sorted(places)
    ]
    expected = list(ratings)
    for order in orders:
        for upper, lower in itertools.pairwise(order):
            gain = 32 * (1 - expectation(ratings[upper], ratings[lower])) / len(orders)
            expected[upper] += gain
            expected[lower] -= gain
    assert after("sme", ratings, places) == pytest.approx(expected)


@pytest.mark.parametrize("model", ["elo", "narula", "sme"])
def test_a_team_plays_at_its_mean_and_shares_its_change(model):
    table = results({"A": 1, "B": 1, "C": 2}).with_columns(team=pl.Series(["x", "x", "y"]))
    rated = podium.rate(table, model, start(A=1400, B=1600, C=1500))
    assert by_player(rated) == {"B": 1616, "C": 1484, "A": 1416}


def test_kerrigans_experiment():
    trials, random = 4000, np.random.default_rng(1)
    scores = np.arange(1100, 2001, 100) + random.normal(0, 200, (5, trials, 10))
    players = np.tile(np.arange(trials * 10), 5)
    table = pl.DataFrame({"match": np.arange(len(players)) // 10, "player": players, "score": scores.ravel()})
    listed = pl.DataFrame(
        {"player": np.arange(trials * 10), "rating": random.uniform(1499, 1501, trials * 10)}
    )
    changes = podium.rate(table, "sme", listed).changes.sort("match", pl.col("player").cast(int))
    before = changes["before"].to_numpy().reshape(scores.shape)
    a, b = np.triu_indices(10, 1)
    correct = (before[..., a] > before[..., b]) == (scores[..., a] > scores[..., b])
    assert 100 * correct.mean(axis=(1, 2))[1:] == pytest.approx([62.3, 72.5, 77.3, 79.2], abs=1)
