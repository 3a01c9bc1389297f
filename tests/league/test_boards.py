"""Boards by title and season, points, and a league as a source."""

import time
from datetime import datetime

import polars as pl
import pytest

import podium
from podium.league.errors import NotFoundError
from podium.ratings.registry import DEFAULT_MODEL
from tests.league.helpers import assert_equals_replay, ratings_of, sheet
from tests.support import by_player, simulated, start


@pytest.fixture(params=["UTC", "America/Los_Angeles"])
def any_server(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("any_server")
def test_a_berlin_season_ends_at_midnight_in_berlin(league, tmp_path):
    league.configure(time_zone="Europe/Berlin")
    league.set_season("Winter", "2026-01-01", "2026-03-31")
    times = ["2026-03-31T21:30Z", "2026-03-31T22:30Z"]
    league.record(["A", "B"], date=times[0])
    league.record(["C", "D"], date=times[1])
    sheet("EF", "GH", date=times).write_csv(tmp_path / "zoned.csv")
    league.import_results(tmp_path / "zoned.csv")
    league.import_results(sheet("IJ", "KL", date=["2026-03-31 23:59:00", "2026-04-01 00:00:00"]))
    league.import_results(sheet("MN", "OP", date=[datetime.fromisoformat(one) for one in times]))
    assert sorted(league.leaderboard(season="winter")["player"]) == list("ABEFIJMN")


def test_a_new_time_zone_moves_instants_and_leaves_typed_dates(league):
    league.record(["A", "B"], date="2026-03-31T22:30Z")
    league.record(["B", "A"], date="2026-03-31 23:00")
    league.configure(time_zone="europe/berlin")
    assert league.matches()["date"].dt.to_string("%d %H:%M").to_list() == ["01 00:30", "31 23:00"]
    assert_equals_replay(league)
    league.undo()
    assert league.matches()["match"].to_list() == [2, 1]


@pytest.mark.parametrize("model", ["elo", DEFAULT_MODEL])
def test_a_leader_who_stays_away_for_a_year_is_inactive_however_often_one_looks(league, model):
    league.configure(model=model)
    league.import_results(
        sheet(*["AB", "AC"] * 4, *["BC", "CB"] * 3, date=["2025-01-01"] * 8 + ["2026-01-02"] * 6)
    )
    board = league.leaderboard()
    leader = board.filter(player="A").row(0, named=True)
    assert (leader["rank"], leader["inactive"], leader["games"]) == (None, True, 8)
    assert leader["rating"] == board["rating"].max()
    assert board["rank"].to_list() == [1, 2, None]
    assert all(league.leaderboard().equals(board) for _ in range(3))
    assert league.player("A").history.height == 8
    league.configure(inactive_days=0)
    assert league.leaderboard()["player"][0] == "A"


def test_each_board_has_its_own_matches_and_model(league):
    table = simulated(60, size=2).with_columns(game=pl.when(pl.col("match") % 2 == 0).then(pl.lit("Go")))
    league.set_game("Go", model="egf", settings={"initial": 900})
    league.set_season("Early", "2026-01-01", "2026-01-10", model="sme", settings={"k": 10})
    early, go = pl.col("match") <= 30, pl.col("game") == "Go"
    boards = [
        ({"game": "go"}, [go], "egf", {"initial": 900}),
        ({"season": "Early"}, [early], "sme", {"k": 10}),
        ({"season": "Early", "game": "Go"}, [early, go], "egf", {"initial": 900}),
    ]
    for seen in (20, 25, 60):  # so that boards which were read before have to catch up
        league.import_results(table.filter(pl.col("match") <= seen))
        for which, kept, model, settings in boards:
            expected = podium.rate(table.filter(pl.col("match") <= seen, *kept), model, **settings)
            assert ratings_of(league.leaderboard(**which)).equals(ratings_of(expected.leaderboard))
    assert_equals_replay(league)
    assert podium.rate(league, game="go").model.name == "egf"
    league.set_game("Go", reset=True)
    assert league.ratings(game="Go").model.name == "elo"
    league.remove_season("early")
    with pytest.raises(NotFoundError, match="no season"):
        league.leaderboard(season="Early")
    with pytest.raises(NotFoundError, match="Did you mean 'Go'"):
        league.leaderboard(game="Goo")


def test_tied_sides_share_points_and_friendlies_earn_none(league):
    with pytest.raises(NotFoundError, match="no points table"):
        league.points_table()
    league.record(places={"A": 1, "B": 1, "C": 3, "D": 3})
    league.configure(points=[5, 3, 2])
    league.record([["C", "D"], "B"])
    league.record(["A", "B"], rated=False)
    assert by_player(league.leaderboard(), "points") == {"A": 4, "B": 7, "C": 6, "D": 6}
    assert league.points_table().select("rank", "player").rows() == [(1, "B"), (2, "C"), (2, "D"), (4, "A")]


def test_bad_settings_are_refused(league):
    cases = {
        "Did you mean 'Europe/Berlin'": {"time_zone": "Europe/Berln"},
        "no model": {"model": "eloo"},
        "no value for k": {"settings": {"k": -1}},
        "no number of points": {"points": [3, None]},
        "Did you mean model": {"modle": "elo"},
    }
    for message, options in cases.items():
        with pytest.raises(podium.PodiumError, match=message):
            league.configure(**options)
    with pytest.raises(podium.InputError, match="no days"):
        league.set_season("Backwards", "2026-02-01", "2026-01-01")
    assert league.log().is_empty()


def test_a_league_is_a_source_with_its_own_rules_unless_others_are_given(league, location):
    with pytest.raises(podium.InputError, match="no matches yet"):
        podium.rate(location)
    league.configure(settings={"k": 10})
    league.import_start(start(A=1000, B=1000))
    league.record(["A", "B"])
    for source in (league, location):
        assert by_player(podium.rate(source)) == {"A": 1005, "B": 995}
    assert by_player(podium.rate(league, "elo"))["A"] == 1005
    assert by_player(podium.rate(league, k=20))["A"] == 1010
    assert by_player(podium.rate(league, "sme"))["A"] == 1016
    assert by_player(podium.rate(league, start=start(A=0, B=0)))["A"] == 5
    assert podium.payout(location, 1000).equals(podium.payout(start(A=1005, B=995), 1000))
    assert len(podium.read(location)) == 1
