"""Every route under every role. The routes are read off the application, so a new one is covered at once."""

import re
from urllib.parse import quote

import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

from podium.league import access
from podium.league.contests.contest import Contest
from podium.league.demo import create_demo
from podium.web.app import create_app
from podium.web.guards.access import SAFE_METHODS
from podium.web.guards.limits import LIMITS
from podium.web.openapi import ANYONE, role_of

LADDER = [ANYONE, "viewer", "recorder", "organiser"]
# What a role may do is decided here, and not by what a route says of itself.
OPEN_TO_ANYONE = r"/join(/ended)?|/tournaments/{tournament}/join|/api/health|(/api)?/(docs|openapi\.json)"
VIEWERS_MAY_POST = r"/sign-out|/api/(predictions|splits/.*)"
RECORDERS_MAY_POST = (
    r"/api/(matches(/batch|/.*/take-back)?|players)|/record.*|.*/(table-)?results?(/.*)?|/(api/)?contests/.*"
)
ORGANISERS_ALONE_SEE = (
    r"/organise.*|/api/(tokens|log|export|backup|evaluation|.*/export|tournaments.*/explanation)"
)
# Values for the parameters in paths. Any other is 1.
SAMPLES = {"player": "Ada", "tournament": "Go Open", "season": "Season 1", "game": "Azul", "contest": "Prix"}


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    with create_demo(tmp_path_factory.mktemp("roles") / "demo.podium") as demo:
        access.create_token(demo, "viewer", "Number 1, for the routes to revoke")
        Contest.create(demo, "Prix", pool=100).enter(["Ada", "Bram", "Dev"])
        yield demo


@pytest.fixture(scope="module")
def client(league):
    unhurried = {role: allowance._replace(burst=10**6) for role, allowance in LIMITS.items()}
    with TestClient(create_app(league, limits=unhurried), follow_redirects=False) as made:
        yield made


@pytest.fixture(scope="module")
def routes(client):
    """Method, path and declared role, with those that only read first."""
    found = [
        (method, route.path_format, role_of(route))
        for route in iter_route_contexts(client.app.routes)
        if route.path != "/static"
        for method in route.methods or ["GET"]
    ]
    return sorted(found, key=lambda route: route[0] not in SAFE_METHODS)


def ask(client, method, path, headers):
    client.cookies.clear()
    filled = re.sub(r"{(\w+)}", lambda name: quote(SAMPLES.get(name[1], "1")), path)
    return client.request(method, filled, headers=headers)


def credentials(league, role, by):
    if role is None:
        return {}
    token, secret = access.create_token(league, role)
    if by == "bearer":
        return {"Authorization": f"Bearer {secret}"}
    return {"Cookie": f"podium={access.sign_in(league, token)}"}


def state(league):
    return league.log(limit=1).rows(), access.list_tokens(league, revoked=True), access.is_published(league)


def test_every_route_declares_a_role_that_fits_what_it_does(routes):
    assert len(routes) > 70
    for method, path, role in routes:
        assert role is not None, f"{method} {path} takes no Viewer, Recorder, Organiser or Anyone"
        if role == ANYONE:
            assert method in SAFE_METHODS, path
            assert re.fullmatch(OPEN_TO_ANYONE, path)
        elif method not in SAFE_METHODS and role != "organiser":
            assert re.fullmatch(VIEWERS_MAY_POST if role == "viewer" else RECORDERS_MAY_POST, path)
        if re.fullmatch(ORGANISERS_ALONE_SEE, path):
            assert role == "organiser", path


@pytest.mark.parametrize("published", [False, True], ids=["private", "published"])
@pytest.mark.parametrize(
    ("role", "by"), [(None, None), *((role, by) for role in LADDER[1:3] for by in ("bearer", "cookie"))]
)
def test_a_lesser_role_is_refused_and_changes_nothing(league, client, routes, role, by, published):
    access.publish(league, published)
    headers = credentials(league, role, by)
    if by == "cookie":
        headers["X-CSRF-Token"] = ask(client, "GET", "/api/me", headers).json()["csrf"]
    before, has = state(league), LADDER.index(role or ("viewer" if published else ANYONE))
    for method, path, needed in routes:
        if LADDER.index(needed) > has:
            answer = ask(client, method, path, headers)
            assert answer.status_code == (403 if role else 401), f"{method} {path}"
            if not (role or published):
                assert "Demo Games Club" not in answer.text, f"{method} {path}"
    assert state(league) == before


@pytest.mark.parametrize("by", ["bearer", "cookie"])
def test_a_revoked_token_opens_nothing(league, client, routes, by):
    access.publish(league, False)
    headers = credentials(league, "organiser", by)
    access.revoke_token(league, access.list_tokens(league)[-1].id)
    for method, path, needed in routes:
        if needed != ANYONE:
            assert ask(client, method, path, headers).status_code == 401, f"{method} {path}"


def test_a_cookie_alone_changes_nothing(league, client, routes):
    headers = credentials(league, "organiser", "cookie")
    csrf, before = ask(client, "GET", "/api/me", headers).json()["csrf"], state(league)
    forgeries = [
        {},
        {"X-CSRF-Token": "0" * 64},
        {"X-CSRF-Token": csrf, "Origin": "https://elsewhere.example"},
    ]
    for method, path, _ in routes:
        for forged in forgeries if method not in SAFE_METHODS else ():
            assert ask(client, method, path, headers | forged).status_code == 403, f"{method} {path}"
    assert state(league) == before


@pytest.mark.parametrize("role", [None, *LADDER[1:]], ids=["public", *LADDER[1:]])
def test_a_role_is_let_into_its_routes(league, client, routes, role):
    access.publish(league, role is None)
    headers = credentials(league, role, "bearer")
    for method, path, needed in routes:
        if LADDER.index(needed) <= LADDER.index(role or "viewer"):
            before = state(league)
            answer = ask(client, method, path, headers)
            assert answer.status_code not in (401, 403, 405), f"{method} {path}"
            assert answer.status_code < 500, f"{method} {path}"
            assert "default-src" in answer.headers["content-security-policy"], f"{method} {path}"
            if method in SAFE_METHODS and role != "organiser":  # whose QR codes may make a viewer's token
                assert state(league) == before, f"{method} {path}"
