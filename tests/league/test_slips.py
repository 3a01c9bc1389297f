"""Slips of the keyboard, and what the league says about them."""

import datetime as dt

import pytest

import podium
from podium.cli.typed_results import TypedResults
from podium.league.errors import ConflictError
from tests.league.helpers import sheet
from tests.support import results


@pytest.mark.parametrize("date", ["2207-01-01", "0226-01-01"])
def test_a_mistyped_year_is_refused(league, date):
    league.record(["A", "B"], date="1851-05-27")
    for attempt in (
        lambda: league.record(["A", "B"], date=date),
        lambda: league.correct(1, date=date),
        lambda: league.import_results(sheet("AB", date=dt.date.fromisoformat(date))),
    ):
        with pytest.raises(podium.InputError, match="year"):
            attempt()


def test_a_match_in_the_future_makes_nobody_inactive(league):
    league.record(["A", "B"])
    league.record(["C", "D"], date=dt.date.today() + dt.timedelta(3000))
    assert not league.leaderboard()["inactive"].any()


def test_a_name_like_a_formula_is_one_player(league):
    rows, _ = TypedResults(["=1+1", "Bo+Cy"], False, [], False, None, []).read(league)
    assert [row["player"] for row in rows] == ["=1+1", "Bo", "Cy"]


def test_a_bare_name_is_a_near_miss_of_its_namesakes(league):
    league.import_results(sheet(["Ann", "Ann"]).with_columns(player_id="place"))
    assert league.record(["Ann", "Bo"]).near_misses == {"Ann": ["Ann (1)", "Ann (2)"]}


def test_a_repeat_tells_that_its_match_is_void(league):
    assert [league.record(["A", "B"], id="r-1").void for _ in range(2)] == [False, False]
    league.undo()
    assert league.record(["A", "B"], id="r-1").void


def test_undo_points_to_a_tournaments_own(league):
    podium.Tournament.create(league, "Cup")
    with pytest.raises(ConflictError, match="Undo or change it in the tournament"):
        league.undo()


def test_provisional_games_can_be_left_to_the_model_again(league):
    league.configure(provisional_games=3)
    league.configure(provisional_games="model")
    assert league.settings().provisional_games is None


def test_a_simulation_may_run_on_far_into_the_future(league):
    days = [dt.date(2026 + year, 1, 1) for year in range(80)]
    assert league.import_results(results(*[{"Ann": 1, "Bo": 2}] * 80, date=days)).added == 80
