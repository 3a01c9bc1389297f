import gzip
import io
import json
import subprocess
import sys
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import polars as pl
import pytest

import podium
from podium.formats import source
from podium.formats.read import preview, read_ratings, read_sheet
from tests.formats.support import read, told, upload
from tests.support import run_cli, simulated

DECIDED = "Ann > Bo; Cy > Bo"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def duels(year, *winners):
    return [
        ["Date", "Winner", "Loser"],
        *([datetime(year, 3, n + 1), name, "Bo"] for n, name in enumerate(winners)),
    ]


STANDINGS = [["Rank", "Player", "Points", "Wins"], [1, "Ann", 9, 1], [2, "Cy", 8, 1], [3, "Bo", 7, 0]]


def test_the_sheet_with_the_results_is_found():
    data = workbook(Standings=STANDINGS, Empty=[], Spring=[["Our club"], [], *duels(2026, "Ann", "Cy")])
    history = read(data, "club.xlsx")
    assert told(history) == DECIDED
    assert "club.xlsx, sheet 'Spring'" in history.remarks[0]


def test_seasons_on_their_own_sheets_are_joined():
    data = workbook(New=duels(2026, "Cy"), Old=duels(2025, "Ann"), Table=STANDINGS)
    assert told(read(data, "club.xlsx")) == DECIDED
    assert told(read(data, "club.xlsx", sheet="old")) == told(read(data, "club.xlsx", sheet=2)) == "Ann > Bo"
    with pytest.raises(podium.InputError, match="sheet 'Old', row 3: 'Bo' appears twice"):
        read(workbook(New=duels(2026, "Cy"), Old=duels(2025, "Ann", "Bo")), "club.xlsx")


def test_sheets_that_overlap_need_a_choice():
    data = workbook(North=duels(2026, "Ann"), South=duels(2026, "Cy"))
    with pytest.raises(podium.InputError, match=r"'North', 'South'.*sheet='North'"):
        read(data, "club.xlsx")
    assert told(read(data, "club.xlsx", sheet=["North", "South"])) == DECIDED
    with pytest.raises(podium.InputError, match="no sheet 'West'"):
        read(data, "club.xlsx", sheet="West")


def test_ods():
    def cell(text):
        return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    def day(text):
        return f'<table:table-cell office:value-type="date" office:date-value="{text}"/>'

    rows = [
        [cell("Date"), cell("Winner"), cell("Loser")],
        [day("2026-03-12"), cell("Cy"), cell("Bo")],
        [day("2026-03-05"), cell("Ann"), cell("Bo")],
    ]
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="Games">{body}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    assert told(read(buffer.getvalue(), "club.ods")) == DECIDED


def entries(*names):
    return [{"player": name, "place": place} for place, name in enumerate(names, 1)]


@pytest.mark.parametrize(
    "document",
    [
        [{"winner": "Ann", "loser": "Bo"}, {"loser": "Bo", "winner": "Cy"}],
        [{"id": "r-1", "results": entries("Ann", "Bo")}, {"id": "r-2", "results": entries("Cy", "Bo")}],
        {"league": "Ours", "matches": [{"players": entries("Ann", "Bo")}, {"players": entries("Cy", "Bo")}]},
        [{"players": ["Ann", "Bo"], "winner": "Ann"}, {"players": ["Bo", "Cy"], "winner": "Cy"}],
        [{"players": ["Ann", "Bo"], "scores": [3, 0]}, {"players": ["Bo", "Cy"], "scores": [0.5, 2]}],
        [{"scores": {"Ann": 3, "Bo": 1}}, {"scores": {"Bo": 0, "Cy": 2}}],
        [{"ranking": ["Ann", "Bo"]}, {"ranking": ["Cy", "Bo"]}],
        [{"teams": [["Bo"], [name]], "scores": [1, 2]} for name in ("Ann", "Cy")],
        [{"home": {"name": name, "score": 2}, "away": {"name": "Bo", "score": 1}} for name in ("Ann", "Cy")],
        {
            "rounds": [
                {"name": "One", "matches": [{"team1": n, "team2": "Bo", "score": {"ft": [2, 0]}}]}
                for n in ("Ann", "Cy")
            ]
        },
        {"a1": {"winner": "Ann", "loser": "Bo"}, "a2": {"winner": "Cy", "loser": "Bo"}},
        {"winner": ["Ann", "Cy"], "loser": ["Bo", "Bo"]},
        {"winner": {"0": "Ann", "1": "Cy"}, "loser": {"0": "Bo", "1": "Bo"}},
        {"range": "A1:B3", "values": [["Winner", "Loser"], ["Ann", "Bo"], ["Cy", "Bo"]]},
    ],
)
def test_json(document):
    assert told(read(json.dumps(document, indent=1), "games.json")) == DECIDED
    if isinstance(document, list):
        assert told(read("\r\n".join(map(json.dumps, document)) + "\n\n", "no ending")) == DECIDED


