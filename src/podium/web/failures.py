"""Answer a failure: as JSON under /api, and elsewhere as a page."""

import logging
from collections.abc import Mapping

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from podium.errors import PodiumError, quoted
from podium.league.errors import ConflictError, NotFoundError
from podium.store.errors import BusyError, StoreError
from podium.tournaments.errors import NeedsConsentError
from podium.web.guards.headers import PROTECTIVE
from podium.web.rendering import error_page
from podium.web.site import is_api, site_of

_log = logging.getLogger("podium")

_STATUSES = {NotFoundError: 404, ConflictError: 409, NeedsConsentError: 409, StoreError: 503}
_PLAINER = {
    "Not Found": "There is nothing at this address.",
    "Method Not Allowed": "This address does not take that method.",
    "Content Too Large": "The request is over the limit of size. Send it in parts.",
}
_MOST_FAULTS = 5


def status_of(error: PodiumError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def message_of(request: Request, error: PodiumError) -> str:
    """An error's words, without where the league is kept."""
    if isinstance(error, StoreError) and not isinstance(error, BusyError):
        return "The league's database cannot be used just now. Try again; the server's log has the cause."
    return str(site_of(request).without_store(error))


def answer(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] = {}
    if isinstance(error, HTTPException):
        status, message = error.status_code, _PLAINER.get(error.detail, error.detail)
        headers = error.headers or {}
    elif isinstance(error, RequestValidationError):
        status, message = 422, _faults(error)
    elif isinstance(error, PodiumError):
        status, message = status_of(error), message_of(request, error)
        if isinstance(error, StoreError):
            _log.error("%s", error)
            headers = {"Retry-After": "1"}
    else:  # the server logs it. This answer does not pass the gate, which would add the headers.
        status, message, headers = (
            500,
            "Podium has met a fault of its own. Its log has the details.",
            PROTECTIVE,
        )
    response = _response(request, status, message.encode(errors="replace").decode())
    response.headers.update(headers)
    return response


def _response(request: Request, status: int, message: str) -> Response:
    if is_api(request):
        return JSONResponse({"detail": message}, status)
    return error_page(request, status, message)


def _faults(error: RequestValidationError) -> str:
    said = []
    for fault in error.errors()[:_MOST_FAULTS]:
        where = ".".join(map(str, fault["loc"][1:])) or fault["loc"][0]
        if fault["type"] == "json_invalid":
            said.append(f"The body is not JSON, at character {where}: {fault['ctx']['error']}.")
        elif isinstance(fault.get("input"), bytes):
            said.append("The body must be JSON, sent with the header Content-Type: application/json.")
        elif fault["type"] == "model_attributes_type" and fault["loc"][-2:-1] == ("results",):
            said.append(f'{quoted(where)}: Give an object, such as {{"player": "Ann", "place": 1}}.')
        else:
            said.append(f"{quoted(where)}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}.")
    return " ".join(said)
