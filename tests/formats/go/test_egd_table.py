import polars as pl
import pytest

import podium
from podium import InputError
from podium.formats.go.files import read_event, write_event
from podium.formats.source import Upload
from podium.tournaments.reports.standings import cross_table, standings
from podium.tournaments.steps import entries, rounds
from tests.tournaments.made_up import event_of, played, random_tournament
from tests.tournaments.real import EVENTS

TINY = """; CL[C]
; EV[Tiny Cup]
; PC[DE, Kiel]
; DT[2027-01-09,2027-01-09]
; HA[h1]
; KM[6.5]
; TM[45]
;
   1 Alder Ann                       2k DE Kiel   30   56  109    0    2+/w0    3+/w3 |10000001
   2 Van_Berg Bo                     3k NL Amst   28   57  110    0    1-/b0    0+    |10000002
   3 Cole Cy                         5k UK Lond   25   52  106    0    0=       1-/b3
"""


def read(text, name="tiny.h1", encoding="utf-8"):
    return read_event(Upload(name, text.encode(encoding))).event


def test_the_tiny_cup_comes_out_as_it_went_in():
    event = read(TINY)
    assert (event.name, event.rules.egf_class, event.rules.city, event.rules.minutes) == (
        "Tiny Cup",
        "C",
        "Kiel",
        45,
    )
    assert standings(event).select("player", "score", "sos", "sosos").rows() == [
        ("Alder Ann", 30, 56, 109),
        ("Van Berg Bo", 28, 57, 110),
        ("Cole Cy", 25, 52, 106),
    ]
    written = write_event(event, "out.h1").data.decode().splitlines()
    assert written[:7] == TINY.splitlines()[:7]
    assert written[-3:] == TINY.splitlines()[-3:]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: "Results of 2027\n\nPl Name Rk\n" + text + "\n\nPrinted on Saturday\n",
        lambda text: "\n".join(
            line if line[0] == ";" else "\t".join(line.split()) for line in text.splitlines()
        ),
        lambda text: text.replace("/w", "/W").replace("2k", "2K").replace("DE", "de"),
        lambda text: text.replace("   2 Van", "     Van"),
        lambda text: text.replace("2k", "2 Kyu").replace("Van_Berg Bo", "Van Berg, Bo"),
        lambda text: text.replace("    0 ", "   0= ").replace("109", "109½").replace("110", "110?"),
        lambda text: text.replace("/w0", "/w").replace("/b0", "/b").replace("0=  ", "0=0 "),
    ],
)
def test_ways_of_saving_it(change):
    assert read(change(TINY)) == read(TINY)


@pytest.mark.parametrize("encoding", ["utf-8", "iso8859-15", "utf-16"])
def test_encodings(encoding):
    assert read(TINY.replace("Cole", "Šœlé"), encoding=encoding).entrants[2].name == "Šœlé Cy"


@pytest.mark.parametrize(
    ("header", "name", "stones"), [("h1", "a.h9", 2), ("", "a.h0", 3), ("", "a.h9", 0), ("", "a.txt", 0)]
)
def test_without_colours_the_grades_give_the_handicap(header, name, stones):
    game = (
        read(f"; HA[{header}]\n1 Cole Cy 5k UK Lond 2+\n2 Alder Ann 2k DE Kiel 1-\n", name).rounds[0].games[0]
    )
    assert (game.players, game.points, game.handicap) == ((2, 1), (0, 1), stones)


def test_a_table_is_continued_without_saying_how_many_rounds_are_left():
    games = rounds.pair(read(TINY)).event.rounds[2].games
    assert [(game.players, game.handicap) for game in games] == [((2, 3), 2), ((1,), 0)]


