"""Which host names and origins are this site's own."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import Request

from podium.web.site import site_of

# Nobody on the internet can own a name with one of these endings.
_LOCAL_ENDINGS = (".local", ".localhost", ".home.arpa", ".internal")


def is_own_host(request: Request) -> bool:
    """Not so under DNS rebinding, where a stranger's page has its own name point at this server."""
    host = request.url.hostname or ""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        named = urlsplit(site_of(request).address or "").hostname
        return "." not in host or host.endswith(_LOCAL_ENDINGS) or host == named
    return True


def is_own_origin(request: Request) -> bool:
    """Whether the browser, if it says where a request was made, names one of our pages."""
    origin = request.headers.get("origin")
    return origin in (None, site_of(request).address) or (
        str(origin).partition("://")[2] == request.headers.get("host")
    )
