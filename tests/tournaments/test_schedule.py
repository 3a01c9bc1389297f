import io
import json

import polars as pl
import pytest

import podium
from tests.support import run_cli

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]


def test_a_count_gives_players_numbered_from_one():
    table = podium.schedule(16, 4, 5)
    assert table.columns == ["round", "table", "seat", "player"]
    assert table.select("round", "table", "seat").rows() == [
        (number, at, seat) for number in range(1, 6) for at in range(1, 5) for seat in range(1, 5)
    ]
    pairs = table.join(table, on=["round", "table"]).select("player", "player_right").rows()
    assert set(pairs) == {(a, b) for a in range(1, 17) for b in range(1, 17)}


def test_names_are_kept_apart_in_any_letter_case():
    table = podium.schedule(pl.Series(NAMES), 3, 3, apart=[["ann", " BO", "Cy"]], seed=4)
    assert set(table["player"]) == set(NAMES)
    assert table.filter(pl.col("player").is_in(NAMES[:3])).select("round", "table").n_unique() == 9


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["Ann", "Bo", "ANN "], 3, 1), {}, "'ANN' is listed twice"),
        ((["Ann", None, "Cy"], 3, 1), {}, "Player 2 has no name"),
        (([], 3, 1), {}, "players cannot be 0"),
        ((10**15, 4, 1), {}, "from 2 to 2,000"),
        (("Ann", 4, 1), {}, "no value for players"),
        ((8, 4.5, 1), {}, "no value for table"),
        ((8, 4, 1), {"smallest": 5}, "from 2 to 4"),
        ((NAMES, 3, 1), {"apart": [["Ann", "Zed"]]}, "'Zed' is to be kept apart"),
        ((NAMES, 3, 1), {"apart": ["Ann", "Bo"]}, "two or more players"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises(podium.PodiumError, match=message):
        podium.schedule(*arguments, **options)


def test_the_command_prints_the_table_alone_and_remarks_beside_it():
    result = run_cli("schedule", "--players", 16, "--table", 4, "--rounds", 4, "--seed", 3, "--format", "csv")
    assert pl.read_csv(io.StringIO(result.out)).equals(podium.schedule(16, 4, 4, seed=3))
    assert result.err == "Nobody meets twice.\nEveryone has each seat equally often.\n"


@pytest.mark.parametrize("between", [", ", "\n"])
def test_the_command_takes_names_and_shows_byes(between):
    names = between.join(NAMES[:5])
    result = run_cli("schedule", "--players", names, "--table", 4, "--rounds", 5, "--format", "json")
    assert sorted(row["player"] for row in json.loads(result.out) if row["table"] is None) == NAMES[:5]
    assert "Repeat meetings: 20." in result.err
    assert "Byes: 1 for each player." in result.err


@pytest.mark.parametrize(
    ("players", "message"), [("sixteen", "Cannot read --players"), ("-3", "cannot be -3")]
)
def test_the_command_refuses_bad_players(players, message):
    result = run_cli("schedule", "--players", players, "--table", 4, "--rounds", 5)
    assert (result.status, result.out) == (1, "")
    assert message in result.err
