from dataclasses import replace
from xml.etree import ElementTree

import pytest

import podium
from podium import InputError
from podium.formats.go.files import read_event, write_event
from podium.formats.source import Upload
from podium.tournaments.reports.standings import standings
from tests.tournaments.made_up import event_of, played, random_tournament
from tests.tournaments.real import EVENTS

SMALL = """<?xml version="1.0" encoding="UTF-8"?>
<Tournament dataVersion="201"><Players>
<Player name="Van Berg" firstName="Renée" rank="2K" grade="1D" rating="1912" egfPin="10000001"/>
<Player name="Cole" firstName="Cy" rank="5K" rating="1600" ratingOrigin="INI" participating="10"/>
</Players><Games>
<Game roundNumber="1" tableNumber="1" whitePlayer="VANBERGRENÉE" blackPlayer="COLECY"
 handicap="2" result="RESULT_WHITEWINS"/>
</Games><TournamentParameterSet>
<GeneralParameterSet name="Small" numberOfRounds="2" basicTime="40"
 complementaryTimeSystem="FISCHER" fischerTime="10"/>
</TournamentParameterSet></Tournament>"""


def read(text):
    return read_event(Upload("small.xml", text.encode())).event


def again(event):
    return read_event(Upload("a.xml", write_event(event, "a.xml").data)).event


def test_the_rank_makes_the_start_and_a_made_up_rating_is_none():
    event = read(SMALL)
    assert standings(event).select("player", "score").rows() == [("Van Berg Renée", 29), ("Cole Cy", 25)]
    assert [entrant.rating for entrant in event.entrants] == [1912, None]
    assert (event.rules.minutes, event.rules.egf_class) == (60, "B")
    assert podium.read(Upload("a.xml", SMALL.encode())).go_start.table["rating"].to_list() == [1912]


@pytest.mark.parametrize("key", ["vanbergrenée", "VANBERGRENEE", "Van_BergRenée"])
def test_loose_keys_of_older_files_and_pairgoth(key):
    assert read(SMALL.replace("VANBERGRENÉE", key)).rounds == read(SMALL).rounds


def test_ratings_without_a_data_version_come_on_either_scale():
    for rating in ("1912", "-138"):
        assert (
            read(SMALL.replace(' dataVersion="201"', "").replace("1912", rating)).entrants[0].rating == 1912
        )


def test_a_doctype_is_passed_over(tmp_path):
    (rules := tmp_path / "tournament.dtd").write_text('<!ATTLIST Player club CDATA "read">')
    event = read(
        SMALL.replace("<Tournament ", f'<!DOCTYPE Tournament SYSTEM "{rules.as_uri()}"><Tournament ')
    )
    assert event.entrants == read(SMALL).entrants


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("</Games>", "", "row 11: This is not well-formed"),
        ("<Tournament ", '<!DOCTYPE a [<!ENTITY b "c">]><Tournament ', "entities"),
        ("Players>", "People>", "not an OpenGotha"),
        ("<Games>", "<Games>" + "<a>" * 50 + "</a>" * 50, "nesting"),
        ('"COLECY"', '"NOBODY"', "'NOBODY', at table 1 of round 1, is not among"),
        ('"COLECY"', '"VANBERGRENÉE"', "another game"),
        ("WHITEWINS", "REDWINS", "not a result"),
        ('handicap="2"', 'handicap="x"', "handicap 'x'"),
        ('rating="1912"', 'rating="strong"', "Player 1, 'Van Berg': Cannot read 'strong'"),
        ('numberOfRounds="2"', 'numberOfRounds="2" genMMBar="high"', "no value for bar"),
        ('dataVersion="201"', 'podium="{&quot;lots&quot;: [7]}"', "damaged"),
    ],
)
def test_faults(old, new, words):
    with pytest.raises(InputError, match=f"small.xml.*{words}"):
        read(SMALL.replace(old, new))


def bare(event):
    """Without what only a file adds. An absence just before a withdrawal reads as part of it."""
    entrants = (
        replace(e, extra={}, absent=set(filter(e.is_absent, range(1, 30))), withdrawn_from=0)
        for e in event.entrants
    )
    return replace(event, extra={}, entrants=tuple(entrants))


@pytest.mark.parametrize("seed", range(12))
def test_made_up_events_come_back_whole(seed):
    event = random_tournament(seed, most_players=20, check=False)
    assert bare(again(event)) == bare(event)


def test_awkward_players_are_written_as_opengotha_needs_them_and_come_back():
    players = [
        ("Li, Na", {"pin": "1", "grade": "2p"}),
        ("Lin, A", {"club": "Go <&> Club", "country": "GER"}),
        ("Cher", 1999.5),
    ]
    event = played(event_of("swiss", players), ("Li Na", "Lin A", "jigo!"), "Cher")
    root = ElementTree.fromstring(write_event(event, "a.xml").data)
    written = [player.attrib for player in root.iter("Player")]
    assert len({(p["name"] + p["firstName"]).replace(" ", "").upper() for p in written}) == 3
    assert all(p["firstName"] and len(p["club"]) <= 4 and len(p["country"]) in (0, 2) for p in written)
    assert root.get("dataVersion") == "201"
    assert [c.get("name") for c in root.iter("PlacementCriterion")][:3] == ["NBW", "SOSW", "SOSOSW"]
    assert bare(again(event)) == bare(event)


def said(root):
    """Every attribute of the settings, teams and games, whatever their order."""
    skipped = ("Tournament", "Player", "ByePlayer")
    return sorted(
        (element.tag, name, value.replace("_", "").upper())
        for element in root.iter()
        for name, value in element.items()
        if element.tag not in skipped and name not in ("podium", "whitePlayer", "blackPlayer", "tableNumber")
    )


@pytest.mark.parametrize("name", EVENTS)
def test_real_events_lose_nothing(shared, name):
    path = shared / "go/opengotha" / f"{name}.xml"
    event = read_event(path).event
    back = again(event)
    assert replace(back, extra={}) == replace(event, extra={})
    before, after = (
        ElementTree.parse(path).getroot(),
        ElementTree.fromstring(write_event(event, "a.xml").data),
    )
    assert said(after) == said(before)
    for old, new in zip(before.iter("Player"), after.iter("Player"), strict=True):
        for kept in (
            "ffgLicence",
            "agaId",
            "rank",
            "grade",
            "rating",
            "ratingOrigin",
            "participating",
            "smmsCorrection",
        ):
            assert new.get(kept, "") == old.get(kept, "") or not old.get(kept)
