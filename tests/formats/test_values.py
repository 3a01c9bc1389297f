from datetime import UTC, date, datetime, timedelta, timezone

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import podium
from tests.formats.support import read, told
from tests.support import results


def dates(*cells, header="Date", **options):
    rows = "".join(f"{number}\t{cell}\tAnn\tBo\n" for number, cell in enumerate(cells))
    history = read(f"Match\t{header}\tWinner\tLoser\n{rows}", **options)
    return history.matches.sort("match")["date"].to_list()


def scores(*cells, separator="\t", **options):
    rows = [("match", "player", "score"), *(("1", f"P{n:02}", f'"{cell}"') for n, cell in enumerate(cells))]
    history = read("".join(separator.join(row) + "\n" for row in rows), **options)
    return history.to_frame().sort("player")["score"].to_list()


SPELLINGS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y"),
    *("%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%a %b %d %Y", "%Y年%m月%d日", "%d%b%Y"),
]
TIMES = ["", " %H:%M:%S", "T%H:%M:%S", " %I:%M:%S %p", ", %H:%M:%S.000Z"]


@given(
    st.lists(st.datetimes(datetime(1970, 1, 1), datetime(2068, 1, 1)), max_size=5),
    st.sampled_from(SPELLINGS),
    st.sampled_from(TIMES),
)
def test_dates_in_every_spelling(moments, spelling, time):
    moments = [moment.replace(microsecond=0) for moment in (datetime(2026, 3, 31, 12, 5), *moments)]
    expected = moments if time else [datetime(*moment.timetuple()[:3]) for moment in moments]
    assert dates(*(moment.strftime(spelling + time) for moment in moments)) == expected


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("5. März 2026", datetime(2026, 3, 5)),
        ("mardi 3 février 2026", datetime(2026, 2, 3)),
        ("March 5th, 2026 7pm", datetime(2026, 3, 5, 19)),
        ("05.03.26", datetime(2026, 3, 5)),
        ("46086.75", datetime(2026, 3, 5, 18)),
        ("1772668800", datetime(2026, 3, 5)),
        ("1772668800000", datetime(2026, 3, 5)),
        ("2026-03-05T00:30:00+01:00", datetime(2026, 3, 4, 23, 30)),
        ("Thu Mar 05 2026 19:00:00 GMT-0500 (Eastern Standard Time)", datetime(2026, 3, 6)),
        ("2026", datetime(2026, 1, 1)),
        ("3/3/2026", datetime(2026, 3, 3)),
    ],
)
def test_single_dates(cell, moment):
    assert dates(cell) == [moment]


@pytest.mark.parametrize("wrong", ["31/02/2026", "04/30/2026", "soon", "2026-13-01", "30/03/202"])
def test_a_date_that_fits_no_order_is_refused(wrong):
    with pytest.raises(podium.InputError, match="as a date") as caught:
        dates("30/03/2026", "31/03/2026", wrong)
    assert caught.value.row == 4


def test_the_header_or_the_user_may_give_the_order():
    assert dates("03/04/2026", header="Date (mm/dd/yyyy)") == [datetime(2026, 3, 4)]
    assert dates("26/03/05", date_order="ymd") == [datetime(2026, 3, 5)]
    with pytest.raises(podium.InputError, match="date_order='ymd'"):
        dates("26/03/05", "26/03/19", "26/04/02")
    with pytest.raises(podium.SettingError, match="dmy"):
        dates("2026-01-01", date_order="uk")


def test_dates_in_several_columns():
    text = "Date,Time,Winner,Loser\n2026-03-05,21:00,Cy,Bo\n2026-03-05,19:30,Ann,Bo\n2026-03-06,18:00,Di,Bo"
    assert told(read(text)) == "Ann > Bo; Cy > Bo; Di > Bo"
    assert told(read(text.replace("21:00", "1:10").replace("19:30", "0:45"))) == "Cy > Bo; Ann > Bo; Di > Bo"
    assert read("Year,Month,Day,Winner,Loser\n2026,3,5,Ann,Bo").matches["date"][0] == datetime(2026, 3, 5)


