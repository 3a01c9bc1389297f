"""`podium serve`, `podium demo` and `podium token`, as they are run."""

import json
import subprocess
from types import SimpleNamespace

import httpx2
import pytest

import podium
from podium.web import addresses
from tests.support import run_cli
from tests.web.servers import command


@pytest.fixture
def club(tmp_path):
    podium.League.create(path := tmp_path / "club.podium", model="elo").close()
    return path


def test_serve_prints_a_link_keeps_it_out_of_its_log_and_leaves_one_file(club):
    with command("serve", club, "--log-requests", stderr=subprocess.STDOUT) as server:
        assert server.url.startswith("http://127.0.0.1:")
        taken = run_cli("serve", club, "--port", server.url.rpartition(":")[2])
        assert (taken.status, "--port" in taken.err) == (1, True)
        with httpx2.Client(base_url=server.url, follow_redirects=True) as browser:
            assert browser.get(server.link).url == f"{server.url}/"
            assert browser.get("/api/me").json()["role"] == "organiser"
            run_cli("token", club, "--revoke", 1)
            assert browser.get("/api/me").status_code == 401
        server.terminate()
        log = server.communicate()[0]
    assert ("GET /join" in log, server.link[-20:] in log, "Traceback" in log) == (True, False, False)
    assert (server.returncode, list(club.parent.iterdir())) == (0, [club])


def test_the_demo_has_a_season_and_tournaments_under_way():
    with command("demo") as server, httpx2.Client(base_url=server.url) as browser:
        browser.get(server.link)
        assert len(browser.get("/api/points?season=Season 2").json()) == 16
        for name, unplayed in (("Go Open", "result"), ("Catan Cup", "place")):
            games = browser.get(f"/api/tournaments/{name}/pairings").json()
            assert {game[unplayed] is None for game in games} == {True, False}


def test_tokens_are_made_listed_and_revoked(club):
    secret = run_cli("token", club, "--role", "recorder", "--label", "Bots").out
    link = run_cli("token", club, "--role", "Viewer", "--url", "HTTPS://Club.example:443/").out
    assert (secret.split(), link.partition("=")[0]) == ([secret.strip()], "https://club.example/join?token")
    run_cli("token", club, "--revoke", 2)
    listed = json.loads(run_cli("token", club, "--list", "--format", "json").out)
    assert [(one["token"], one["role"], one["label"]) for one in listed] == [(1, "recorder", "Bots")]
    for wrong in ([], ["--role", "admin"], ["--revoke", 9], ["--role", "viewer", "--url", "http://a/b"]):
        refused = run_cli("token", club, *wrong)
        assert (refused.status, refused.out, refused.err[:6]) == (1, "", "Error:")


def test_the_wifi_address_comes_before_those_of_containers(monkeypatch):
    ips = [
        SimpleNamespace(ip=ip, is_IPv4=True)
        for ip in ("127.0.0.1", "172.17.0.1", "169.254.0.7", "192.168.1.5")
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert addresses.of_listener("0.0.0.0", 80) == [
        "http://192.168.1.5",
        "http://172.17.0.1",
        "http://127.0.0.1",
    ]
    assert addresses.of_listener("::1", 8000) == ["http://[::1]:8000"]
