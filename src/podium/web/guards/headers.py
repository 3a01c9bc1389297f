"""The headers that every response carries, unless its route has set them."""

from starlette.types import Message

_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
PROTECTIVE = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    # Under no-referrer, browsers would send our own forms with the origin "null".
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}

_FOR_ROUTES = [(name.encode(), value.encode()) for name, value in PROTECTIVE.items()]
_FOR_FILES = list((dict(_FOR_ROUTES) | {b"cache-control": b"no-cache"}).items())


def protect(start: Message, static: bool) -> None:
    own = {name for name, _ in start["headers"]}
    defaults = _FOR_FILES if static else _FOR_ROUTES
    start["headers"] = [*start["headers"], *(header for header in defaults if header[0] not in own)]
