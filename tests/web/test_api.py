"""The league through the API. Ratings follow from the Elo formula, with k = 20 and a start at 1500."""

import io

import polars as pl
import pytest

import podium
from tests.support import by_player


def match(*players, **details):
    return {"results": [{"player": p, "place": at} for at, p in enumerate(players, 1)], **details}


def ok(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json()


def ratings(client, **board):
    return {row["player"]: row["rating"] for row in ok(client.get("/api/leaderboard", params=board))}


@pytest.fixture
def api(client_as, league):
    league.configure(settings={"k": 20})
    return client_as("organiser", label="Desk")


def test_an_id_counts_once_and_refuses_another_result(api):
    first = ok(api.post("/api/matches", json=match("Ann", "Bo", id="r-41")), 201)
    assert (first["match"], first["repeated"], first["new_players"]) == (1, False, ["Ann", "Bo"])
    again = ok(api.post("/api/matches?changes=true", json=match("ann", "Bo", id="r-41")))
    assert (again["match"], again["repeated"]) == (1, True)
    assert [(row["player"], row["change"]) for row in again["changes"]] == [("Ann", 10), ("Bo", -10)]
    assert "r-41" in ok(api.post("/api/matches", json=match("Bo", "Ann", id="r-41")), 409)["detail"]
    assert ratings(api) == {"Ann": 1510, "Bo": 1490}
    assert [(entry["who"], entry["action"]) for entry in ok(api.get("/api/log?match=1"))] == [
        ("Desk", "record")
    ]


def test_a_number_as_an_id_is_never_taken_for_a_match_number(api):
    api.post("/api/matches", json=match("Ann", "Bo", id=2))
    api.post("/api/matches", json=match("Cy", "Di", id="a/b"))
    assert [found["match"] for found in ok(api.get("/api/matches?id=2"))] == [1]
    assert ok(api.get("/api/matches?id=1")) == []
    assert ok(api.get("/api/matches/2"))["id"] == "a/b"


def test_a_batch_is_all_or_nothing_and_safe_to_repeat(api, league):
    batch = [match("Ann", "Bo", id="a"), match("Cy", "Di", id="b"), match("Ann", "Bo", id="a")]
    refused = ok(api.post("/api/matches/batch", json=[*batch, match("Eve", "eve")]), 422)
    assert refused["detail"].startswith("Item 3 ")
    assert (league.matches().height, league.players().height) == (0, 0)
    assert [one["repeated"] for one in ok(api.post("/api/matches/batch", json=batch))] == [False, False, True]
    assert [one["match"] for one in ok(api.post("/api/matches/batch", json=batch))] == [1, 2, 1]
    ok(api.post("/api/matches/batch", json=[match("Ann", "Di"), match("Di", "Cy", id="b")]), 409)
    assert ratings(api) == {"Ann": 1510, "Cy": 1510, "Bo": 1490, "Di": 1490}


@pytest.mark.parametrize("new_location", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ('{"results": [', 422, "not JSON"),
        ("[" * 100_000, 400, "parsing"),
        ("{}", 422, "'results': Field required"),
        ('{"results": [{"player": "A", "plase": 1}]}', 422, "results.0.plase"),
        ('{"results": [{"player": "A", "score": NaN}]}', 422, "finite"),
        ('{"results": [{"player": "A", "place": true}]}', 422, "number"),
        ('{"results": [{"player": "\\ud800", "place": 1}]}', 422, "results.0.player"),
        ('{"results": [{"player": "A", "place": 1}, {"player": "B"}]}', 422, "'B' has no result"),
        ('{"results": [{"player": "A", "place": 1}], "date": "soon"}', 422, "as a date"),
        ('{"results": [{"player": "A", "place": 1}], "id": " "}', 422, "blank"),
        ('{"results": "example:catan"}', 422, "list"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_match_gets_one_message(api, league, body, status, says):
    answer = api.post("/api/matches", content=body, headers={"Content-Type": "application/json"})
    assert says in ok(answer, status)["detail"]
    assert league.players().is_empty()


@pytest.mark.parametrize(
    ("path", "key", "expected"),
    [
        ("/api/matches?limit=3", "match", [7, 6, 5, 4, 3, 2, 1]),
        ("/api/matches?limit=1&player=P3", "match", [4, 3]),
        ("/api/log?limit=4", "entry", [8, 7, 6, 5, 4, 3, 2, 1]),
        ("/api/players?limit=4", "player", [f"P{n}" for n in range(8)]),
    ],
)
def test_the_links_of_a_long_list_lead_through_all_of_it(api, path, key, expected):
    api.post("/api/matches/batch", json=[match(f"P{n}", f"P{n + 1}") for n in range(7)])
    seen = []
    while path:
        answer = api.get(path)
        assert ok(answer), "a link led to an empty page"
        seen += [row[key] for row in answer.json()]
        path = answer.links.get("next", {}).get("url")
    assert seen == expected


def test_a_correction_can_be_previewed_made_and_undone(api):
    api.post("/api/matches", json=match("Ann", "Bo", note="kept"))
    planned = ok(api.patch("/api/matches/1?preview=true", json=match("Bo", "Ann")))
    assert {move["player"]: move["change"] for move in planned["moves"]} == {"Bo": 20, "Ann": -20}
    assert ratings(api)["Ann"] == 1510
    done = ok(api.patch("/api/matches/1", json=match("Bo", "Ann")))
    assert (ratings(api)["Ann"], ok(api.get("/api/matches/1"))["note"]) == (1490, "kept")
    ok(api.post(f"/api/log/{done['entry']}/undo"))
    ok(api.delete("/api/matches/1"))
    assert ratings(api) == {}
    ok(api.post("/api/matches/1/restore"))
    assert [(row["win_chance"], row["change"]) for row in ok(api.get("/api/matches/1/explanation"))] == [
        (pytest.approx(0.5), 10),
        (pytest.approx(0.5), -10),
    ]


def test_a_recorder_takes_back_only_their_own_match(api, client_as):
    recorder = client_as("recorder")
    for sender in (api, recorder):
        sender.post("/api/matches", json=match("Ann", "Bo"))
    assert [recorder.post(f"/api/matches/{number}/take-back").status_code for number in (1, 2)] == [409, 200]
    assert ratings(api) == {"Ann": 1510, "Bo": 1490}


def test_players_can_be_named_anything_and_merged(api):
    odd, path = "<b>A/B</b> ?#%", "/api/players/%3Cb%3EA%2FB%3C%2Fb%3E%20%3F%23%25"
    api.post("/api/matches/batch", json=[match(odd, "Bo"), match("Cy", "Di")])
    assert ok(api.get(path))["standing"]["player"] == odd
    assert [step["after"] for step in ok(api.get(f"{path}/history"))] == [1510]
    assert [(row["opponent"], row["ahead"]) for row in ok(api.get(f"{path}/head-to-heads"))] == [("Bo", 1)]
    ok(api.post(f"{path}/merge", json={"into": "Bo"}), 409)
    ok(api.post(f"{path}/merge", json={"into": "Cy"}))
    ok(api.post("/api/players/Cy/rename", json={"name": "Cyd"}))
    assert (ok(api.get(path))["player"], ok(api.get(path))["wins"]) == ("Cyd", 2)
    ok(api.delete(f"{path}/merge"))
    ok(api.put("/api/players/Zed/start", json={"rating": 1710}))
    assert ratings(api) == {"Zed": 1710, odd: 1510, "Cyd": 1510, "Bo": 1490, "Di": 1490}
    chances = ok(api.post("/api/predictions", json={"sides": ["Zed", "Cyd"]}))
    assert chances[0]["win"] == pytest.approx(1 / (1 + 10 ** (-200 / 400)), abs=1e-3)


def test_players_are_split_by_their_ratings(api):
    for name, rating in zip("ABCD", (1800, 1700, 1400, 1300), strict=True):
        api.put(f"/api/players/{name}/start", json={"rating": rating})
    teams = ok(api.post("/api/splits/teams", json={"players": list("ABCD")}))
    tables = ok(api.post("/api/splits/tables", json={"players": list("ACBD"), "size": 2}))
    for found, column, mate in ((teams, "team", "D"), (tables, "table", "B")):
        group = {row["player"]: row[column] for row in found}
        assert {name for name in group if group[name] == group["A"]} == {"A", mate}


def test_seasons_and_titles_have_boards(api):
    ok(api.put("/api/seasons/2025/26", json={"first": "2025-09-01", "last": "2026-06-30", "points": [3, 1]}))
    ok(api.put("/api/games/Go", json={"settings": {"k": 40}}))
    batch = [match("Ann", "Bo", date="2026-06-30T23:00"), match("Cy", "Di", date="2026-07-01", game="go")]
    api.post("/api/matches/batch", json=batch)
    assert ratings(api, game="Go") == {"Cy": 1520, "Di": 1480}
    assert [(r["player"], r["points"]) for r in ok(api.get("/api/points?season=2025/26"))] == [
        ("Ann", 3),
        ("Bo", 1),
    ]
    assert "Did you mean" in ok(api.get("/api/leaderboard?season=2025/27"), 404)["detail"]


def test_a_file_goes_in_and_out_and_into_a_backup(api, tmp_path):
    file = {"file": ("club.csv", b"Partie;Wer;Punkte\n1;Ann;9\n1;Bo;7\n")}
    columns = {"column": ["match=Partie", "player=Wer", "score=Punkte"]}
    assert ok(api.post("/api/import", files=file, params=columns | {"preview": True}))["added"] == 1
    assert ratings(api) == {}
    assert [ok(api.post("/api/import", files=file, params=columns))["added"] for _ in range(2)] == [1, 0]
    exported = pl.read_csv(io.BytesIO(api.get("/api/export").content))
    assert by_player(exported, "score") == {"Ann": 9, "Bo": 7}
    (copy := tmp_path / "copy.podium").write_bytes(api.get("/api/backup").content)
    with podium.League(copy) as restored:
        assert by_player(restored.leaderboard()) == {"Ann": 1510, "Bo": 1490}


@pytest.mark.parametrize("path", ["/api/import", "/api/import/start-ratings", "/api/tournaments/import"])
def test_a_request_cannot_name_a_file_on_the_server(api, league, tmp_path, path):
    (secret := tmp_path / "secret.csv").write_text("match,player,place,rating\n1,Hidden,1,1\n1,Other,2,1\n")
    for sent in ({"data": {"file": str(secret)}}, {"files": {"file": (str(secret), b"")}}):
        assert "Hidden" not in ok(api.post(path, **sent), 422)["detail"]
    assert league.players().is_empty()


def test_a_message_names_neither_the_database_nor_a_command(api, location):
    assert ok(api.get("/api/evaluation"), 422)["detail"].startswith("There are no matches yet.")
    assert ok(api.get("/api/matches/9"), 404)["detail"] == "There is no match '9'."
