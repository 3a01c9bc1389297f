"""Tokens and publishing."""

from datetime import datetime

from fastapi import APIRouter, Request

from podium.league import access
from podium.league.access import Role
from podium.web.api.shapes import Answer, Count, Sent, Text
from podium.web.guards.access import Anyone, Organiser, Viewer
from podium.web.links import sign_in_link

router = APIRouter(tags=["Access"])


class Me(Answer):
    role: Role
    label: str
    csrf: str
    """What a signed-in browser must send as the header X-CSRF-Token"""


class Token(Answer):
    id: int
    role: Role
    label: str
    created: datetime
    created_by: str
    revoked: datetime | None


class NewToken(Token):
    token: str
    """Shown only this once"""
    link: str
    """Signs a browser in with it"""


class Wanted(Sent):
    role: Role
    label: Text | None = None
    """Whose it is. The log gives it as the author of their changes."""


class Publication(Sent):
    published: bool


@router.get("/me")
def get_your_role(visitor: Viewer) -> Me:
    return Me.model_validate(visitor)


@router.get("/health", status_code=204)
def check_the_server(_: Anyone) -> None:
    """For a load balancer: 204 while the server reaches its database, and 503 otherwise."""


@router.get("/tokens")
def list_tokens(visitor: Organiser, revoked: bool = False) -> list[Token]:
    """Those that work, oldest first. `revoked` includes the others."""
    return [Token.model_validate(token) for token in access.list_tokens(visitor.league, revoked=revoked)]


@router.post("/tokens", status_code=201)
def create_a_token(visitor: Organiser, request: Request, sent: Wanted) -> NewToken:
    made, secret = access.create_token(visitor.league, sent.role, sent.label)
    return NewToken(**made._asdict(), token=secret, link=sign_in_link(request, secret))


@router.delete("/tokens/{number}")
def revoke_a_token(visitor: Organiser, number: Count) -> Token:
    """At once, on every server, and in every browser that its link signed in."""
    return Token.model_validate(access.revoke_token(visitor.league, number))


@router.get("/publication")
def see_if_it_is_published(visitor: Viewer) -> Publication:
    return Publication(published=access.is_published(visitor.league))


@router.put("/publication")
def publish_or_unpublish(visitor: Organiser, sent: Publication) -> Publication:
    """A published league shows anyone what it shows a viewer."""
    access.publish(visitor.league, sent.published)
    return sent
