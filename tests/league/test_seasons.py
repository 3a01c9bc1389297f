"""A season from its start to its winner."""

from datetime import UTC, datetime, timedelta

import pytest

import podium


def test_a_season_runs_until_it_is_closed_and_the_next_starts_the_day_after(league):
    today = datetime.now(UTC).date()
    league.record(["Bo", "Ann"], date="2026-01-01")
    started = league.set_season("Spring", points=[3, 1])
    assert started.summary == f"Added the season Spring: from {today} until it is closed; points 3, 1."
    assert league.season("Spring").verdict == "Nobody leads Spring."
    league.record(["Ann", "Bo"])
    assert league.season("spring").verdict == "Ann leads Spring with 3 points."
    assert league.close_season("Spring").summary.endswith("Ann won Spring with 3 points.")
    league.set_season("Summer")
    assert [(s.season, s.first, s.last, s.over) for s in league.seasons()] == [
        ("Summer", today + timedelta(days=1), None, False),
        ("Spring", today, today, True),
    ]
    with pytest.raises(podium.InputError, match="would end before it starts"):
        league.close_season("Summer")
    league.set_season("Spring", last=today + timedelta(days=7))
    assert not league.season("Spring").over


def test_a_past_season_is_won_by_rating_without_points_and_may_be_shared(league):
    league.set_season("2025", "2025-01-01", "2025-12-31")
    league.record(["Ann", "Bo"], date="2025-05-01")
    assert league.season("2025").verdict == "Ann won 2025 with a rating of 1516."
    league.record(["Bo", "Ann"], date="2025-12-31 23:00")
    league.set_season("2025", points=[1])
    assert sorted(league.season("2025").leaders) == ["Ann", "Bo"]
    league.close_season("2025")
    assert str(league.season("2025").last) == "2025-12-31"


def test_a_title_outlasts_retiring_and_years_away_but_not_a_correction(league):
    league.set_season("2020", "2020-01-01", "2020-12-31")
    league.record(["Ann", "Bo"], date="2020-05-01")
    league.record(["Bo", "Cy"])
    league.retire("Ann")
    assert league.season("2020").leaders == ["Ann"]
    assert league.leaderboard(season="2020").select("rank", "player").row(0) == (1, "Ann")
    assert "winner" not in league.correct(1, note="Close").summary
    assert league.correct(1, ["Bo", "Ann"]).summary.endswith("changes: Bo won 2020 with a rating of 1516.")
    assert league.void(1).summary.endswith("Nobody won 2020.")


def test_a_season_cannot_be_closed_ahead(league):
    league.set_season("Spring")
    with pytest.raises(podium.InputError, match="cannot have a winner before"):
        league.close_season("Spring", datetime.now(UTC).date() + timedelta(days=1))
