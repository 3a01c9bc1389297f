import numpy as np
import polars as pl
import pytest

import podium
from podium.ratings.models.auto import fit
from tests.support import by_player, simulated, start


def log_loss(table, model="auto"):
    return podium.evaluate(table, model).table["log_loss"].item()


def test_it_beats_the_best_tuned_peer_on_real_histories(shared):
    peers = pl.read_csv(shared / "histories/peers.csv").group_by("history").agg(pl.col("tuned").min())
    behind = {
        name: log_loss(shared / f"histories/{name}.csv.gz") - best
        for name, best in peers.rows()
        if name != "codeforces"
    }
    assert sum(gap < 0 for gap in behind.values()) >= 10, behind
    assert max(behind.values()) < 0.002, behind


def test_it_sees_through_pure_luck():
    table = simulated(1500, spread=0)
    assert log_loss(table) < np.log(2) + 0.002
    assert podium.rate(table).leaderboard["rating"].is_between(1475, 1525).all()


def test_ratings_are_on_the_elo_scale_and_deviations_cover_the_truth():
    random = np.random.default_rng(1)
    truth = random.normal(1500, 200, 100)
    a = random.integers(0, 100, 8000)
    b = (a + random.integers(1, 100, 8000)) % 100
    won = random.random(8000) < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
    table = pl.DataFrame(
        {"match": np.arange(16000) // 2, "player": np.c_[a, b].ravel(), "winner": np.c_[won, ~won].ravel()}
    )
    board = podium.rate(table).leaderboard.sort(pl.col("player").cast(int))
    error = board["rating"].to_numpy() - truth
    error -= error.mean()
    assert np.polyfit(board["rating"], truth, 1)[0] == pytest.approx(1, abs=0.1)
    assert 0.85 <= np.mean(np.abs(error) < 2 * board["deviation"].to_numpy()) <= 1


def test_margins_help_even_when_titles_count_on_other_scales():
    table = simulated(600, players=60)
    mixed = table.with_columns(game=pl.col("match") % 2).with_columns(
        pl.col("score") * (1 + 999 * pl.col("game"))
    )
    assert log_loss(mixed) == pytest.approx(log_loss(table), abs=0.002)
    assert log_loss(table) < log_loss(table.drop("score")) - 0.002


def test_every_move_between_matches_is_accounted_for():
    changes = podium.rate(simulated(200)).changes.with_columns(
        previous=pl.col("after").shift().over("player")
    )
    explained = changes["previous"].fill_null(1500) + changes["drift"] + changes["recalibration"]
    assert explained.to_numpy() == pytest.approx(changes["before"].to_numpy())
    assert 0 < (changes["recalibration"] != 0).mean() < 0.5


def test_appending_changes_nothing_earlier_even_with_new_columns_and_a_moving_window(monkeypatch):
    monkeypatch.setattr(fit, "WINDOW_ROWS", 500)
    early = simulated(150, players=20, size=9).drop("score")
    late = simulated(220, players=25, size=3).filter(pl.col("match") > 150).with_columns(seat=pl.col("place"))
    before, after = podium.rate(early), podium.rate(pl.concat([early, late], how="diagonal"))
    assert before.forecasts().equals(after.forecasts(slice(150)))
    assert before.changes["after"].equals(after.changes["after"].head(early.height))


def test_renaming_players_changes_no_rating():
    table = simulated(80, players=30, size=12).with_columns(pl.col("place") // 3).drop("score")
    renamed = table.with_columns(pl.col("player").str.reverse())
    expected = {name[::-1]: rating for name, rating in by_player(podium.rate(table)).items()}
    assert by_player(podium.rate(renamed)) == pytest.approx(expected, abs=1e-6)


def test_start_ratings_are_taken_at_their_word():
    ratings = podium.rate(simulated(40, players=4), start=start(P000=0, P001=100, Away=1234))
    first = ratings.changes.filter(match=1)
    assert (by_player(first, "before")["P000"], by_player(first, "before")["P001"]) == (0, 100)
    assert by_player(ratings)["Away"] == 1234


def test_form_that_is_gone_in_days_does_not_toss_the_leaderboard_about(shared):
    ratings = podium.rate(shared / "histories/root_league.csv.gz")
    veterans = ratings.changes.filter(pl.int_range(pl.len()).over("player") >= 100)
    assert ratings.learnt["form_days"] < 7
    assert (veterans["after"] - veterans["before"]).abs().mean() < 16  # as under Elo with K = 32


def test_a_crowd_larger_than_the_window_is_ranked_as_well_as_by_the_true_model(monkeypatch):
    monkeypatch.setattr(fit, "WINDOW_ROWS", 4000)
    random = np.random.default_rng(3)
    truth = random.normal(size=2000)
    seated = np.concatenate([random.permutation(2000) for _ in range(100)])
    played = (truth[seated] + random.normal(size=len(seated))).reshape(-1, 2, 2).sum(axis=2)
    rows = np.arange(len(seated))
    won = (played == played.max(axis=1, keepdims=True)).repeat(2)
    table = pl.DataFrame({"match": rows // 4, "team": rows // 2 % 2, "player": seated, "winner": won})

    def likeness(model):
        board = podium.rate(table, model=model).leaderboard.sort(pl.col("player").cast(int))
        return np.corrcoef(board["rating"], truth)[0, 1]

    assert likeness("auto") > likeness("thurstone") - 0.003
