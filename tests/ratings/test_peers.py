"""The models that people switch from give the numbers that they had."""

import math

import numpy as np
import polars as pl
import pytest
import trueskill
from openskill.models import PlackettLuce

import podium
from tests.support import by_player, results


def random_matches(seed, *, most_sides, draws=False):
    """Sides of one to three players in finishing order, with their places."""
    random = np.random.default_rng(seed)
    for _ in range(60):
        names = iter(random.permutation([f"P{number}" for number in range(24)]).tolist())
        count = random.integers(2, most_sides + 1)
        sides = [[next(names) for _ in range(random.choice([1, 1, 2, 3]))] for _ in range(count)]
        yield sides, [1, 1] if draws and random.random() < 0.3 else list(range(1, count + 1))


def assert_same_as_peer(model, matches, new, rate, tolerance, **settings):
    rows, peer = [], {}
    for match, (sides, places) in enumerate(matches):
        rated = rate([[peer.get(name) or new() for name in side] for side in sides], ranks=list(places))
        for team, (side, place) in enumerate(zip(sides, places, strict=True)):
            peer.update(zip(side, rated[team], strict=True))
            rows += [{"match": match, "player": name, "team": team, "place": place} for name in side]
    ours = podium.rate(pl.DataFrame(rows), model, **settings)
    assert by_player(ours) == pytest.approx({name: r.mu for name, r in peer.items()}, abs=tolerance)
    sigmas = {name: r.sigma for name, r in peer.items()}
    assert by_player(ours, "deviation") == pytest.approx(sigmas, abs=tolerance)


@pytest.mark.parametrize(("seed", "settings"), [(1, {}), (2, {}), (3, {"beta": 9, "tau": 0.5})])
def test_plackett_luce_equals_openskill(seed, settings):
    peer = PlackettLuce(**settings)
    matches = random_matches(seed, most_sides=8)
    assert_same_as_peer("plackett-luce", matches, peer.rating, peer.rate, 1e-9, **settings)


@pytest.mark.parametrize(
    ("shape", "settings"),
    [
        ({"most_sides": 8}, {}),
        ({"most_sides": 4}, {"beta": 9, "tau": 0.5, "draw_probability": 0}),
        ({"most_sides": 2, "draws": True}, {}),
    ],
)
def test_thurstone_equals_trueskill(shape, settings):
    peer = trueskill.TrueSkill(**settings)
    assert_same_as_peer(
        "thurstone", random_matches(4, **shape), peer.create_rating, peer.rate, 1e-4, **settings
    )


GLICKMANS_PLAYERS = pl.DataFrame(
    {"player": ["Me", "A", "B", "C"], "rating": [1500, 1400, 1550, 1700], "deviation": [200, 30, 100, 300]}
)


def test_glickmans_example():
    table = results({"Me": 1, "A": 2}, {"Me": 2, "B": 1}, {"Me": 2, "C": 1}, event="e")
    me = podium.rate(table, "glicko2", GLICKMANS_PLAYERS).leaderboard.filter(player="Me")
    assert me["rating"].item() == pytest.approx(1464.06, abs=0.01)
    assert me["deviation"].item() == pytest.approx(151.52, abs=0.01)
    assert me["volatility"].item() == pytest.approx(0.05999, abs=1e-5)


def test_glicko2_grows_less_sure_of_a_player_with_each_period_missed():
    away = results({"B": 1, "C": 2}, {"B": 1, "C": 2}, event=["one", "two"])
    expected = math.sqrt(30**2 + 2 * (0.06 * 173.7178) ** 2)
    assert by_player(podium.rate(away, "glicko2", GLICKMANS_PLAYERS), "deviation")["A"] == pytest.approx(
        expected
    )
    back = results({"B": 1, "C": 2}, {"B": 1, "C": 2}, {"A": 1, "B": 2}, event=["one", "two", "three"])
    changes = podium.rate(back, "glicko2", GLICKMANS_PLAYERS).changes
    assert by_player(changes, "deviation")["A"] == pytest.approx(expected)
