"""Refuse a query parameter that a route does not take.

Ignoring it would answer `?seson=2026` with another board, and carry out a `?preview=true` for real.
"""

import functools

from fastapi import FastAPI, HTTPException, Request

from podium.errors import choose_from, quoted


async def known_parameters_only(request: Request) -> None:
    if request.scope["query_string"] and request.state.visitor:
        known = _parameters(request.app)[request.scope["route"].name]
        for name in request.query_params.keys() - known:
            cure = choose_from(name, sorted(known)) if known else "It takes none."
            raise HTTPException(422, f"This address has no parameter {quoted(name)}. {cure}")


@functools.lru_cache(maxsize=8)
def _parameters(app: FastAPI) -> dict[str, set[str]]:
    """By the route's name, which is its operation's id."""
    return {
        operation["operationId"]: {
            one["name"] for one in operation.get("parameters", ()) if one["in"] == "query"
        }
        for methods in app.openapi()["paths"].values()
        for operation in methods.values()
    }