def test_dates_without_a_year_must_run_forwards():
    rows = ["5 Mar,Ann,Bo", "12 Mar,Cy,Bo", "2 Apr,Di,Bo"]
    assert told(read("\n".join(["Date,Winner,Loser", *rows]))) == "Ann > Bo; Cy > Bo; Di > Bo"
    with pytest.raises(podium.InputError, match="no year"):
        read("\n".join(["Date,Winner,Loser", *reversed(rows)]))


def test_zones_in_frames_become_utc():
    moment = datetime(2026, 3, 5, 20, tzinfo=timezone(timedelta(hours=2))).astimezone(UTC)
    table = results({"A": 1, "B": 2}, date=moment).with_columns(
        pl.col("date").dt.convert_time_zone("Asia/Tokyo")
    )
    history = podium.read(table)
    assert history.matches["date"][0] == datetime(2026, 3, 5, 18)
    assert history.origin.utc
    assert read("Date,Winner,Loser\n2026-03-05T19:00Z,Ann,Bo").origin.utc
    assert not read("Date,Winner,Loser\n2026-03-05 19:00,Ann,Bo").origin.utc


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,5", "2", "1.234,5", "1.234"], [1.5, 2, 1234.5, 1234]),
        (["1.5", "1,234", "1,234,567"], [1.5, 1234, 1234567]),
        (["17,900", "900", "-1,200"], [17900, 900, -1200]),
        (["17.900", "900"], [17900, 900]),
        (["0,125", "2,125"], [0.125, 2.125]),
        (["+5", "−3", "(4)", " 7 pts", "$1 200", "2½", "1'000", "１０"], [5, -3, -4, 7, 1200, 2.5, 1000, 10]),
        (["1:02.5", "59.9", "1:00:00"], [62.5, 59.9, 3600]),
    ],
)
def test_numbers(cells, numbers):
    assert scores(*cells) == numbers


def test_a_number_that_may_be_read_in_two_ways():
    with pytest.raises(podium.InputError, match="decimal='point'"):
        scores("1.234", "987", separator=";")
    assert scores("1.234", "987", separator=";", decimal="comma") == [1234, 987]
    assert scores("1.234", "987", separator=";", decimal="point") == [1.234, 987]
    assert scores("1.234", "987", separator=",") == [1.234, 987]
    with pytest.raises(podium.InputError, match="as a score"):
        scores("1,5", "2", decimal="point")


GAMES = """
    Date,Game,Winner,Loser
    2026-04-01,Azul,Di,Bo
    2026-03-31 22:00,catan,Cy,Bo
    2026-03-31 22:00,Catan,Ann,Bo
    2025-12-31,Azul,Bo,Ann
"""


@pytest.mark.parametrize(
    ("options", "matches"),
    [
        ({"game": "CATAN"}, "Ann > Bo; Cy > Bo"),
        ({"since": "2026"}, "Ann > Bo; Cy > Bo; Di > Bo"),
        ({"until": "2026-03-31"}, "Bo > Ann; Ann > Bo; Cy > Bo"),
        ({"since": "2026-03", "until": "2026-03"}, "Ann > Bo; Cy > Bo"),
        ({"game": "Azul", "since": date(2026, 4, 1)}, "Di > Bo"),
    ],
)
def test_filters_keep_the_playing_order(options, matches):
    assert told(read(GAMES, **options)) == matches


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (GAMES, {"game": "Go"}, "'Azul'"),
        (GAMES, {"since": "2027"}, "2025-12-31 to 2026-04-01"),
        (GAMES, {"until": "1/2/2026"}, "2026-03-31"),
        ("Winner,Loser\nAnn,Bo", {"since": "2026"}, "no date column"),
    ],
)
def test_a_filter_that_cannot_work_says_why(text, options, words):
    with pytest.raises(podium.PodiumError, match=words):
        read(text, **options)


@pytest.mark.parametrize(
    "text",
    [
        "race,bot,score\n1,A,3\n1,B,DNF\n1,C,5\n1,D,dsq\n",
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4\nA,3,B,DNF,C,5,D,dsq\n",
    ],
)
@pytest.mark.parametrize(("lowest_wins", "places"), [(False, [2, 3, 1, 3]), (True, [1, 3, 2, 3])])
def test_dnf_in_place_of_a_score_is_last(tmp_path, text, lowest_wins, places):
    (path := tmp_path / "races.csv").write_text(text)
    assert podium.read(path, lowest_wins=lowest_wins).to_frame().sort("player")["place"].to_list() == places
