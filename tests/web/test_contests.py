import hashlib

import pytest

from tests.contests.helpers import TEAMS, new_contest, run_races

PUBLIC = [
    "/contests/Cup/statement",
    *(f"/api/contests/Cup/statement{part}" for part in ("", "/results", "/notices")),
]


@pytest.fixture
def new_location(tmp_path):
    return lambda: str(tmp_path / "club.podium")


def result_of(race):
    return {
        "race": race["race"],
        "results": [seat | {"place": seat["seat"]} for seat in race["seats"]],
    }


def test_a_contest_through_the_api(client_as, league):
    organiser, worker, at = client_as("organiser"), client_as("recorder"), "/api/contests/Grand Prix"
    made = organiser.post(
        "/api/contests", json={"name": "Grand Prix", "pool": 10**30, "settings": {"shares": "2/1"}}
    )
    assert (made.status_code, made.json()["terms"]["rule"]) == (201, "shares")
    assert organiser.patch(at, json={"pool": 1000.5}).status_code == 422
    assert worker.post(f"{at}/races").status_code == 409
    assert worker.get(f"{at}/standings").json()["unallocated"] == str(10**30)
    assert organiser.post(f"{at}/entrants", json={"players": TEAMS}).json()["new_players"] == TEAMS

    first, *others = worker.post(f"{at}/races?count=9").json()
    assert [worker.post(f"{at}/results", json=result_of(first)).status_code for _ in range(2)] == [201, 200]
    assert worker.get(f"{at}/races").json() == others
    assert (
        worker.post(f"{at}/versions", json={"player": "Apex"}).status_code == 422
    )  # a retry would count twice
    assert worker.post(f"{at}/versions", json={"player": "Apex", "version": 2}).json() == {"version": 2}
    assert len(worker.post(f"{at}/results/batch", json=[result_of(race) for race in others]).json()) == 8
    assert worker.get(f"{at}/entrants").json()[0]["races"] == 0
    assert organiser.post(f"{at}/withdrawals", json={"player": "Flash"}).status_code == 204
    assert [one.get(f"{at}/luck?seed=1").status_code for one in (worker, organiser)] == [403, 200]
    luck, standings = worker.get(f"{at}/luck").json(), worker.get(f"{at}/standings").json()
    assert luck["kind"] == "rerun"
    assert [row["amount"] for row in luck["entrants"]] == [row["amount"] for row in standings["awards"]]
    assert sum(int(row["amount"]) for row in standings["awards"]) + int(standings["unallocated"]) == 10**30

    assert worker.post(f"{at}/close").status_code == 403
    assert organiser.post(f"{at}/close").json() == worker.get(f"{at}/statement").json()
    files = {
        "statement": worker.get(f"{at}/statement").content,
        "results": worker.get(f"{at}/statement/results").content,
    }
    assert worker.post("/api/contests/verification", files=files).json() == {
        "verified": True,
        "differences": [],
        "checksum": hashlib.sha256(files["statement"]).hexdigest(),
    }
    league.void(3)
    assert "No longer counted: match 3." in worker.get(f"{at}/standings").json()["notices"]
    assert not worker.get(f"{at}/verification").json()["verified"]
    assert not organiser.post(f"{at}/reopen").json()["closed"]


def test_a_worker_reports_a_crash_and_an_older_version(client_as, league):
    contest, worker = new_contest(league), client_as("recorder")
    contest.resubmit("Apex")
    results = [{"player": "Apex", "version": 1, "score": 3}, {"player": "Blaze", "score": None}]
    assert "`failed`" in worker.post("/api/contests/Cup/results", json={"results": results}).text
    worker.post("/api/contests/Cup/results", json={"results": results, "failed": ["Blaze"]})
    assert contest.results().select("player", "version", "place").rows() == [("Apex", 1, 1), ("Blaze", 1, 2)]


def test_publishing_opens_the_statement_and_nothing_else(client_as, league):
    league.configure(name="Secret Society")
    contest, stranger = run_races(new_contest(league), 10), client_as(None)
    contest.close()
    run_races(new_contest(league, "Other"), 3).close()
    assert {stranger.get(path).status_code for path in [*PUBLIC, "/contests/Nope/statement"]} == {401}
    client_as("organiser").put("/api/contests/Cup/published", json={"published": True})
    frozen = stranger.get(PUBLIC[2]).text
    contest.reopen()
    run_races(contest, 2)
    for path in PUBLIC:
        assert (answer := stranger.get(path)).status_code == 200
        assert "Secret Society" not in answer.text
    assert stranger.get(PUBLIC[2]).text == frozen
    assert "reopened" in stranger.get(PUBLIC[0]).text
    for path in ("/", "/contests/Cup", "/contests/Other/statement", "/api/contests/Cup/results"):
        assert stranger.get(path).status_code == 401
    contest.publish(False)
    assert {stranger.get(path).status_code for path in PUBLIC} == {401}


@pytest.mark.parametrize("role", ["viewer", "recorder", "organiser"])
def test_names_stay_text_on_every_page_at_every_stage(client_as, league, role):
    client, contest = client_as(role), new_contest(league, "<i>A & B?#", pool="0.000000010")
    contest.enter("<i>Bo")
    home = "/contests/%3Ci%3EA%20%26%20B%3F%23"
    for step in (lambda: None, lambda: run_races(contest, 9).next_races(5), contest.close):
        step()
        for path in (
            "/contests",
            *(home + part for part in ("", "/luck", "/entrants", "/races", "/statement")),
        ):
            assert (answer := client.get(path)).status_code == 200, path
            assert "<i>" not in answer.text
            assert home in answer.text
    assert "0.000000010" in answer.text


def test_a_pool_is_split_by_a_board(client_as, league):
    league.record(places={"Ann": 1, "Bo": 1, "Cy": 3})
    viewer = client_as("viewer")
    answer = viewer.get("/api/payout?pool=1000&shares=50/30/20").json()
    assert ([row["amount"] for row in answer["amounts"]], answer["unallocated"]) == (
        ["400", "400", "200"],
        "0",
    )
    assert viewer.get("/api/payout?pool=1&season=Never").status_code == 404
    assert ">400<" in viewer.get("/prizes?pool=1000&rule=shares&shares=50/30/20&window=191&of=").text
    refused = viewer.get("/prizes?pool=lots&rule=winner")
    assert (refused.status_code, "is not a prize pool" in refused.text) == (422, True)


def test_a_batch_past_the_limit_is_refused_whole(client_as, league):
    contest, race = new_contest(league), {"results": [], "failed": TEAMS[:2]}
    answer = client_as("recorder").post("/api/contests/Cup/results/batch", json=[race] * 10_001)
    assert (answer.status_code, "10000" in answer.text.replace(",", "")) == (422, True)
    assert contest.standings().is_empty()
