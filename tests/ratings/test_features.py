"""Pre-match figures on the user's own rows, fixtures in bulk, and going on with new results."""

import io
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import podium
from podium.ratings.chances import place_chances
from podium.ratings.win_chances import win_chances
from tests.support import results, run_cli, simulated

COLUMNS = {"match": "uid", "player": "acct", "team": "camp", "winner": "ok", "date": "at"}


@pytest.fixture(scope="module")
def games():
    """Doubles as a warehouse gives them: integer ids, categories, a zone, any order and any index."""
    random = np.random.default_rng(0)
    won = random.random(60) < 0.5
    return pd.DataFrame(
        {
            "uid": np.repeat(random.permutation(60) + 500, 4),
            "at": pd.date_range("2026-03-01 00:30", periods=60, freq="12h", tz="Europe/Berlin").repeat(4),
            "acct": np.concatenate([random.permutation(9)[:4] + 7 for _ in won]).astype("int32"),
            "camp": pd.Categorical(["sun", "sun", "moon", "moon"] * 60),
            "ok": np.column_stack([won, won, ~won, ~won]).ravel(),
        }
    ).sample(frac=1, random_state=0)


def test_results_keep_the_types_of_the_frame(games):
    ratings, frame = podium.rate(games, columns=COLUMNS), pl.from_pandas(games)
    keys = {"uid": "match", "acct": "player", "at": "date", "camp": "team"}
    assert frame.join(ratings.changes, left_on=list(keys), right_on=list(keys.values())).height == 240
    assert ratings.leaderboard["player"].dtype == pl.Int32
    duels = podium.rate(pl.DataFrame({"id": ["1", "2"], "winner": [5, 6], "loser": [6, 7]}), "elo")
    assert duels.forecasts().select("match", "a", "b").rows() == [("1", 5, 6), ("2", 6, 7)]
    assert podium.payout(duels, 100)["amount"].sum() >= 98


def test_days_begin_at_the_frames_own_midnight(games):
    assert len(podium.read(games, columns=COLUMNS, until="2026-03-01")) == 2


def test_features_stand_on_the_frames_own_rows(games):
    found = podium.features(games, columns=COLUMNS)
    pd.testing.assert_frame_equal(found[games.columns], games)
    ratings = podium.rate(games, columns=COLUMNS)
    both = found.merge(ratings.changes.to_pandas(), left_on=["uid", "acct"], right_on=["match", "player"])
    assert both["rating_before"].to_numpy() == pytest.approx(both["before"])
    first = both.merge(ratings.forecasts().to_pandas(), left_on=["uid", "camp"], right_on=["match", "a"])
    assert first["win_chance"].to_numpy() == pytest.approx(first["p"])
    assert found["games_before"].equals(
        games.sort_values("at").groupby("acct").cumcount()[games.index].astype("int32")
    )
    team = found.groupby(["uid", "camp"])["rating_before"].transform("mean")
    assert found["team_rating_before"].to_numpy() == pytest.approx(team)
    everyone = found.groupby("uid")["rating_before"].transform("mean")
    assert found["opponent_rating_before"].to_numpy() == pytest.approx(2 * everyone - team)


@pytest.mark.parametrize("model", ["auto", "batch", "glicko2"])
def test_no_feature_depends_on_its_own_or_a_later_result(model):
    table = simulated(40, size=2, players=5).select("match", "player", "place", event=pl.col("match") % 3)
    later = pl.col("match") >= 30
    turned = table.with_columns(place=pl.when(later).then(3 - pl.col("place")).otherwise("place"))
    one, other = (
        podium.features(t, model).drop("place").filter(pl.col("match") <= 30) for t in (table, turned)
    )
    assert_frame_equal(one, other)


def test_a_row_a_match_gets_each_sides_features_and_unplayed_rows_none():
    table = pl.DataFrame(
        [("A", "B", 0, 1), (None,) * 4, ("A", "C", None, None), ("B", "A", 2, 2)],
        ["home", "away", "home_goals", "away_goals"],
        orient="row",
    )
    found = podium.features(table, "elo")
    assert found["home_rating_before"].to_list() == [1500, None, None, 1516]
    assert found["away_win_chance"][3] == pytest.approx(1 / (1 + 10 ** (32 / 400)))


