import httpx2
import pytest
from fastapi.testclient import TestClient

from podium.league import access


def test_a_link_signs_a_browser_in_until_it_is_revoked(server):
    with httpx2.Client(base_url=server.url, follow_redirects=True) as browser:
        assert browser.get("/api/me").status_code == 401
        landed = browser.get(server.link("recorder", "/api/me", "Table 1"))
        assert landed.url == f"{server.url}/api/me"
        assert (landed.json()["role"], landed.json()["label"]) == ("recorder", "Table 1")
        access.revoke_token(server.league, 1)
        assert browser.get("/api/me").status_code == 401


def test_signing_out_ends_the_cookie_on_the_server_too(client_as):
    browser = client_as("organiser", cookie=True)
    kept = dict(browser.cookies)
    assert browser.post("/sign-out").status_code == 403
    assert browser.post("/sign-out", data={"csrf": browser.csrf}, follow_redirects=False).status_code == 303
    browser.cookies.update(kept)
    assert browser.get("/api/me").status_code == 401


def join(client, secret, **more):
    return client.get("/join", params={"token": secret, **more}, follow_redirects=False)


def role(client):
    return client.get("/api/me").json().get("role")


@pytest.mark.parametrize(
    ("url", "secure"), [("http://192.168.1.5:8000", False), ("https://club.example", True)]
)
def test_the_cookie_suits_chat_apps_plain_wifi_and_https(app, league, url, secure):
    browser, secret = TestClient(app, base_url=url), access.create_token(league, "recorder").secret
    cookie = join(browser, secret).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
    assert ("Secure" in cookie, cookie.startswith("__Host-"), secret in cookie) == (secure, secure, False)
    headers = {"X-CSRF-Token": browser.get("/api/me").json()["csrf"], "Origin": url}
    assert browser.post("/api/players", json={"name": "Ann"}, headers=headers).status_code == 200


def test_a_link_leads_nowhere_but_to_the_site(client_as, league):
    secret = access.create_token(league, "viewer").secret
    for to in ("https://other.example", "//other.example", "/\\other.example", "/\t/other.example"):
        assert join(client_as(None), secret, to=to).headers["location"] == "/"


def test_a_dead_link_says_so_without_keeping_its_token(client_as):
    landed = client_as(None).get("/join?token=podium_0123456789")
    assert (landed.status_code, landed.url.query) == (410, b"")


def test_a_lesser_link_does_not_demote_and_a_greater_one_promotes(client_as, league):
    browser = client_as("recorder", cookie=True)
    join(browser, access.create_token(league, "viewer").secret)
    assert role(browser) == "recorder"
    join(browser, access.create_token(league, "organiser").secret)
    assert role(browser) == "organiser"


def test_a_restart_replaces_the_link_and_signs_nobody_out(client_as, league):
    browser, first = client_as(None), access.startup_token(league).secret
    join(browser, first)
    second = access.startup_token(league).secret
    assert (access.find_token(league, first), len(access.list_tokens(league))) == (None, 1)
    assert role(browser) == access.find_token(league, second).role == "organiser"
    access.revoke_token(league, 1)
    assert (access.startup_token(league).token.id, role(browser)) == (2, None)


def test_a_qr_code_keeps_its_token_until_that_is_revoked(league):
    first = access.standing_token(league, "seed", "QR codes")
    assert access.standing_token(league, "seed", "QR codes") == first
    assert access.standing_token(league, "other seed", "QR codes").secret != first.secret
    access.revoke_token(league, first.token.id)
    assert access.standing_token(league, "seed", "QR codes").secret != first.secret
    assert access.find_token(league, first.secret) is None


def test_one_link_signs_in_only_so_many_browsers(league, monkeypatch):
    monkeypatch.setattr(access, "MAX_SIGN_INS", 2)
    token = access.create_token(league, "viewer").token
    cookies = [access.sign_in(league, token) for _ in range(3)]
    assert [access.find_token(league, cookie, signed_in=True) for cookie in cookies] == [None, token, token]


def test_no_secret_is_stored(client_as, league, tmp_path):
    browser = client_as("organiser", cookie=True)
    made = browser.post("/api/tokens", json={"role": "viewer"}, headers={"X-CSRF-Token": browser.csrf}).json()
    assert made["link"] == f"http://testserver/join?token={made['token']}"
    league.dump(tmp_path / "dump")
    kept = (tmp_path / "dump").read_text() + browser.get("/api/tokens").text
    assert "Viewer 2" in kept
    assert not any(
        secret[-20:] in kept for secret in (browser.secret, made["token"], *browser.cookies.values())
    )
