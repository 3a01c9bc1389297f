"""Tournaments through the API."""

import pytest

from tests.web.test_api import ok

OPEN = "/api/tournaments/Winter 26/27"


@pytest.fixture
def desk(client_as):
    return client_as("organiser")


def create(desk, system, players, **settings):
    ok(
        desk.post("/api/tournaments", json={"name": "Winter 26/27", "system": system, "settings": settings}),
        201,
    )
    ok(desk.post(f"{OPEN}/players", json={"players": players}))


def test_a_go_tournament_from_entries_to_the_federations_file(desk, client_as, league):
    grades = {"Ann Alder": "2d", "Bo Birch": "2d", "Cy Cedar": "5k", "Di Damson": "5k", "Ed Elm": "9k"}
    create(desk, "mcmahon", [{"name": name, "grade": g} for name, g in grades.items()], rounds=2, bar="2d")
    ok(desk.post(f"{OPEN}/players/withdraw", json={"player": "Elm"}))
    ok(desk.patch(f"{OPEN}/players", json={"player": "#1", "club": "Oslo"}))
    assert ok(desk.post(f"{OPEN}/pair"))["round"] == 1
    games = ok(desk.get(f"{OPEN}/pairings"))
    assert [{game["white"], game["black"]} for game in games] == [
        {"Ann Alder", "Bo Birch"},
        {"Cy Cedar", "Di Damson"},
    ]
    assert "table 1" in ok(desk.get(f"{OPEN}/explanation?player=Ann"))[0]
    assert ok(desk.post(f"{OPEN}/pair"), 422)["detail"].endswith("round=2.")

    recorder = client_as("recorder")
    won = {"games": [{"player": "Ann", "result": "win"}, {"table": 2, "result": "jigo"}]}
    lost = {"games": [{"player": "Ann", "result": "loss"}]}
    for _ in range(2):
        ok(recorder.post(f"{OPEN}/results?round=1", json=won))
    ok(recorder.post(f"{OPEN}/results?round=1", json=lost), 409)
    ok(recorder.post(f"{OPEN}/results?round=1&force=true", json=lost))
    wins = [(row["player"], row["wins"]) for row in ok(recorder.get(f"{OPEN}/standings"))]
    assert wins[:2] == [("Bo Birch", 1), ("Ann Alder", 0)]
    assert league.matches().height == 2

    file = {"file": ("winter.xml", desk.get(f"{OPEN}/export?format=xml").content)}
    ok(desk.post("/api/tournaments/import?name=Copy", files=file), 201)
    assert [row["wins"] for row in ok(desk.get("/api/tournaments/Copy/standings"))] == [w for _, w in wins]
    assert "force=true" in ok(desk.delete(OPEN), 409)["detail"]
    ok(desk.delete(f"{OPEN}?force=true"))
    assert [one["name"] for one in ok(desk.get("/api/tournaments"))] == ["Copy"]


def test_tables_of_four_are_adjusted_and_scored(desk):
    create(desk, "swiss-tables", list("ABCDEFGH"), points=[4, 3, 2, 1])
    ok(desk.post(f"{OPEN}/fix", json={"players": list("ABCE"), "table": 1}))
    ok(desk.post(f"{OPEN}/pair"))
    ok(desk.post(f"{OPEN}/swap", json={"players": ["D", "E"]}))
    assert [seat["table"] for seat in ok(desk.get(f"{OPEN}/seats"))] == [1, 1, 1, 1, 2, 2, 2, 2]
    ok(desk.post(f"{OPEN}/table-result", json={"scores": {"A": 5, "B": 10, "C": 7, "D": 7}}))
    scores = {row["player"]: row["score"] for row in ok(desk.get(f"{OPEN}/standings"))}
    assert [scores[name] for name in "ABCD"] == [1, 4, 2.5, 2.5]


def test_families_are_for_the_organiser_alone_and_pins_for_everyone(desk, client_as):
    create(desk, "swiss", [{"name": "Ann", "family": "Alder", "pin": "10000001"}])
    for client, expected in ((desk, ("Alder", "10000001")), (client_as("recorder"), (None, "10000001"))):
        assert [(row["family"], row["pin"]) for row in ok(client.get(f"{OPEN}/players"))] == [expected]
