"""Import a file of results. The browser keeps the file, and sends it again with each change of mind."""

import zlib
from typing import Any

from fastapi import APIRouter, Request, Response

from podium.errors import InputError, quoted
from podium.formats.options import ReadOptions
from podium.formats.read import Preview, preview, read_results
from podium.formats.reading import counted
from podium.web import rendering
from podium.web.forms import Form, Submitted
from podium.web.guards.access import Organiser

router = APIRouter(prefix="/organise")

_LEAVE_OUT, _OWN_COLUMN = "-", "own"
_MOST_COLUMNS = 80
_SAMPLE_ROWS = 8


def field_for(header: str) -> str:
    """A header may hold what a field's name cannot."""
    return f"column-{zlib.crc32(header.encode()):08x}"


@router.get("/import")
def start(request: Request, _: Organiser) -> Response:
    return _page(request)


@router.post("/import")
def import_results(request: Request, visitor: Organiser, form: Submitted) -> Response:
    """Shows how the file is read and what it would change. Once that is confirmed, imports it."""
    found: dict[str, Any] = {}
    with form:
        file, options = form.upload("file"), _options(form)
        found["sheets"] = []  # from here on the options are shown, as one may be the cure
        sheets = found["sheets"] = preview(file, ReadOptions(encoding=options["encoding"]), rows=3)
        named = [sheet for sheet in sheets if sheet.sheet == form["sheet"]]
        sheet = found["sheet"] = max(named or sheets, key=lambda sheet: sheet.row_count)
        options |= {
            "sheet": sheet.sheet if named and sheet.sheet else None,
            "columns": _columns(form, sheet),
        }
        league = visitor.league if form.flag("confirmed") else visitor.league.preview
        changed = form["changed"] or "refuse"
        done = league.import_results(
            file,
            changed="refuse" if changed == "all-new" else changed,
            all_new=changed == "all-new",
            **options,
        )
        if form.flag("confirmed"):
            notice = f"Imported {counted(done.added, 'match')}." + (
                f" Updated {done.updated:,}." if done.updated else ""
            )
            return rendering.redirect("/", notice, undo=done.entry if done.added else None)
        found["outcome"] = done
        found["sample"] = read_results(file, ReadOptions(**options)).to_frame().head(_SAMPLE_ROWS)
        found["decimals"] = league.read(lambda tx: tx.board().model.decimals)
    return _page(request, form, **found)


def _page(request: Request, form: Form | None = None, **found: Any) -> Response:
    context: dict[str, Any] = dict.fromkeys(("sheets", "sheet", "outcome")) | found
    return rendering.page(
        request,
        "organise/import.html",
        typed=form,
        field_for=field_for,
        most_columns=_MOST_COLUMNS,
        **context,
    )


def _options(form: Form) -> dict[str, Any]:
    texts = {name: form.text(name) for name in ("date_order", "decimal", "encoding", "absent")}
    return texts | {name: form.flag(name) for name in ("lowest_wins", "newest_first")}


def _columns(form: Form, sheet: Preview) -> dict[str, str | None]:
    left_out: dict[str, str | None] = {}
    chosen: dict[str, str] = {}
    for header in sheet.headers[:_MOST_COLUMNS]:
        role = form[field_for(header)]
        if role in chosen:
            cause = f"Both {quoted(chosen[role])} and {quoted(header)} are set to hold the same thing."
            raise InputError(cause, "Number them, as in Player 1 and Player 2, or leave one out.")
        if role == _LEAVE_OUT:
            left_out[header] = None
        elif role:
            chosen[header if role == _OWN_COLUMN else role] = header
    return left_out | chosen
