"""Trade a link's token for a cookie, and give the cookie up again."""

import logging
import re

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse

from podium.league import access
from podium.web.addresses import SIGN_IN_PATH
from podium.web.guards.access import Anyone, Viewer, cookie_name, is_secure
from podium.web.site import site_of

router = APIRouter()

_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers keep one
_OWN_PATH = re.compile(r"/(?!/)[^\\\x00-\x1f]*")  # browsers read // and /\ as the start of another host


def _without_secrets(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(access.masked(part) if isinstance(part, str) else part for part in record.args)
    return True


logging.getLogger("uvicorn.access").addFilter(_without_secrets)


@router.get(SIGN_IN_PATH)
def join(request: Request, visitor: Anyone, token: str = "", to: str = "/") -> RedirectResponse:
    """The redirect takes the token out of the address bar. A chat app's preview does not use a link up."""
    league = site_of(request).league
    found = access.find_token(league, token)
    current = visitor if visitor and visitor.signed_in else None
    if found is None:
        # An organiser's bookmark outlives a restart. Anyone else learns why on a page without the token.
        return RedirectResponse("/" if current and current.can_organise else f"{SIGN_IN_PATH}/ended", 303)
    response = RedirectResponse(to if _OWN_PATH.fullmatch(to) else "/", 303)
    # An organiser who tries the players' QR code stays the organiser.
    if current is None or (found.role.covers(current.role) and found.id != current.token):
        response.set_cookie(
            cookie_name(request),
            access.sign_in(league, found),
            _COOKIE_SECONDS,
            secure=is_secure(request),
            httponly=True,
            samesite="lax",  # a strict cookie is held back when a link is opened from another app
        )
    return response


@router.get(f"{SIGN_IN_PATH}/ended")
def ended(_: Anyone) -> None:
    raise HTTPException(410, "This link no longer works, or is cut short. Ask the organiser for a new one.")


@router.post("/sign-out")
def sign_out(request: Request, visitor: Viewer) -> RedirectResponse:
    response = RedirectResponse("/", 303)
    if visitor.signed_in:  # not so when another site posts, as the browser then holds the cookie back
        access.sign_out(visitor.league, visitor.secret)
        response.delete_cookie(cookie_name(request), secure=is_secure(request))
    return response
