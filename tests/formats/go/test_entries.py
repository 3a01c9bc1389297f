import io
import zipfile

import pytest

from podium import InputError
from podium.formats.go.entry_sheet import read_entries
from podium.formats.go.player_list import PlayerList
from podium.formats.source import Upload
from podium.tournaments.steps.details import new_entrant

LIST = b"""<html><body><pre>
 10000001  Alder Ann                             DE  Kiel    2k   --   1912    14  T270109A
 10000002  Van_Berg Bo                           NL  Amst   25k   --   -412     2  T270109A
 10000003  Cole                                  UK  xxxx    1p   --   2701    50  T270109A
 10000004  Alder Ann                             FR  75Op    4d   --   2388    14  T270109A
</pre></body></html>"""


def completed(name="", **details):
    return PlayerList(Upload("lp.html", LIST)).complete_all([new_entrant(name, **details)])[0][0]


def test_the_list_is_read_plain_or_zipped():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("allworld_lp.html", LIST.replace(b"\n", b"\r\n"))
    listing = PlayerList(Upload("lp.zip", packed.getvalue()))
    assert len(listing) == 4
    assert [entrant.pin for entrant in listing.search("an ald")] == ["10000001", "10000004"]
    with pytest.raises(InputError, match="damaged"):
        PlayerList(Upload("lp.zip", packed.getvalue()[:80]))
    with pytest.raises(InputError, match="not the EGD's"):
        PlayerList(Upload("lp.html", b"<html>Access denied</html>"))


def test_a_name_or_a_pin_fills_the_blanks():
    bo = new_entrant("Van Berg, Bo", pin="10000002", country="NL", club="Amst", grade="20k", rating=-412)
    assert completed("bo van berg", grade="20k") == bo
    assert completed(pin="10000003") == new_entrant(
        surname="Cole", pin="10000003", country="UK", grade="1p", rating=2701
    )
    assert completed("Ann Alder", country="fr").pin == "10000004"
    assert completed("New Comer", grade="20k").rating is None


@pytest.mark.parametrize(
    ("name", "pin", "words"),
    [
        ("Ann Alder", "", "10000001 for Alder Ann .* 10000004"),
        ("Nobody", "", "grade for a newcomer"),
        ("", "5", "no PIN"),
    ],
)
def test_doubt_is_not_guessed_away(name, pin, words):
    with pytest.raises(InputError, match=words):
        completed(name, pin=pin)


def sheet(text, **columns):
    return read_entries(Upload("entries.csv", text.encode()), columns)


@pytest.mark.parametrize(
    "text",
    [
        'Name,Grade,Rating,Club,Absent\n"Alder, Ann",2k,1912,Kiel,2\n"Cole, Cy",5k,,,\n',
        "Spring Cup\n\nNachname;Vorname;Rang;GoR;Verein;R1;R2\n"
        "Alder;Ann;2 Kyu;1912,0;Kiel;x;\n;;;;;;\nCole;Cy;5K;-;;x;x\n",
        "First name\tName\tRank\tEGF rating\tClub\tRound 1\tRound 2\n"
        "Ann\tAlder\t2k\t1912\tKiel\t\tno\nCy\tCole\t5k\t\t\t\t\n",
    ],
)
def test_sheets_as_organisers_keep_them(text):
    ann = new_entrant("Alder, Ann", grade="2k", rating=1912, club="Kiel", absent=2)
    assert sheet(text) == ([ann, new_entrant("Cole, Cy", grade="5k")], [])


def test_other_headers_are_reported_or_can_be_named():
    entrants, remarks = sheet("Wer,Mail\nAnn,a@example.org\n", name="Wer")
    assert (entrants[0].name, remarks) == ("Ann", ["Columns that were not used: 'Mail'."])


def test_a_pin_dressed_as_a_number_and_a_row_of_totals():
    entrants, _ = sheet("Name;PIN\nAnn;10.000.001\nBo;10000002,0\nTotal;2\n")
    assert [(entrant.name, entrant.pin) for entrant in entrants] == [("Ann", "10000001"), ("Bo", "10000002")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Wer,Mail\nAnn,a\n", "no column of names"),
        ("Name,Grade\nAnn,2k\nBo,2x\n", "row 3: Cannot read '2x'"),
        ("Name,Grade\nAnn,2k\n,3k\n", "row 3: The player's name is blank"),
        ("Name,Grade\nAnn,2k\nann,3k\n", "registered already"),
    ],
)
def test_faults_in_a_sheet(text, words):
    with pytest.raises(InputError, match=f"entries.csv.*{words}"):
        sheet(text)


def test_an_umlaut_is_found_as_the_egd_spells_it():
    line = " 1000000{}  {:<36}  DE  Kiel    2k   --   1912    14  T270109A\n"
    names = ("Krueger Joern", "Bauer Hans", "Lindström Åsa")
    listing = PlayerList(Upload("lp.html", "".join(line.format(*n) for n in enumerate(names)).encode()))
    typed = ("Jörn Krüger", "Baur, Hans", "Aasa Lindstroem", "Asa Lindstrom")
    found, _ = listing.complete_all(new_entrant(name, grade="2k") for name in typed)
    assert [entrant.pin for entrant in found] == ["10000000", "", "10000002", "10000002"]
    assert [entrant.pin for entrant in listing.search("krüg")] == ["10000000"]


def test_someone_elses_pin_is_pointed_out():
    entrants = [new_entrant("Cole, Cy", pin="10000003"), new_entrant("Dahl, Di", pin="10000001")]
    (remark,) = PlayerList(Upload("lp.html", LIST)).complete_all(entrants)[1]
    assert "Dahl Di has that of Alder Ann" in remark
    assert "Cole" not in remark
