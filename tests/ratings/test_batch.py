import numpy as np
import polars as pl
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp

import podium
from tests.support import by_player, results, simulated

SCALE = 400 / np.log(10)


def test_the_fit_and_its_errors_equal_a_general_optimisers():
    table = simulated(40, players=6, size=4).with_columns(pl.col("player").str.slice(1).cast(int))
    # The last two of every third match play as one team.
    table = table.with_columns(
        place=pl.when(pl.col("match") % 3 == 0).then(pl.col("place").clip(1, 3)).otherwise("place")
    ).with_columns(team="place")
    sides = table.sort("match", "place").group_by("match", "place", maintain_order=True).agg("player")
    orders = sides.group_by("match", maintain_order=True).agg("player")["player"].to_list()

    def loss(x):
        total = (x * SCALE / 200) @ (x * SCALE / 200) / 2
        for order in orders:
            strengths = [x[side].mean() for side in order]
            total -= sum(strengths[at] - logsumexp(strengths[at:]) for at in range(len(order) - 1))
        return total

    best = minimize(loss, np.zeros(6)).x
    steps = 1e-3 * np.eye(6)
    hessian = [
        [loss(best + a + b) - loss(best + a) - loss(best + b) + loss(best) for a in steps] for b in steps
    ]
    board = podium.rate(table, "batch").leaderboard.sort("player")
    assert board["rating"].to_numpy() == pytest.approx(1500 + SCALE * best, abs=0.01)
    errors = SCALE * np.sqrt(np.linalg.inv(np.array(hessian) / 1e-6).diagonal())
    assert board["deviation"].to_numpy() == pytest.approx(errors, rel=2e-3)


def test_the_order_of_matches_is_irrelevant():
    table = simulated(300).drop("date").with_columns(pl.col("place").clip(1, 3))
    assert by_player(podium.rate(table.reverse(), "batch")) == pytest.approx(
        by_player(podium.rate(table, "batch")), abs=1e-6
    )


@pytest.mark.parametrize("first", [1, 2])
def test_one_win_each_is_equal(first):
    ratings = podium.rate(results({"A": first, "B": 1.5}, {"A": 1.5, "B": first}), "batch")
    assert by_player(ratings) == {"A": 1500, "B": 1500}
    assert not any("groups" in remark for remark in ratings.remarks)


def test_two_draws_count_as_one_win_each():
    won = [{"A": 1, "B": 2}] * 3
    drawn = podium.rate(results(*won, *[{"A": 1, "B": 1}] * 2), "batch")
    split = podium.rate(results(*won, {"A": 1, "B": 2}, {"A": 2, "B": 1}), "batch")
    for column in ("rating", "deviation"):
        assert by_player(drawn, column) == pytest.approx(by_player(split, column))


def test_an_unbeaten_player_and_groups_that_never_meet():
    ratings = podium.rate(results(*[{"A": 1, "B": 2}] * 500, {"C": 1, "D": 2}), "batch")
    assert ratings.leaderboard["player"].to_list() == ["A", "C", "D", "B"]
    assert ratings.leaderboard["rating"].is_between(500, 2500).all()
    assert any("cannot be compared" in remark for remark in ratings.remarks)
