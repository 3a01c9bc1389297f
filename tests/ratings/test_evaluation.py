import io

import numpy as np
import polars as pl
import pytest

import podium
from tests.support import results, run_cli, simulated, start


@pytest.mark.parametrize("model", ["auto", "thurstone"])
def test_pair_scores_follow_from_the_forecasts(model):
    table = simulated(101, size=5).with_columns(pl.col("place").clip(1, 4)).drop("score")
    place = table.select("match", "player", "place")
    pairs = (
        podium.rate(table, model)
        .forecasts()
        .join(place, left_on=["match", "a"], right_on=["match", "player"])
        .join(place, left_on=["match", "b"], right_on=["match", "player"], suffix="_b")
        .filter(pl.col("match") > 50, pl.col("place") != pl.col("place_b"))
        .with_columns(came=pl.when(pl.col("place") < pl.col("place_b")).then("p").otherwise(1 - pl.col("p")))
    )
    by_match = pairs.group_by("match").agg(
        loss=-pl.col("came").log().mean(), right=(pl.col("came") > 0.5).mean()
    )
    found = podium.evaluate(table, model)
    scores = found.table.row(0, named=True)
    assert scores["matches"] == 51
    assert scores["log_loss"] == pytest.approx(by_match["loss"].mean())
    assert scores["pair_accuracy"] == pytest.approx(by_match["right"].mean())
    assert np.average(found.calibration["observed"], weights=found.calibration["matches"]) == pytest.approx(
        by_match["right"].mean()
    )


def test_winner_log_loss_is_that_of_the_predicted_win():
    table, listed = results(*[{"A": 1, "B": 2, "C": 3}] * 2), start(A=1900, B=1500, C=1500)
    win = podium.rate(table, "elo", listed, k=0).predict(["A", "B", "C"])["win"][0]
    found = podium.evaluate(table, {"elo": {"k": 0}}, start=listed)
    assert found.table["winner_log_loss"].item() == pytest.approx(-np.log(win), abs=1e-6)


def test_tuning_finds_that_a_game_of_pure_luck_needs_a_small_k():
    found = podium.evaluate(simulated(600, spread=0), "elo", tune=True)
    assert found.tuned["elo"]["k"] < 5
    assert found.table["model"].to_list() == ["elo (tuned)", "elo"]


def test_the_command_compares_all_models_that_fit_and_charts_them(tmp_path):
    done = run_cli("evaluate", "example:catan", "--format", "csv", "--plot", tmp_path / "calibration.svg")
    table = pl.read_csv(io.StringIO(done.out))
    assert table["log_loss"].is_sorted()
    assert {"auto", "elo", "batch"} < set(table["model"])
    assert "egf" in done.err
    assert "plackett-luce" in (tmp_path / "calibration.svg").read_text()


def test_predict_command_takes_teams():
    done = run_cli("predict", "example:catan", "Ada+Imani", "jonas+Femi", "--format", "csv")
    table = pl.read_csv(io.StringIO(done.out))
    assert table["side"].to_list() == ["Ada & Imani", "Jonas & Femi"]
    assert table["win"][0] > 0.7


def test_settings_of_one_model_are_compared_on_the_chosen_matches():
    day = pl.date(2026, 1, 1) + pl.duration(days=pl.col("match").rank("dense") - 1)
    table = simulated(40).with_columns(date=day)
    by_date = podium.evaluate(table, ["elo", ("elo", {"k": 0})], holdout="2026-02").table
    assert dict(by_date.select("model", "matches").rows()) == {"elo": 9, "elo k=0": 9}
    assert by_date.filter(model="elo k=0")["log_loss"].item() == pytest.approx(np.log(2))
    assert podium.evaluate(table, "elo", holdout=0.1).table["matches"].item() == 4
    with pytest.raises(podium.SettingError, match="holdout"):
        podium.evaluate(table, "elo", holdout=20)


def test_a_very_large_field_is_scored_on_a_fair_sample_of_pairs():
    random = np.random.default_rng(0)
    skill = random.normal(size=12_000)
    table = pl.DataFrame({"match": 1, "player": range(12_000), "score": skill + random.normal(size=12_000)})
    listed = pl.DataFrame({"player": range(12_000), "rating": 200 * skill})
    # Normal variables with a correlation of sqrt(1/2) order three pairs in four alike.
    assert podium.evaluate(table, "sme", start=listed).table["pair_accuracy"].item() == pytest.approx(
        0.75, abs=0.01
    )
