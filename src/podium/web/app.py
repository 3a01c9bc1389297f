"""Put the site together."""

import functools
import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from podium.errors import PodiumError
from podium.league.league import League
from podium.league.matches.posting import Postbox
from podium.web import failures, openapi
from podium.web.api.shapes import Problem
from podium.web.guards import signing_in
from podium.web.guards.gate import Gate
from podium.web.guards.limits import LIMITS, MAX_FORM_FIELDS, Limits
from podium.web.guards.parameters import known_parameters_only
from podium.web.site import Site

_RELEASE = importlib.import_module("podium").__version__  # a plain import would point up the layers
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused, and nothing was changed"},
    503: {"model": Problem, "description": "The database is busy or out of reach; try again"},
}


def create_app(
    league: League, *, address: str | None = None, lan_address: str | None = None, limits: Limits = LIMITS
) -> FastAPI:
    """The site of an open league. See `Site` for the addresses."""
    app = FastAPI(
        version=_RELEASE,
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,  # it would send a browser behind a proxy to the wrong scheme or host
        openapi_url=None,  # FastAPI's own pages load their scripts from the internet
        form_limits={"max_fields": MAX_FORM_FIELDS},
        # A trace would hold the token of each link that is opened.
        telemetry={"tracing": False, "metrics": False, "logs": False, "operation_spans": False},
    )
    database = league.read(lambda tx: tx.session.database)
    app.state.site = Site(league, Postbox(league), database.name, bool(database.path), address, lan_address)
    app.openapi = functools.partial(openapi.document, app)  # type: ignore[method-assign]
    app.add_middleware(Gate, limits=limits)
    for kind in (HTTPException, RequestValidationError, PodiumError, Exception):
        app.add_exception_handler(kind, failures.answer)
    for router in _routers("podium.web.api"):
        app.include_router(
            router, prefix="/api", responses=_FAILURES, dependencies=[Depends(known_parameters_only)]
        )
    for router in (signing_in.router, openapi.router, *_routers("podium.web.pages")):
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"), "static")
    return app


def _routers(package: str) -> Iterator[APIRouter]:
    """The `router` of each module that has one, in a package and those within it."""
    for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        if router := getattr(importlib.import_module(found.name), "router", None):
            yield router
