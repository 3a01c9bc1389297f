import json
from decimal import Decimal

import numpy as np
import polars as pl
import pytest

import podium
from podium.contests.resampling import reruns
from podium.library.luck import luck
from tests.contests.simulation import Field
from tests.support import by_player, results, run_cli, simulated, start


@pytest.mark.parametrize("races", [500, 5000])
def test_ranges_under_batch_hold_the_true_rank(races):
    assert 0.85 <= np.mean([Field(seed).run_random(races).coverage() for seed in range(20)]) <= 0.97


def test_ranges_under_sme_hold_a_real_rerun():
    assert 0.87 <= np.mean([Field(seed).rerun_coverage(500) for seed in range(10)]) <= 0.96


@pytest.mark.parametrize("mixed", [False, True], ids=["ties", "ties, teams and two sizes"])
def test_a_rerun_is_a_replay_of_races_drawn_with_replacement(mixed):
    table = pl.concat(
        [
            simulated(30, size=3 if mixed else 5, seed=1),
            simulated(30, size=5).with_columns(pl.col("match") + 30),
        ]
    )
    table = table.select("match", "player", place=pl.col("place").clip(1, 3))
    table = table.with_columns(
        team=pl.when(pl.col("place") == 3, pl.col("match") > 45, pl.lit(mixed)).then(pl.lit("T"))
    )
    ratings = podium.rate(table, "sme")
    once, twice = np.random.default_rng([7, 2]).integers(60, size=(2, 60), dtype=np.int32)
    picks = once[twice]
    again = pl.concat(table.filter(match=pick + 1).with_columns(match=at) for at, pick in enumerate(picks))
    found = reruns(ratings.traced_replay, np.arange(12), 3, seed=7)[2]
    assert dict(zip(ratings.roster.names, found, strict=True)) == pytest.approx(
        by_player(podium.rate(again, "sme"))
    )


def test_the_official_and_the_order_free_result_stand_side_by_side():
    races = simulated(300, size=3)
    found = luck(races, "1000.00", seed=3)
    assert (found.kind, "rerun" in found.meaning) == ("rerun", True)
    assert found.table.select("player", "rating", "amount").equals(podium.payout(races, "1000.00"))
    assert by_player(found.table, "batch_amount") == by_player(
        podium.payout(races, "1000.00", model="batch"), "amount"
    )
    assert found.table["first"].sum() == pytest.approx(1)
    assert (found.table["amount_low"] <= found.table["amount_high"]).all()
    assert found.table.equals(luck(races, "1000.00", seed=3).table)
    assert not found.table.equals(luck(races, "1000.00", seed=4).table)
    assert luck(races, model="batch").kind == "strength"


def test_a_sure_winner_has_no_luck():
    table = luck(results(*[{"A": 1, "B": 2}] * 50), 10**30, rule="winner").table
    assert table.select("first", "rank_high", "amount_low").rows() == [(1, 1, Decimal(10**30)), (0, 2, 0)]


@pytest.mark.parametrize(("third", "margin", "moves"), [(1508, -1, 473), (1509, 0, 474)])
def test_what_crossing_the_edge_would_move(third, margin, moves):
    """The rule pays 1000, 0, 0 with the third at 1508, and 526, 473, 0 at 1509."""
    found = luck(results({"A": 1, "B": 2, "C": 3}), 1000, start=start(A=1700, B=1690, C=third), k=0)
    assert found.edge.select("player", "margin", "moves").rows() == [("C", margin, moves)]


@pytest.mark.parametrize("model", ["auto", "elo", "thurstone"])
def test_other_models_are_rerun_too(model):
    table = luck(simulated(40), model=model, resamples=20, rule="winner").table
    assert (table["rank_low"] < table["rank_high"]).any()


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (start(A=1), {}, "Give the results"),
        (simulated(9, size=2), {"model": "glicko2"}, "whole events"),
        (simulated(9), {"resamples": 0}, "resamples"),
        (simulated(9), {"seed": -1}, "seed"),
    ],
)
def test_refusals(source, options, words):
    with pytest.raises(podium.PodiumError, match=words):
        luck(source, **options)


def test_the_command_labels_its_ranges():
    ran = run_cli("luck", "example:catan", "--pool", 500, "--resamples", 50)
    assert "how a rerun of the contest could differ" in ran.err
    assert "Amount range" in ran.out
    rows = json.loads(run_cli("luck", "example:catan", "--model", "batch", "--format", "json").out)
    assert rows[0]["rank"] == rows[0]["batch_rank"] == 1


def test_slow_reruns_are_drawn_less_often_unless_asked_for(monkeypatch):
    monkeypatch.setattr("podium.contests.luck._USUAL_WORK", 6000)
    races = simulated(40, size=3)
    assert [luck(races, model=model).resamples for model in ("sme", "auto", "batch")] == [50, 20, 1000]
    assert luck(races, resamples=70).resamples == 70


def test_resamples_are_limited_by_their_memory():
    with pytest.raises(podium.LimitError, match="at most 80,000"):
        luck(results({f"P{at}": at for at in range(250)}), resamples=80_001)
