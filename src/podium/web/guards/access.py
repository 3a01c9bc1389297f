"""Who is asking, and whether they may.

Every route declares its role by taking a `Viewer`, a `Recorder` or an `Organiser`, or else `Anyone`.
A tournament's page takes a `Spectator` to let in those who hold only that tournament's QR code.
A form sends `visitor.csrf` as the field `csrf`, and a script as the header `X-CSRF-Token`.
"""

import hmac
import re
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from podium.league import access
from podium.league.access import Role
from podium.league.league import League
from podium.web.guards import hosts
from podium.web.guards.limits import MAX_FORM_FIELDS
from podium.web.site import is_api, site_of

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_TOURNAMENT_PAGE = re.compile(r"/tournaments/([0-9]{1,9})(?:/|$)")


@dataclass(frozen=True)
class Visitor:
    role: Role
    label: str
    league: League  # it logs changes under the label
    token: int | None = None  # its number; None for the public of a published league
    signed_in: bool = False  # by a cookie, which a browser also sends when another site asks it to
    secret: str = field(default="", repr=False)
    tournament: int | None = None  # the only one that they may see, if they came by its QR code

    @property
    def can_record(self) -> bool:
        return self.role.covers(Role.RECORDER)

    @property
    def can_organise(self) -> bool:
        return self.role.covers(Role.ORGANISER)

    @property
    def csrf(self) -> str:
        return hmac.digest(self.secret.encode(), b"csrf", "sha256").hex() if self.secret else ""


def cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, where two leagues would sign each other's visitors out."""
    port = request.headers.get("host", "").rpartition(":")[2]
    name = f"podium-{port}" if port.isascii() and port.isdecimal() else "podium"
    # This prefix keeps other hosts of the same domain from planting the cookie.
    return f"__Host-{name}" if is_secure(request) else name


def tournament_cookie_name(request: Request, tournament: int) -> str:
    """One for each tournament, so that a QR code displaces neither a sign-in nor a side event's code."""
    return f"{cookie_name(request)}-tournament-{tournament}"


def is_secure(request: Request) -> bool:
    """Whether the browser speaks HTTPS, be it to a proxy that does not say so."""
    address = f"https://{request.headers.get('host')}"
    return request.scope["scheme"] == "https" or site_of(request).address == address


def identify(request: Request) -> Visitor | None:
    """By a bearer token, else by a cookie, else as the public. A wrong bearer token is nobody."""
    league = site_of(request).league
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    signed_in = scheme.lower() != "bearer"
    secret = request.cookies.get(cookie_name(request)) if signed_in else bearer.strip()
    if secret and (token := access.find_token(league, secret, signed_in=signed_in)):
        return Visitor(token.role, token.label, league.acting_as(token.label), token.id, signed_in, secret)
    # A rebound name gets no cookie of ours, so only the public needs its host checked.
    if signed_in and access.is_published(league) and hosts.is_own_host(request):
        return Visitor(Role.VIEWER, "Visitor", league.acting_as("Visitor"))
    return _spectator(request, league) if signed_in else None


def _spectator(request: Request, league: League) -> Visitor | None:
    """Whoever has scanned a tournament's QR code is known on its pages, and a stranger on all others."""
    if page := _TOURNAMENT_PAGE.match(request.scope["path"]):
        number = int(page[1])
        secret = request.cookies.get(tournament_cookie_name(request, number))
        if secret and (token := access.find_token(league, secret, tournament=number)):
            return Visitor(token.role, token.label, league, token.id, tournament=number)
    return None


def unknown_visitor(request: Request) -> HTTPException:
    if "authorization" in request.headers:
        message = "This token is unknown or has been revoked. Ask the organiser for a new one."
    elif is_api(request):
        message = "This needs a token. Send it in the header Authorization: Bearer TOKEN."
    else:
        message = "This page is private. Open the link that the organiser gave you, or ask them for one."
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


@dataclass(frozen=True)
class Needs:
    """The dependency that lets in a role and those above it."""

    role: Role
    spectators: bool = False  # also those who may see only the tournament in the path

    async def __call__(self, request: Request) -> Visitor:
        visitor: Visitor | None = request.state.visitor
        if visitor is None or (visitor.token is None and self.role is not Role.VIEWER):
            raise unknown_visitor(request)
        if visitor.tournament is not None and not (
            self.spectators and request.path_params["tournament"] == str(visitor.tournament)
        ):
            raise unknown_visitor(request)
        if not visitor.role.covers(self.role):
            cause = f"This needs the {self.role}'s role, and yours is the {visitor.role}'s."
            raise HTTPException(403, f"{cause} Ask the organiser for another link.")
        if visitor.signed_in and request.method not in SAFE_METHODS:
            await _check_own_page(request, visitor)
        return visitor


async def _check_own_page(request: Request, visitor: Visitor) -> None:
    sent = request.headers.get("x-csrf-token") or (await request.form(max_fields=MAX_FORM_FIELDS)).get("csrf")
    right = isinstance(sent, str) and sent.isascii() and hmac.compare_digest(sent, visitor.csrf)
    if not (right and hosts.is_own_origin(request)):
        cause = "This came from another site, or from a page of before you signed in, so nothing was changed."
        raise HTTPException(403, f"{cause} Reload the page and try again.")


async def anyone(request: Request) -> Visitor | None:
    """The dependency of a route that shows nothing of the league, and changes nothing in it."""
    visitor: Visitor | None = request.state.visitor
    return visitor


Anyone = Annotated[Visitor | None, Depends(anyone)]
Spectator = Annotated[Visitor, Depends(Needs(Role.VIEWER, spectators=True))]
Viewer = Annotated[Visitor, Depends(Needs(Role.VIEWER))]
Recorder = Annotated[Visitor, Depends(Needs(Role.RECORDER))]
Organiser = Annotated[Visitor, Depends(Needs(Role.ORGANISER))]
