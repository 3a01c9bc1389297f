"""Links that can be passed to another device."""

from urllib.parse import urlencode

from starlette.requests import Request

from podium.league import access
from podium.web.access import Visitor
from podium.web.site import site_of

SIGN_IN_PATH = "/join"


def address(request: Request) -> str:
    """Where others reach the site. The organiser may well be looking at it through localhost."""
    return site_of(request).address or str(request.base_url).rstrip("/")


def link_at(address: str, secret: str, to: str = "/") -> str:
    query = {"token": secret} if to == "/" else {"to": to, "token": secret}
    return f"{address}{SIGN_IN_PATH}?{urlencode(query, safe='/')}"


def sign_in_link(request: Request, secret: str, to: str = "/") -> str:
    """The link that signs a browser in with a token's secret, and then shows the page `to`."""
    return link_at(address(request), secret, to)


def viewing_link(request: Request, visitor: Visitor, to: str, label: str = "QR codes") -> str:
    """A link to a page for everyone in the room, as a QR code needs.

    In a private league it holds a viewer's token, the same each time for one organiser's browser. Other
    roles cannot let people in, and get the plain address.
    """
    if not visitor.can_organise or access.is_published(visitor.league):
        return address(request) + to
    return sign_in_link(request, access.standing_token(visitor.league, visitor.secret, label).secret, to)
