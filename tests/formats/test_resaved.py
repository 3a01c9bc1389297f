"""The sample sheets and our own files, saved again in other ways and damaged."""

import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import podium
from podium.formats.write import FORMATS
from tests.formats.support import read, told
from tests.support import simulated


def test_every_sample_gives_its_plain_files_leaderboard(shared):
    paths = [path for path in (shared / "sheets").iterdir() if path.suffix != ".md"]
    assert len(paths) > 20
    for path in paths:
        plain = path.with_name(path.name.split(".")[0] + ".plain.csv")
        assert podium.rate(path, "elo").leaderboard.equals(podium.rate(plain, "elo").leaderboard), path.name


DAYS = [date(2026, 3, 5), date(2026, 3, 19), date(2026, 4, 2)]
GAMES = [{"Renée": 9.5, "Jörn": 7.0, "Bo": -1.5}, {"Bo": 12.0, "Mei Lin": 3.0}, {"Jörn": 4.0, "Renée": 2.5}]
PLAYED = "Renée > Jörn > Bo; Bo > Mei Lin; Jörn > Renée"
NAMES = ["Bo", "Jörn", "Mei Lin", "Renée"]
DATED = list(zip(DAYS, GAMES, strict=True))
LAYOUTS = [
    [
        ["Game", "Date", "Player", "Points"],
        *([n, day, *own] for n, (day, game) in enumerate(DATED) for own in game.items()),
    ],
    [["Date", *NAMES], *([day, *map(game.get, NAMES)] for day, game in DATED)],
    [["Date", "1st", "2nd", "3rd"], *([day, *game] for day, game in DATED)],
    [
        ["Date", *(f"{kind}{n}" for n in (1, 2, 3) for kind in ("PlayerName", "Score"))],
        *([day, *(cell for own in sorted(game.items()) for cell in own)] for day, game in DATED),
    ],
]


@settings(max_examples=80)
@given(
    rows=st.sampled_from(LAYOUTS),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    title=st.sampled_from([[], [["League 2026"], []], [["Season", "2026"], ["Kept by Bo, with thanks"]]]),
    decimal=st.sampled_from(".,"),
    spelling=st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %B %Y", "%b %d, %Y"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    newest_first=st.booleans(),
)
def test_saving_again_changes_nothing(
    rows, separator, encoding, line_end, case, title, decimal, spelling, quoting, newest_first
):
    def cell(value):
        if isinstance(value, float):
            return str(value).replace(".", decimal)
        return value.strftime(spelling) if isinstance(value, date) else value

    body = [[cell(value) for value in row] for row in rows[1:]]
    writer = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*title, map(case, rows[0]), *(body[::-1] if newest_first else body), []])
    assert told(read(text.getvalue().encode(encoding))).lower() == PLAYED.lower()


HISTORY = podium.read(simulated(6, size=3))
FILES = {f"a{ending}": encode(HISTORY.to_frame()) for ending, encode in FORMATS.items()}
for number, layout in enumerate(LAYOUTS):
    csv.writer(saved := io.StringIO()).writerows(layout)
    FILES[f"{number}.csv"] = saved.getvalue().encode()


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=20)
@given(st.data())
def test_a_damaged_file_is_refused_or_loses_only_what_was_damaged(name, data):
    whole = FILES[name]
    at = data.draw(st.integers(0, len(whole)))
    patch = data.draw(st.sampled_from([b"", b'"', b",", b"\n", b"\0", b"\xff", b"-", b"9", b"x", b"{", b" "]))
    cut = data.draw(st.booleans())
    damaged = whole[:at] if cut else whole[:at] + patch + whole[at + data.draw(st.integers(0, 1)) :]
    try:
        matches = told(read(damaged, name)).split("; ")
    except podium.PodiumError:
        return
    if name.endswith(".parquet") or at <= whole.find(b"\n") or b"\xff" in patch:
        return  # the damage is to something that every match shares: a column, its header or the encoding
    original = told(read(whole, name)).split("; ")
    assert len(set(matches) - set(original)) <= 2  # a match may be split in two
    assert cut or len(set(original) - set(matches)) <= 2  # or two run together