def test_a_frame_with_lists():
    assert (
        told(podium.read(pl.DataFrame({"results": [entries("Ann", "Bo"), entries("Cy", "Bo")]}))) == DECIDED
    )


def test_pandas_with_an_index_and_mixed_cells():
    frame = pd.DataFrame({"Ann": [3, "-"], "Bo": [1, 0], "Cy": [None, 2]}, pd.Index([4, 5], name="Game"))
    assert told(podium.read(frame)) == DECIDED


def test_pandas_without_pyarrow():
    code = """
import sys; sys.modules["pyarrow"] = None
import pandas as pd, podium
frame = pd.DataFrame({"date": pd.to_datetime(["2026-03-05"], utc=True), "winner": ["NA"], "loser": ["Bo"]})
print(sorted(podium.read(frame).roster.names))"""
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
        == "['Bo', 'NA']\n"
    )


def bgstats(*scores, game=None, **play):
    names = ["Ann", "Bo", "Cy", "Di", "Guest"]
    export = {
        "players": [{"id": name, "name": name, "isAnonymous": name == "Guest"} for name in names],
        "games": [{"id": 1, "name": "Catan", "highestWins": True} | (game or {})],
        "plays": [
            {
                "gameRefId": 1,
                "playDate": "2026-03-05 19:00:00",
                "playerScores": [{"playerRefId": name} | own for name, own in scores],
                **play,
            }
        ],
    }
    history = read(json.dumps(export), "BGStatsExport.json")
    return told(history), bool(history.arrays.rated[0])


def test_bg_stats():
    ann, bo, cy = ("Ann", {"score": "3+2*4"}), ("Bo", {"score": "12-2"}), ("Cy", {"score": 9})
    won = {"winner": True, "score": None}
    assert bgstats(ann, bo, cy) == ("Ann > Bo > Cy", True)
    assert bgstats(ann, bo, cy, game={"highestWins": False}) == ("Cy > Bo > Ann", True)
    assert bgstats(ann, bo, ("Cy", {"score": "9", "winner": True})) == ("Cy > Ann > Bo", True)
    assert bgstats(ann, ("Bo", {"score": None}), ("Cy", won)) == ("Cy > Ann = Bo", True)
    assert bgstats(("Ann", {"rank": 3}), ("Bo", {"rank": 2}), ("Cy", won)) == ("Cy > Bo > Ann", True)
    assert bgstats(ann, ("Guest", {"score": "1"}), ("Guest", {"score": "99"}), bo) == ("Ann > Bo", True)
    assert bgstats(("Ann", {}), ("Bo", {}), ("Guest", won)) == ("Ann = Bo", False)
    assert bgstats(("Ann", won), ("Bo", won), game={"cooperative": True}) == ("Ann = Bo", False)
    assert bgstats(ann) == ("Ann", False)
    teams = [
        ("Ann", {"team": "0"}),
        ("Bo", won | {"team": "1"}),
        ("Cy", {"team": "0"}),
        ("Di", {"team": "1"}),
    ]
    assert bgstats(*teams, usesTeams=True) == ("Bo & Di > Ann & Cy", True)
    with pytest.raises(podium.InputError, match=r"row 1: .*'Zed'"):
        bgstats(ann, ("Zed", {}))


