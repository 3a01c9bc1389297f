"""New results and fixtures are read as the earlier results were."""

import numpy as np
import polars as pl
import pytest

import podium
from tests.support import by_player, results


def test_a_sheet_that_once_listed_the_winner_first_has_no_seats():
    random = np.random.default_rng(0)
    names = np.array([random.choice(list("ABCDEF"), 3, replace=False) for _ in range(600)])
    scores = random.integers(10, 999, (600, 3))

    def read():
        parts = {"Player": names, "Score": scores}
        return podium.read(
            pl.DataFrame({f"{k} {n + 1}": v[:, n] for n in range(3) for k, v in parts.items()})
        )

    assert "seat" in read().table
    scores[:100] = -np.sort(-scores[:100])
    assert "seat" not in read().table


def test_a_newest_first_history_is_continued_from_the_bottom_up():
    days = ["2025-12-31", "2026-01-01", "2026-01-02", "2026-01-02"]
    table = pl.DataFrame({"date": days, "winner": list("CAAB"), "loser": list("DCBA")})
    expected, backwards = by_player(podium.rate(table, "elo")), table.reverse()
    assert by_player(podium.rate(backwards[:2], start=podium.rate(backwards[2:], "elo"))) == expected
    assert (
        by_player(podium.rate(table[1:], start=podium.rate(table[:1], "elo", newest_first=True))) == expected
    )
    assert by_player(podium.rate(backwards.drop("date"), "elo", newest_first=True)) == expected


def test_without_dates_or_numbers_only_a_repeated_table_is_refused():
    first = pl.DataFrame({"home": ["A", "C"], "away": ["B", "D"], "home_goals": [3, 1], "away_goals": [0, 0]})
    earlier, more = podium.rate(first, "elo"), first.with_columns(away_goals=2)
    whole = pl.concat([first, more], how="vertical_relaxed")
    assert by_player(podium.rate(more, start=earlier)) == by_player(podium.rate(whole, "elo"))
    with pytest.raises(podium.InputError, match="rated already"):
        podium.rate(whole, start=earlier)


def test_fixtures_may_list_their_players_as_the_results_did():
    table = pl.DataFrame(
        {"Date": "2026-01-01", "Players": ["Ann, Bob", "Cyd, Dee"], "Winner": ["Ann", "Dee"]}
    )
    forecast = podium.predict(podium.rate(table, "elo"), table.drop("Winner"))
    ahead = 1 / (1 + 10 ** (-32 / 400))
    assert forecast["side_1_win_chance"].to_list() == pytest.approx([ahead, 1 - ahead], abs=1e-3)


def test_a_namesake_is_not_taken_for_a_newcomer():
    table = results({"Ann": 1, "Bo": 2}, {"Ann": 2, "Bo": 1}).with_columns(player_id=pl.Series([1, 2, 3, 2]))
    ratings = podium.rate(table, "elo")
    with pytest.raises(podium.InputError, match="Several players are called 'Ann'"):
        ratings.predict(["Ann", "Bo"])
    assert ratings.predict(["Ann (1)", "Bo"])["rating"][0] == 1516


def test_tuned_settings_keep_those_that_were_given():
    found = podium.evaluate("example:catan", [("elo", {"initial": 1000})], tune=True)
    assert found.tuned["elo"]["initial"] == 1000


def test_another_models_features_do_not_linger():
    assert "deviation_before" not in podium.features(podium.features("example:catan"), "elo").columns
