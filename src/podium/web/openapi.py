"""The API's description, for programs and for people."""

from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse
from fastapi.routing import RouteContext, iter_route_contexts

from podium.league.access import Role
from podium.web import reference
from podium.web.guards.access import Anyone, Needs, anyone
from podium.web.rendering import page

router = APIRouter()

ANYONE = "anyone"
_SECURITY: dict[str, list[dict[str, list[str]]]] = {ANYONE: [], Role.VIEWER: [{"token": []}, {}]}
_ABOUT = (
    "Send a token as the header `Authorization: Bearer TOKEN`; `podium token` or the organiser's pages make "
    "one. A published league needs none for what a viewer may do. A failure has a status of 400 or more, and "
    "says its cause and cure in `detail`. Where a list goes on, the header `Link` has its next page."
)


def role_of(route: RouteContext) -> Role | str | None:
    """The highest role that a route declares, else `ANYONE` if it says so, else None."""
    calls, waiting = [], [dependant] if (dependant := getattr(route, "dependant", None)) else []
    while waiting:
        calls.append((one := waiting.pop()).call)
        waiting += one.dependencies
    roles = [call.role for call in calls if isinstance(call, Needs)]
    return max(roles, key=list(Role).index) if roles else ANYONE if anyone in calls else None


def document(app: FastAPI) -> dict[str, Any]:
    """FastAPI's document, with the role that each operation needs."""
    if app.openapi_schema is None:
        described = get_openapi(title="Podium", version=app.version, description=_ABOUT, routes=app.routes)
        described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for route in iter_route_contexts(app.routes):
            for method in route.methods or ():
                if operation := described["paths"].get(route.path_format, {}).get(method.lower()):
                    operation["x-role"] = role = str(role_of(route))
                    operation["summary"] = operation["summary"].capitalize()
                    operation["security"] = _SECURITY.get(role, [{"token": []}])
        app.openapi_schema = described
    return app.openapi_schema


@router.get("/openapi.json")
@router.get("/api/openapi.json")
def openapi(request: Request, _: Anyone) -> Response:
    return JSONResponse(request.app.openapi())


@router.get("/docs")
@router.get("/api/docs")
def reference_page(request: Request, _: Anyone) -> Response:
    described = request.app.openapi()
    return page(
        request, "api.html", about=described["info"]["description"], sections=reference.sections(described)
    )
