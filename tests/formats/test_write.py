import csv
from datetime import datetime, timedelta

import openpyxl
import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import podium
from podium.formats.write import FORMATS
from podium.history.names import name_key, tidy_name
from tests.support import results, simulated

AWKWARD = [
    "=1+1",
    "'x",
    "'=x",
    "007",
    "7",
    "NA",
    "null",
    "-",
    "+1",
    "@a",
    "Lee, Ann",
    'a"b',
    "Ann & Bo",
    "Total",
]
NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=9
)


@pytest.mark.parametrize("ending", FORMATS)
@settings(max_examples=12)
@given(
    names=st.lists(NAMES.filter(tidy_name), min_size=2, max_size=8, unique_by=name_key),
    first=st.datetimes(datetime(1850, 1, 1), datetime(2100, 1, 1)),
    score=st.floats(-1e9, 1e9, width=32).map(lambda value: round(value, 7)),
)
@example(names=AWKWARD, first=datetime(2026, 3, 5, 19, 30), score=1 / 4)
@example(names=["A", "B"], first=datetime(2026, 3, 5), score=1 / 3)
def test_exports_read_back_unchanged(tmp_path_factory, ending, names, first, score):
    table = results(
        {name: score - at // 2 for at, name in enumerate(names)},
        {name: at * 1.5 for at, name in enumerate(names)},
        column="score",
        date=[first, first + timedelta(1)],
        game=["=Go", "1830"],
        rated=[True, False],
    )
    history = podium.read(table)
    path = tmp_path_factory.getbasetemp() / f"export{ending}"
    podium.write(history, path)
    again = podium.read(path).to_frame()
    assert again.columns == history.to_frame().columns
    assert again.drop("score").rows() == history.to_frame().drop("score").rows()
    assert again["score"].to_list() == pytest.approx(history.to_frame()["score"].to_list(), rel=1e-15, abs=0)


@pytest.mark.parametrize("ending", FORMATS)
def test_every_plain_column_reads_back(tmp_path, ending):
    table = results(
        {"A": 1, "B": 1, "C": 2, "D": 2}, event="Open", round="1", lowest_wins=False
    ).with_columns(
        player_id=pl.Series(["01", "1", None, "x"]),
        team=pl.Series(["a", "a", "b", "b"]),
        seat=pl.Series([1, 1, 2, 2]),
        handicap=pl.Series([0, 0, 3, 3]),
        grade=pl.Series(["1d", None, "3k", "3k"]),
        **{"class": pl.lit("B")},
    )
    podium.write(history := podium.read(table), tmp_path / f"a{ending}")
    assert set(history.to_frame().columns) == set(table.columns)
    assert podium.read(tmp_path / f"a{ending}").to_frame().rows() == history.to_frame().rows()


def test_a_formula_stays_text_in_spreadsheets(tmp_path):
    ratings = podium.rate(results({"=1+1": 1, "http://a.example": 2}), "elo")
    podium.write(ratings, tmp_path / "a.xlsx")
    podium.write(ratings, tmp_path / "a.csv")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert (sheet["B2"].value, sheet["B2"].data_type, sheet["B3"].hyperlink) == ("=1+1", "s", None)
    assert sheet["C2"].value == 1516
    assert list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))[1][1] == "'=1+1"


@pytest.mark.parametrize("ending", FORMATS)
def test_a_saved_leaderboard_serves_as_start_ratings(tmp_path, ending):
    ratings = podium.rate(simulated(20), "elo")
    podium.write(ratings, tmp_path / f"a{ending}")
    assert podium.payout(tmp_path / f"a{ending}", 1000)["amount"].equals(
        podium.payout(ratings, 1000)["amount"]
    )


def test_refusals(tmp_path):
    with pytest.raises(podium.SettingError, match=r"\.xlsx"):
        podium.write(simulated(1), tmp_path / "a.doc")
    with pytest.raises(podium.InputError, match="Cannot write"):
        podium.write(simulated(1), tmp_path / "no folder" / "a.csv")
    with pytest.raises(podium.LimitError, match="worksheet"):
        podium.write(pl.DataFrame({"a": range(1_048_576)}), tmp_path / "a.xlsx")
