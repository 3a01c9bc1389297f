"""Links that can be passed to another device."""

from starlette.requests import Request

from podium.league import access
from podium.web.addresses import is_loopback, link_at
from podium.web.guards.access import Visitor
from podium.web.site import site_of


def address(request: Request) -> str:
    """Where others reach the site. The organiser may well be looking at it through localhost."""
    site, used = site_of(request), str(request.base_url).rstrip("/")
    return site.address or (site.lan_address if is_loopback(used) else None) or used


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
