"""Frames as analysts have them."""

import uuid
from datetime import date, timedelta

import pandas as pd
import polars as pl
import pytest

import podium
from tests.support import by_player, results

GAMES = pd.DataFrame({"match": [1, 1, 2, 2], "player": list("ABCD"), "score": [3, 1, 2, 5]})
IDS = [uuid.UUID(int=number) for number in (1, 1, 2, 2)]


@pytest.mark.parametrize(
    "table",
    [
        GAMES.assign(match=IDS, date=date(2026, 1, 1)),
        pl.from_pandas(GAMES).with_columns(pl.Series("match", IDS, pl.Object)),
        pl.from_pandas(GAMES).with_columns(pl.Series("match", [key.bytes for key in IDS])),
        GAMES.assign(duration=timedelta(minutes=40)),
        GAMES.assign(score=pd.to_timedelta(GAMES["score"], "s")),
        GAMES.assign(band=pd.cut(GAMES["score"], 2)),
        GAMES.assign(date=pd.Period("2026-01-05"), event=pd.Period("2026Q1")),
    ],
)
def test_unusual_column_types(table):
    assert by_player(podium.rate(table, "elo")) == {"A": 1516, "D": 1516, "B": 1484, "C": 1484}


def test_ids_that_gaps_turned_into_floats_find_their_start_ratings():
    with_gaps = GAMES.assign(player_id=[1, None, None, None])
    listed = pl.DataFrame({"player": ["Anna"], "player_id": [1], "rating": [0]})
    assert by_player(podium.rate(with_gaps, "elo", listed).changes, "before")["A"] == 0
    assert (
        by_player(podium.rate(with_gaps, "elo", listed.cast({"player_id": float})).changes, "before")["A"]
        == 0
    )


def test_a_dictionary_of_ratings():
    assert podium.payout({"A": 1700, "B": 1690, "C": 1509}, 1000)["amount"].to_list() == [526, 473, 0]
    assert podium.rate(GAMES, "elo", {"A": 0}).changes["before"][0] == 0


def test_start_names_that_miss_their_player_are_not_passed_over():
    assert "'Renee'" in " ".join(podium.rate(results({"Renée": 1, "Bo": 2}), "elo", {"Renee": 9}).remarks)
    namesakes = GAMES.assign(player=["Ann", "Ann", "C", "D"], player_id=[1, 2, 3, 4])
    with pytest.raises(podium.InputError, match="Several players"):
        podium.rate(namesakes, "elo", {"Ann": 9})


@pytest.mark.parametrize("stones", [10, 2.5])
def test_an_odd_handicap_is_refused_by_the_go_models_alone(stones):
    table = GAMES.assign(handicap=[5, 0, stones, 0])
    with pytest.raises(podium.ModelError, match=r"row 2: .*handicap"):
        podium.rate(table, "egf")
    assert podium.rate(table, "elo").leaderboard.height == 4


def test_results_that_are_read_cannot_be_turned_round():
    with pytest.raises(podium.SettingError, match="first read"):
        podium.rate(podium.read(GAMES), lowest_wins=True)
