"""Refuse a query parameter that a route does not take.

Ignoring it would answer `?seson=2026` with another board, and carry out a `?preview=true` for real.
"""

from fastapi import HTTPException, Request
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import APIRoute

from podium.errors import choose_from, quoted


async def known_parameters_only(request: Request) -> None:
    if request.scope["query_string"] and request.state.visitor:
        known = _parameters(request.scope["route"])
        for name in request.query_params.keys() - known:
            cure = choose_from(name, sorted(known)) if known else "It takes none."
            raise HTTPException(422, f"This address has no parameter {quoted(name)}. {cure}")


def _parameters(route: APIRoute) -> set[str]:
    fields = get_flat_params(route.dependant)
    return {field.alias for field in fields} - route.param_convertors.keys()
