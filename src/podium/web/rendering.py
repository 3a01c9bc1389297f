"""What a page's handler answers with: a page, a redirect with a notice, or a download.

Every template extends `base.html`, and gets `request`, `visitor`, `league_name` and the macros of
`ui.html`. For reading a form and showing its errors, see `forms.Form`.
"""

import mimetypes
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from podium.web import display
from podium.web.forms import Refill

_NOTICE = "podium_notice"
_LONGEST_NOTICE = 300  # characters; a cookie holds 4,096 bytes, and a character may take 12

templates = jinja2.Environment(
    loader=jinja2.PackageLoader("podium.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(display.FILTERS)
templates.globals.update(url=display.url, qr_code=display.qr_code)


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """Render a template. After a refused form, the page shows its error and has the error's status."""
    visitor = getattr(request.state, "visitor", None)
    refill = Refill(getattr(request.state, "refused", None))
    # A page about a failure must not depend on the database, nor name a private league to a stranger.
    named = visitor is not None and status not in (401, 429) and status < 500
    shared = {
        "request": request,
        "visitor": visitor if named else None,
        "league_name": visitor.league.read(lambda tx: tx.settings.name) if visitor and named else "Podium",
        "notice": dict(parse_qsl(request.cookies.get(_NOTICE, ""))),
        "refill": refill,
    }
    response = HTMLResponse(
        templates.get_template(template).render(shared | context), refill.status or status
    )
    if _NOTICE in request.cookies:
        response.delete_cookie(_NOTICE)
    return response


def redirect(to: str, notice: str = "", *, undo: int | None = None) -> RedirectResponse:
    """Go on to a page, which shows the notice once. `undo` is a log entry that it offers to take back."""
    response = RedirectResponse(to, HTTPStatus.SEE_OTHER)
    if notice:
        text = notice if len(notice) <= _LONGEST_NOTICE else notice[:_LONGEST_NOTICE] + "…"
        response.set_cookie(_NOTICE, urlencode({"text": text, "undo": undo or ""}), max_age=60, httponly=True)
    return response


def download(name: str, content: bytes | str, media_type: str | None = None) -> Response:
    """A file to save. Its name may be any text."""
    return Response(
        content,
        media_type=media_type or mimetypes.guess_type(name)[0] or "application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"},
    )


def error_page(request: Request, status: int, message: str) -> HTMLResponse:
    return page(request, "error.html", status, code=status, message=message)
