"""Links that can be passed to another device."""

from starlette.requests import Request

from podium.web.addresses import is_loopback, link_at
from podium.web.site import site_of


def address(request: Request) -> str:
    """Where others reach the site. The organiser may well be looking at it through localhost."""
    site, used = site_of(request), str(request.base_url).rstrip("/")
    return site.address or (site.lan_address if is_loopback(used) else None) or used


def sign_in_link(request: Request, secret: str, to: str = "/") -> str:
    """The link that signs a browser in with a token's secret, and then shows the page `to`."""
    return link_at(address(request), secret, to)
