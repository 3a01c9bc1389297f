"""The pages that everyone sees, and recording, without a browser."""

import html
import re
import time
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest

from podium.web import display
from tests.support import simulated

MARKUP = "<img src=x>\"'&{{7*7}}$\\frac$"


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def game(*players, id="g1", **more):
    return {"id": id, "player": players, "place": list(range(1, len(players) + 1)), **more}


@pytest.mark.parametrize("path", ["/", "/charts", "/matches"])
def test_an_empty_league_says_how_to_begin(client_as, path):
    assert "Import results" in text_of(client_as("organiser").get(path))
    shown = text_of(client_as("viewer").get(path))
    assert "No matches yet" in shown
    assert "Record" not in shown


def test_the_leaderboard_shows_the_latest_evenings_movement(league, client_as):
    league.record(["Ann", "Bo"], date="2026-01-01")
    for _ in range(2):
        league.record(["Bo", "Ann"], date="2026-01-08")
    # By Elo with K = 32, Bo gains 17.5 and then 15.9.
    assert "1 Up 1 Bo 1517 +33 3 2 2 Down 1 Ann 1483 −33" in text_of(client_as("viewer").get("/"))


def test_titles_seasons_and_points_have_their_own_boards(league, client_as):
    league.set_season("Spring", "2026-03-01", "2026-05-31", points=[3, 1])
    league.record(["Ann", "Bo"], game="Go", date="2026-01-01")
    league.record(["Cy", "Bo"], game="Azul", date="2026-04-01")
    client = client_as("viewer")
    assert "Cy" not in text_of(client.get("/?game=go"))
    assert "1 Cy 3 1 1 2 Bo 1 1 0" in text_of(client.get("/points?season=Spring"))
    assert client.get("/points").url.path == "/"
    missing = client.get("/?season=Winter")
    assert missing.status_code == 404
    assert "podium" not in text_of(missing)


def test_long_lists_come_in_pages_that_miss_nothing(league, client_as):
    league.import_results(simulated(70, players=120))
    client = client_as("viewer")

    def collect(path, pattern):
        while path:
            page = html.unescape(client.get(path).text)
            yield from re.findall(pattern, page)
            path = next(iter(re.findall(r'rel="next" href="([^"]*)"', page)), None)

    assert list(collect("/matches", r'href="/matches/(\d+)')) == [str(n) for n in range(70, 0, -1)]
    names = league.leaderboard()["player"].to_list()
    assert list(collect("/", r'class="player" href="/player\?name=(\w+)')) == names
    assert (
        list(collect(f"/?find={names[-1].lower()}", r'class="player" href="/player\?name=(\w+)'))
        == names[-1:]
    )


def test_names_stay_text_on_every_page(league, client_as):
    league.configure(name=MARKUP, points=[1])
    league.set_season(MARKUP, "2000-01-01", "2999-01-01")
    for _ in range(2):
        league.record([MARKUP, "Bo"], game=MARKUP, event=MARKUP, note=MARKUP)
    client = client_as("organiser", label=MARKUP)
    asked = {
        "name": MARKUP,
        "game": MARKUP,
        "season": MARKUP,
        "player": MARKUP,
        "others": "Bo",
        "want": "teams",
    }
    organisers = ("log", "players", "player", "settings", "seasons", "rules", "models", "links", "export")
    others = (
        "",
        "points",
        "charts",
        "player",
        "matches",
        "matches/1",
        "matches/1/correct",
        "record",
        "tonight",
    )
    for path in (*others, *(f"organise/{name}" for name in organisers)):
        page = client.get(f"/{path}", params=asked)
        assert page.status_code == 200, path
        assert "<img src=x" not in page.text, path
        assert "&amp;lt;" not in page.text, path  # nor escaped twice
        assert MARKUP in text_of(page), path


@pytest.mark.parametrize("chart", ["over-time", "distribution", "career"])
def test_charts_need_no_inline_style_and_follow_the_league(league, client_as, chart):
    league.record([MARKUP[:12], "Bo"])
    client, asked = client_as("viewer"), {"name": "Bo", "size": "narrow", "dark": 1}
    first = client.get(f"/charts/{chart}.svg", params=asked)
    assert ElementTree.fromstring(first.text).tag.endswith("svg")
    assert "style" not in first.text.replace("font-style", "")
    league.record(["Bo", "Cy"])
    assert client.get(f"/charts/{chart}.svg", params=asked).text != first.text


def test_a_browser_keeps_only_a_chart_of_the_present_version(league, client_as):
    league.record(["Ann", "Bo"])
    client = client_as("viewer")
    address = html.unescape(re.search(r'<img src="(/charts[^"]*)', client.get("/").text)[1])
    assert client.get(address).headers["cache-control"] == "private, max-age=86400"
    league.void(1)
    league.record(["Bo", "Ann"])
    assert client.get(address).headers["cache-control"] == "private, no-cache"


def test_a_game_that_waited_is_dated_when_it_was_entered_and_counts_once(league, client_as):
    client = client_as("recorder")
    answers = [client.post("/record", data=game("Ann", "Bo", waited=wait)).json() for wait in (7200, 7204, 0)]
    assert answers == [{"url": "/matches/1?saved=1"}] * 3
    (date,) = league.matches()["date"]
    assert abs(datetime.now(UTC) - timedelta(hours=2) - date.replace(tzinfo=UTC)) < timedelta(minutes=1)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (game("Ann", "ann"), "twice"),
        (game("Ann", "Bo", id=""), "id is blank"),
        (game("Ann", "Bo", score=["1,250", "3"]), "no score for Ann"),
        (game("Ann", "Bo", date="soon"), "as a date"),
        ({"id": "g1"}, "match"),
    ],
)
def test_a_refused_game_leaves_nothing_behind(league, client_as, sent, cause):
    answer = client_as("recorder").post("/record", data=sent)
    assert answer.status_code == 422
    assert cause in answer.json()["error"]
    assert league.players().is_empty()


def test_a_recorder_may_undo_only_their_own_recent_game(league, client_as, monkeypatch):
    own, other = client_as("recorder"), client_as("recorder")
    for id_ in "ab":
        own.post("/record", data=game("Ann", "Bo", id=id_))
    assert other.post("/record/1/undo").status_code == 409
    assert "Undone" in own.post("/record/1/undo").text
    later = time.time() + 31 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert own.post("/record/2/undo").status_code == 409
    assert league.matches()["match"].to_list() == [2]


def test_tonight(league, client_as):
    for name, rating in {"Ann": 1900, "Bo": 1700, "Cy": 1500, "Di": 1300}.items():
        league.set_start(name, rating)
    client = client_as("viewer")
    assert re.search(
        "Ann .*1900 91% Cy .*1500 9%", text_of(client.get("/tonight?want=chances&player=Ann&others=cy"))
    )
    teams = text_of(client.get("/tonight?want=teams&others=Ann,Bo,Cy,Di"))
    assert "50% chance of winning Ann 1900 Di 1300" in teams
    refused = client.get("/tonight?want=teams&count=5&player=Ann&player=Bo")
    assert refused.status_code == 422
    assert 'value="Ann" checked' in refused.text


def test_a_chance_is_never_rounded_to_certainty():
    assert list(map(display.percent, (0, 0.004, 0.5, 0.996, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]
