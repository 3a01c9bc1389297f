from datetime import date

import polars as pl
import pytest

import podium
from tests.support import by_player, results, start


def event(rating, games, opponents, scores, **settings):
    """Me's rating after one event. Equal ratings among `opponents` are one opponent."""
    matches = [{"Me": score, f"O{r}": 1 - score} for r, score in zip(opponents, scores, strict=True)]
    listed = pl.concat([start(games, Me=rating), start(50, **{f"O{r}": r for r in opponents})])
    return by_player(podium.rate(results(*matches, column="score", event="e"), "uscf", listed, **settings))[
        "Me"
    ]


def test_the_special_formula():
    assert event(1500, 6, [1400, 1550, 1650], [1, 0, 0.5]) == pytest.approx(1511.11, abs=0.005)


@pytest.mark.parametrize(("settings", "expected"), [({}, 1468.805), ({"bonus": 12}, 1464.805)])
def test_the_standard_formula_with_its_bonus(settings, expected):
    rating = event(1300, 45, [1250, 1400, 1500, 1550], [1, 1, 1, 0.5], **settings)
    assert rating == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("games", [2, 3])
def test_no_bonus_for_two_games_or_three_against_one_opponent(games):
    assert event(1500, 10, [1500] * games, [1] * games) == pytest.approx(
        1500 + 800 / (10 + games) * games / 2
    )


def test_the_floor():
    assert event(110, 2, [100], [0]) == 100


def test_a_periods_change_falls_on_the_last_match_in_it():
    days = [date(2026, 5, 1), date(2026, 5, 1), date(2026, 5, 2)]
    table = results({"A": 1, "B": 2}, {"A": 1, "C": 2}, {"A": 1, "B": 2}, date=days)
    changes = podium.rate(table, "uscf").changes.filter(player="A")
    assert changes.select("before", "after").rows() == [(1300, 1300), (1300, 1700), (1700, 1700 - 400 / 3)]


def test_an_event_is_rated_at_its_last_date():
    days = [date(2026, 5, day) for day in (1, 2, 3)]
    table = results(
        {"A": 1, "B": 2}, {"A": 2, "C": 1}, {"D": 1, "B": 2}, date=days, event=["long", "short", "long"]
    )
    # The short event ends first and leaves A at 900 on one game; then A beats B at 1300.
    assert by_player(podium.rate(table, "uscf"))["A"] == (900 + 1300 + 400) / 2


def test_an_unrated_game_inside_an_event_keeps_the_chain_of_changes():
    table = results(
        {"A": 1, "B": 2}, {"A": 1, "C": 2}, {"C": 1, "D": 2}, event="e", rated=[True, False, True]
    )
    changes = podium.rate(table, "uscf").changes.filter(player="A")
    assert changes.select("before", "after").rows() == [(1300, 1700), (1700, 1700)]
