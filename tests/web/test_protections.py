"""Limits, headers, hosts and failures."""

import pytest
from fastapi.testclient import TestClient

from podium.league import access
from podium.store.errors import StoreError
from podium.web.app import create_app
from podium.web.guards import limits
from podium.web.guards.limits import LIMITS, Allowance, Throttle

pytestmark = pytest.mark.parametrize("new_location", ["sqlite"], indirect=True)

MATCH = {"results": [{"player": "Ann", "place": 1}, {"player": "Bo", "place": 2}]}


def bearer(league, role):
    return {"Authorization": f"Bearer {access.create_token(league, role).secret}"}


@pytest.mark.parametrize("path", ["/", "/api/leaderboard", "/nowhere", "/static/base.css", "/docs", "/join"])
def test_every_kind_of_answer_has_a_strict_policy(client_as, path):
    for role in (None, "viewer"):
        headers = client_as(role).get(path, follow_redirects=False).headers
        assert headers["content-security-policy"].startswith("default-src 'self'")
        assert "unsafe" not in headers["content-security-policy"]
        assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "same-origin")
        assert "access-control-allow-origin" not in headers


def test_a_published_league_is_not_shown_under_a_strangers_host_name(league):
    access.publish(league)
    client = TestClient(create_app(league, address="https://club.example"))

    def status(host, **headers):
        return client.get("/api/leaderboard", headers={"Host": host, **headers}).status_code

    own = ["127.0.0.1:8000", "[::1]:8000", "192.168.1.5", "localhost", "laptop.local:8000", "club.example"]
    assert [status(host) for host in own] == [200] * len(own)
    assert [status(host) for host in ("rebound.example", "127.0.0.1.example", "club.example.org")] == [
        401
    ] * 3
    assert max(status(host) for host in ("[", "a:b", "", "a@b/c")) < 500
    assert status("other.example", **bearer(league, "viewer")) == 200
    assert status("localhost", Authorization="Bearer wrong") == 401


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_of_its_role_is_refused(league, chunked):
    small = LIMITS | {access.Role.RECORDER: Allowance(2000, 100, 100)}
    client = TestClient(create_app(league, limits=small))
    body = b" " * 3000 + b'{"results": [{"player": "Ann", "place": 1}]}'

    def post(role):
        headers = bearer(league, role) | {"Content-Type": "application/json"}
        return client.post("/api/matches", content=iter([body]) if chunked else body, headers=headers)

    assert (post("recorder").status_code, league.matches().height) == (413, 0)
    assert "limit" in post("recorder").json()["detail"]
    assert post("organiser").status_code == 201


def test_one_sender_past_the_rate_holds_nobody_else_up(league):
    client = TestClient(create_app(league, limits=dict.fromkeys(LIMITS, Allowance(1000, 0.01, 3))))
    one, other = bearer(league, "viewer"), bearer(league, "viewer")
    assert [client.get("/api/me").status_code for _ in range(4)] == [401, 401, 401, 429]
    assert [client.get("/api/me", headers=one).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert 90 < int(client.get("/", headers=one).headers["retry-after"]) <= 100
    assert client.get("/api/me", headers=other).status_code == 200


def test_the_throttle_lets_the_steady_rate_through(league, monkeypatch):
    throttle, allowed = Throttle(), 0
    for tick in range(1000):  # a hundred a second, for ten seconds
        monkeypatch.setattr(limits.time, "monotonic", lambda now=tick / 100: now)
        allowed += not throttle.wait("sender", Allowance(0, per_second=10, burst=20))
    assert allowed == pytest.approx(20 + 10 * 10, abs=1)


@pytest.mark.parametrize(
    ("error", "status"), [(StoreError("Lost.", source="/srv/secret"), 503), (KeyError("secret"), 500)]
)
@pytest.mark.parametrize("path", ["/api/leaderboard", "/"])
def test_a_failure_of_the_server_gives_nothing_away(league, app, monkeypatch, error, status, path):
    def fail(*_, **__):
        raise error

    headers = bearer(league, "viewer")
    monkeypatch.setattr(type(league), "read", fail)
    answer = TestClient(app, raise_server_exceptions=False).get(path, headers=headers)
    assert (answer.status_code, "secret" in answer.text) == (status, False)
    assert "content-security-policy" in answer.headers