@pytest.mark.parametrize("model", ["auto", "thurstone"])
def test_each_fixture_gets_the_features_that_it_would_have_had_as_the_next_match(games, model):
    past, future = (games[games["at"] < "2026-03-28"], games[games["at"] >= "2026-03-28"].copy())
    future.loc[future["acct"] == 8, "acct"] = 99  # a newcomer
    ratings = podium.rate(past, model, columns=COLUMNS)
    found = podium.predict(ratings, future.drop(columns="ok"))
    for _, match in future.groupby("uid"):
        pd.testing.assert_frame_equal(
            found.loc[match.index],
            podium.features(match, start=ratings).drop(columns="ok"),
            check_dtype=False,
        )


def test_fixtures_from_the_command_line(tmp_path):
    (tmp_path / "past.csv").write_text("Home,Away,FTHG,FTAG\nA,B,2,0\n")
    (tmp_path / "next.csv").write_text("Home,Away,FTHG,FTAG\nb,A,,\nNew,A,,\n")
    done = run_cli(
        "predict", tmp_path / "past.csv", "--fixtures", tmp_path / "next.csv", "-m", "elo", "--format", "csv"
    )
    assert pl.read_csv(io.StringIO(done.out))["home_rating_before"].to_list() == [1484, 1500]
    done = run_cli("features", tmp_path / "past.csv", "--format", "csv")
    assert pl.read_csv(io.StringIO(done.out))["away_win_chance"].to_list() == [0.5]


def test_a_frame_is_not_taken_for_a_list_of_names(games):
    with pytest.raises(podium.InputError, match=r"podium\.predict"):
        podium.rate(games, "elo", columns=COLUMNS).predict(games)


@pytest.mark.parametrize("model", ["auto", "elo"])
def test_going_on_equals_rating_everything(games, model):
    new = (games["at"] >= "2026-03-25") | (games["at"] < "2026-03-02")  # with some that are reported late
    kept = pickle.loads(pickle.dumps(podium.rate(games[~new], model, columns=COLUMNS, initial=1000)))
    whole, continued = (
        podium.rate(games, model, columns=COLUMNS, initial=1000),
        podium.rate(games[new], start=kept),
    )
    assert_frame_equal(continued.leaderboard, whole.leaderboard)
    assert_frame_equal(continued.changes, whole.changes)
    with pytest.raises(podium.InputError, match="rated already"):
        podium.rate(games[new], start=continued)


def test_each_days_table_may_number_its_matches_from_one():
    first = podium.rate(results({"A": 1, "B": 2}), "elo")
    assert podium.rate(results({"A": 1, "C": 2}), start=first).changes["match"].n_unique() == 2


def test_overlapping_downloads_without_match_numbers_are_not_counted_twice():
    table = pl.DataFrame(
        {"date": ["2026-01-01", "2026-01-02", "2026-01-02"], "winner": list("ABC"), "loser": list("BCB")}
    )
    first = podium.rate(table.head(2), "elo")
    assert len(podium.rate(table.tail(1), start=first).history) == 3
    with pytest.raises(podium.InputError, match=r"row 0.*rated already"):
        podium.rate(table.tail(2), start=first)


@pytest.mark.parametrize("sides", [3, 8, 50])
@pytest.mark.parametrize("link", ["normal", "logistic"])
def test_win_chances_agree_with_the_chances_of_each_place(sides, link):
    random = np.random.default_rng(sides)
    strength, variance = random.normal(0, 1.5, sides), random.uniform(0.4, 2, sides)
    found = win_chances(np.array([0, sides]), strength, variance, link)
    assert found == pytest.approx(place_chances(strength, variance, link)[:, 0], abs=1e-5)


def test_a_column_given_as_a_keyword_is_explained(games):
    with pytest.raises(podium.SettingError, match=r"columns=\{'player': 'acct'\}"):
        podium.rate(games, player="acct")
