"""A site for the `league` fixture. A module that needs only one database can override `new_location`."""

import contextlib

import pytest
from fastapi.testclient import TestClient

from podium.league import access
from podium.web.app import create_app
from tests.web.servers import live


@pytest.fixture
def app(league):
    return create_app(league)


@pytest.fixture
def client_as(app, league):
    """client_as("recorder") sends a bearer token, and client_as(None) nothing.

    With `cookie=True` it has opened a link instead, so its unsafe requests need `client.csrf`.
    """
    with contextlib.ExitStack() as stack:

        def make(role, *, cookie=False, label=None):
            client = stack.enter_context(TestClient(app))
            if role is not None:
                client.token, client.secret = access.create_token(league, role, label)
                if cookie:
                    client.get("/join", params={"token": client.secret}, follow_redirects=False)
                    client.csrf = client.get("/api/me").json()["csrf"]
                else:
                    client.headers["Authorization"] = f"Bearer {client.secret}"
            return client

        yield make


@pytest.fixture
def server(league):
    """The site on loopback: `server.url`, and `server.link(role)` for a browser to open."""
    with live(league) as running:
        yield running