def test_pgn():
    games = [
        ("Lee, Ann", 'Bo \\"B\\"', "1-0"),
        ("?", "Cy", "0-1"),
        ("Cy", "Di", "*"),
        ("Cy", "Di", "1/2-1/2"),
    ]
    text = "".join(
        f'[Event "?"]\n[Date "2026.??.??"]\n[Round "-"]\n[White "{white}"]\n[Black "{black}"]\n'
        f'[WhiteElo "1500"]\n[Result "{result}"]\n\n1. e4 {{[%clk 0:03:00]}} {result}\n\n'
        for white, black, result in games
    )
    assert told(read(text, "no ending")) == 'Lee, Ann > Bo "B"; Cy = Di'
    with pytest.raises(podium.InputError, match="row 21: 'Cy' appears twice"):
        read(text.replace("Di", "Cy"), "club.pgn")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"Winner;Loser\nAnn;Bo\n"))))
    done = run_cli("rate", "-", "--model", "elo", "--format", "csv")
    assert done.out.splitlines()[1].startswith("1,Ann,1516")
    assert done.err.startswith("Read standard input as winner and loser")


def test_a_large_file_reads_like_a_small_one():
    table = simulated(8000)
    text = "Our league\n\n" + table.write_csv(separator=";", decimal_comma=True, line_terminator="\r\n")
    assert len(text) > 500_000
    assert read(text + ";;;;\r\n").to_frame().equals(podium.read(table).to_frame())
    with pytest.raises(podium.InputError, match="row 32004: The row has more cells"):
        read(text + "9000;2036-01-01;Lee; Ann;1;5\r\n")
    with pytest.raises(podium.InputError, match="row 32004: A quotation mark"):
        read(text + '9000;2036-01-01;"Ann;1;5\r\n9000;2036-01-01;Bo;2;4\r\n')


def test_encodings():
    text = "Winner,Loser\nŁukasz,Paweł\n"
    assert told(read(text.encode("cp1250"), encoding="cp1250")) == "Łukasz > Paweł"
    with pytest.raises(podium.SettingError, match="klingon"):
        read(text, encoding="klingon")


def test_any_sheet_and_its_preview():
    file = upload(
        workbook(Notes=[["Hello"]], Entries=[["Open 2026"], ["Name", "Grade"], ["Ann", "3k"], [], [7]]),
        "a.xlsx",
    )
    sheet = read_sheet(file)
    assert sheet.table.rows() == [("Ann", "3k"), ("7", None)]
    assert sheet.origin.row(1) == 5
    assert [(p.sheet, p.headers, p.row_count) for p in preview(file)] == [("Entries", ["Name", "Grade"], 2)]


def test_ratings_under_other_headers():
    table = read_ratings(upload("Club list\nName;Elo;Rank\nAnn;1500,5;3k\n")).table
    assert table.select("player", "rating", "grade").row(0) == ("Ann", 1500.5, "3k")


def test_a_table_of_ratings_may_have_no_rows():
    assert read_ratings(pl.DataFrame(schema={"player": pl.String, "rating": pl.Float64})).table.is_empty()


def zipped(name, data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()


def with_a_stray_cell():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "x"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("a.csv.gz", lambda: gzip.compress(b"," * 60_000_000), "unpacked bytes"),
        ("a.xlsx", lambda: zipped("xl/sharedStrings.xml", b" " * 60_000_000), "unpacked bytes"),
        ("a.xlsx", with_a_stray_cell, "XFD1000000"),
        ("a.csv", lambda: b"a," * 20_001, "20,000 columns"),
        ("a.json", lambda: b"[" * 100_000, "32 levels"),
        ("a.json", lambda: b"[" + b'{"a":' * 40 + b"1" + b"}" * 40 + b"]", "32 levels"),
        ("a.csv", lambda: b"Winner,Loser\nAnn," + b"o" * 201, "200 characters"),
        (
            "a.csv",
            lambda: b"match,player,place\n" + b"".join(b"1,p%d,1\n" % n for n in range(100_001)),
            "100,000",
        ),
    ],
)
def test_limits(name, make, words):
    with pytest.raises(podium.LimitError, match=words):
        read(make(), name)


def test_a_file_past_the_size_limit_is_not_loaded(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(source.MAX_FILE_BYTES + 1)
    with pytest.raises(podium.LimitError, match="2,000,000,000 bytes"):
        podium.read(tmp_path / "a.csv")


def test_a_small_csv_loads_no_other_reader():
    unused = {"fastexcel", "xlsxwriter", "podium.formats.containers.records"}
    code = f"import sys, podium; podium.read('example:catan'); print({unused} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