def test_a_first_round_of_jigo_is_no_score_column():
    event = read("1 A a 1k DE x 1= 2= 2+\n2 B b 1k DE y 0= 1= 1-\n")
    assert [one.games[0].points for one in event.rounds] == [(0.5, 0.5), (1, 0)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("1-/b0", "1+/b0", "row 9: In round 1, Alder Ann has '2\\+/w0', but Van Berg Bo"),
        ("1-/b0", "1-/w0", "agree"),
        ("1-/b3", "1-/b4", "agree"),
        ("1-/b3", "2-/b3", "agree"),
        ("3+/w3", "7+/w3", "row 9: .* names no other player"),
        ("1-/b3", "1x/b3", "row 11: Cannot read '1x/b3'"),
        ("    0+    ", " ", "row 10"),
        (" 5k UK Lond   25   52  106    0", " UK Lond", "row 11: This row has no grade"),
    ],
)
def test_faults_are_named_with_their_row(old, new, words):
    with pytest.raises(InputError, match=words):
        read(TINY.replace(old, new))


def test_results_for_rating_leave_out_forfeits():
    found = podium.read(Upload("a.h1", TINY.replace("2+/w0", "2+!w0").replace("1-/b0", "1-!b0").encode()))
    assert found.table.select(
        "player", "player_id", "round", "place", "handicap", "grade", "class"
    ).rows() == [
        ("Alder Ann", "10000001", 2, 1, 0, "2k", "C"),
        ("Cole Cy", None, 2, 2, 3, "5k", "C"),
    ]
    assert (found.origin.row(1), found.go_start.table.height) == (11, 0)


def test_forfeits_can_be_written_as_free_rounds():
    event = played(event_of("swiss", 2), ("P1", "P2", "white!"))
    assert write_event(event, "a.h9").data.split()[-1] == b"1-!b0"
    assert write_event(event, "a.h9", forfeits=False).data.split()[-1] == b"0-"


def again(event):
    return read_event(Upload("a.h9", write_event(event, "a.h9").data)).event


def wall_list(event):
    """With the marks of forfeits left out, since a game that both won comes back as one."""
    table = cross_table(event, len(event.rounds)).drop("row", "club", "country", strict=False)
    return [[str(cell).replace("!", "/") for cell in row] for row in table.rows()]


@pytest.mark.parametrize("seed", range(12))
def test_made_up_events_come_back_with_their_standings(seed):
    event = random_tournament(seed, most_players=20, check=False)
    paired = {player for one in event.rounds for player in one.game_of}
    for idle in set(event.index) - paired:
        event = entries.remove(event, idle).event
    assert wall_list(again(event)) == wall_list(event)


@pytest.mark.parametrize("name", EVENTS)
def test_real_events_come_back_with_their_figures(shared, name):
    event = read_event(shared / "go/opengotha" / f"{name}.xml").event
    back = again(event)
    columns = ["player", "wins", *(figure for figure in event.rules.ranking if figure != "wins")]
    blanks = pl.col("player").str.replace_all("_", " ")
    ours, theirs = (
        set(standings(e, len(event.rounds)).select(columns).with_columns(blanks).rows())
        for e in (back, event)
    )
    assert ours <= theirs
    assert len(ours) == len({player for one in event.rounds for player in one.game_of})


@pytest.mark.parametrize(
    ("name", "players", "games", "system"),
    [
        ("hobby2015.txt", 24, 57, "mcmahon"),
        ("ioct2020.h9", 4, 6, "swiss"),
        ("juvisy2019.h9", 19, 36, "mcmahon"),
    ],
)
def test_real_tables(shared, name, players, games, system):
    event = read_event(shared / "go/tables" / name).event
    assert (len(event.entrants), event.rules.system) == (players, system)
    assert sum(game.has_result for one in event.rounds for game in one.games) == games


def test_a_real_table_gives_the_figures_of_its_xml(shared):
    table, xml = (
        read_event(shared / "go" / path).event
        for path in ("tables/juvisy2019.h9", "opengotha/juvisy2019.xml")
    )
    assert (
        standings(table)
        .select("score", "sos", "sosos")
        .equals(standings(xml).select("score", "sos", "sosos"))
    )
