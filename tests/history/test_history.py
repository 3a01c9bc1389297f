import gzip
from datetime import date

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import podium
from tests.support import by_player, results, simulated, start


def places(table, **options):
    return by_player(podium.read(table, **options).to_frame(), "place")


def order(table):
    return podium.read(table).matches["match"].to_list()


def test_every_source_gives_the_same_ratings(tmp_path):
    table = simulated(30)
    table.write_csv(tmp_path / "a.csv")
    table.write_parquet(tmp_path / "a.parquet")
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(table.write_csv().encode()))
    categorical = table.to_pandas().astype({"player": "category"})
    sources = [*tmp_path.iterdir(), table.lazy(), table.to_pandas(), categorical, table.to_arrow()]
    assert isinstance(categorical, pd.DataFrame)
    assert isinstance(sources[-1], pa.Table)
    expected = podium.rate(table, "elo").leaderboard
    for source in sources:
        assert podium.rate(source, "elo").leaderboard.equals(expected)


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=40))
def test_a_place_is_one_more_than_the_number_who_did_better(values):
    match = {f"P{number}": value for number, value in enumerate(values)}
    lowest = {name: 1 + sum(other < value for other in values) for name, value in match.items()}
    highest = {name: 1 + sum(other > value for other in values) for name, value in match.items()}
    assert places(results(match)) == lowest
    assert places(results(match, column="score")) == highest
    assert places(results(match, column="score"), lowest_wins=True) == lowest


def test_winner_only():
    assert places(results({"A": None, "B": True, "C": False}, column="winner")) == {"B": 1, "A": 2, "C": 2}


def test_a_marked_winner_breaks_a_tie_on_score():
    table = results({"A": 9, "B": 9, "C": 3}, column="score").with_columns(winner=pl.col("player") == "B")
    assert places(table) == {"B": 1, "A": 2, "C": 3}


def test_team_mates_share_a_place_that_one_row_gives():
    table = results({"A": 2, "B": None, "C": 1, "D": 1, "E": 3}).with_columns(
        team=pl.Series(["red", "Red ", "blue", "blue", None])
    )
    assert places(table) == {"C": 1, "D": 1, "A": 2, "B": 2, "E": 3}


def test_the_rows_of_a_match_may_lie_apart():
    table = simulated(20)
    scattered = table.sort("place", maintain_order=True)
    assert podium.rate(scattered, "elo").changes.equals(podium.rate(table, "elo").changes)


DUELS = [{"A": 1, "B": 2}] * 4


def may(*days):
    return [day and date(2026, 5, day) for day in days]


def test_matches_go_by_date_then_file_order():
    assert order(results(*DUELS, date=may(17, 3, 10, 3))) == [2, 4, 3, 1]


def test_descending_dates_are_read_from_the_bottom_up():
    assert order(results(*DUELS, date=may(9, 9, 2, 2))) == [4, 3, 2, 1]


def test_an_undated_match_follows_the_one_above():
    assert order(results(*DUELS, date=may(3, 9, None, 5))) == [1, 4, 2, 3]


def test_rounds_go_in_order_within_their_event_only():
    table = results(*DUELS, event=["x", "y", "x", "y"], round=["10", "1", "9", "Final"])
    assert order(table) == [3, 2, 1, 4]


def test_an_id_outranks_the_name():
    table = results({"Ann": 1, "ann": 2}, {"Ann Lee": 1, "Bo": 2}, {"Ann": 1, "Bo": 2}).with_columns(
        player_id=pl.Series([1, 2, 1, None, 3, None])
    )
    board = podium.rate(table, "elo").leaderboard
    assert by_player(board, "games") == {"Ann Lee": 2, "ann (2)": 1, "Ann (3)": 1, "Bo": 2}


def test_a_fixture_without_results_is_skipped_with_a_remark():
    history = podium.read(results({"A": 1, "B": 2}, {"A": None, "C": None}))
    assert history.roster.names == ["A", "B"]
    assert any("without a result (1)" in remark for remark in history.remarks)


HEADER = "match,player,place"


@pytest.mark.parametrize(
    ("text", "row", "words"),
    [
        (f"{HEADER}\n1,Ann,1\n1,Bo,2\n1,ann,3", 4, "twice"),
        (f"{HEADER}\n1,Ann,1\n1,Bo,\n1,Cy,3", 3, "no result"),
        (f"{HEADER}\n1,Ann,1\n1,Bo,NaN", 3, "no result"),
        (f"{HEADER}\n1,Ann,1\n1,Bo,inf", 3, "inf"),
        (f"{HEADER}\n1,Ann,1\n1,Bo,soon", 3, "soon"),
        (f"{HEADER}\n1,Ann,1\n1, ,2", 3, "blank"),
        (f"{HEADER}\n1,Ann,1\n1,{'x' * 201},2", 3, "limit of 200"),
        (f"{HEADER},team\n1,Ann,1,a\n1,Bo,2,a\n1,Cy,3,b", 2, "different results"),
        (f"{HEADER},date\n1,Ann,1,2026-01-02\n1,Bo,2,2026-01-01", 3, "two values for date"),
        (f"{HEADER},grade\n1,Ann,1,3k\n1,Bo,2,strong", 3, "not a Go grade"),
        (f"{HEADER},score\n1,Ann,1,5\n1,Bo,2,9\n2,Ann,1,3\n2,Bo,2,7", 3, "contradicts"),
        (f"{HEADER},winner\n1,Ann,1,no\n1,Bo,2,yes\n2,Ann,1,no\n2,Bo,2,yes", 3, "contradicts"),
        (HEADER, None, "no results"),
    ],
)
def test_bad_input_names_the_file_row_cause_and_cure(tmp_path, text, row, words):
    path = tmp_path / "games.csv"
    path.write_text(text)
    with pytest.raises(podium.InputError, match=words) as caught:
        podium.rate(path)
    assert str(caught.value).startswith(f"{path}, row {row}: " if row else f"{path}: ")
    assert caught.value.cure


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (pl.DataFrame({"player": ["A", "a"], "rating": [1, 2]}), "listed twice"),
        (pl.DataFrame({"player": ["A"], "rating": [float("nan")]}), "no rating"),
        (pl.DataFrame({"player": ["A"], "grade": ["3k"]}), "no rating"),
        (pl.DataFrame({"player": ["A"], "rating": [1], "games": [-1]}), "out of range"),
    ],
)
def test_a_bad_start_table_is_refused(table, words):
    with pytest.raises(podium.InputError, match=words):
        podium.rate(results(*DUELS), "elo", start=table)


def test_start_ratings_find_their_players_and_keep_absent_ones():
    ratings = podium.rate(results({"A": 1, "B": 2}), "elo", start=start(a=0, b=0, Zed=99))
    assert by_player(ratings) == {"Zed": 99, "A": 16, "B": -16}


def test_a_long_history_is_assembled_as_its_parts_are_and_reports_its_first_fault():
    table = simulated(30_000, players=6).filter((pl.col("match") % 3 > 0) | (pl.col("place") < 4))
    parts = [
        podium.read(part).to_frame()
        for part in (table.filter(pl.col("match") // 10_000 == n) for n in range(4))
    ]
    assert podium.read(table).to_frame().equals(pl.concat(parts))
    for rows in ([100_000], [50, 100_000]):
        with pytest.raises(podium.InputError, match=f"row {rows[0]}:"):
            podium.read(table.drop("score").with_columns(table["place"].clone().scatter(rows, None)))
