"""Correct, void or restore a match, and undo anything in the log."""

from typing import Any

from fastapi import APIRouter, Request, Response

from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser
from podium.web.pages import lineups
from podium.web.pages.boards import ROWS_A_PAGE, choose
from podium.web.pages.matches import match as match_page
from podium.web.pages.organise.confirming import confirmed

router = APIRouter()


@router.get("/matches/{number}/correct")
def correction(request: Request, visitor: Organiser, number: int) -> Response:
    return _correction(request, visitor, number, visitor.league.match(number)["results"])


def _correction(request: Request, visitor: Organiser, number: int, rows: list[dict[str, Any]]) -> Response:
    league = visitor.league
    match, editor = league.match(number), lineups.editor(league, rows)
    return rendering.page(
        request, "matches/correct.html", match=match, editor=editor, titles=league.game_names()
    )


@router.post("/matches/{number}/correct")
def correct(request: Request, visitor: Organiser, form: Submitted, number: int) -> Response:
    with form:
        results, details = lineups.results(form), lineups.details(form)
        details["event"], details["round"] = form.text("event"), form.text("round")
        if (
            form["date"] == form["shown_date"]
        ):  # the field drops the seconds, which order an evening's matches
            del details["date"]
        return confirmed(
            visitor,
            form,
            lambda league: league.correct(number, results, only=True, **details),
            f"Correct match {number}?",
            f"/matches/{number}",
        )
    return _correction(request, visitor, number, lineups.typed_rows(form))


@router.post("/matches/{number}/void")
def void(request: Request, visitor: Organiser, form: Submitted, number: int) -> Response:
    with form:
        question = f"Void match {number}?"
        return confirmed(visitor, form, lambda league: league.void(number), question, f"/matches/{number}")
    return match_page(request, visitor, choose(visitor), number)


@router.post("/matches/{number}/restore")
def restore(request: Request, visitor: Organiser, form: Submitted, number: int) -> Response:
    with form:
        question = f"Count match {number} again?"
        return confirmed(
            visitor, form, lambda league: league.restore_match(number), question, f"/matches/{number}"
        )
    return match_page(request, visitor, choose(visitor), number)


@router.get("/organise/log")
def log(request: Request, visitor: Organiser, before: int | None = None) -> Response:
    league = visitor.league
    entries = league.log(before=before, limit=ROWS_A_PAGE).to_dicts()
    stored = league.read(lambda tx: [tx.entry(entry["entry"]) for entry in entries])
    for entry, whole in zip(entries, stored, strict=True):
        entry["match"] = league.match(whole.subject) if whole.kind == "match" else None
        entry["undoable"] = bool(whole.before or entry["match"]) and all(e.undoes != whole.id for e in stored)
    return rendering.page(request, "organise/log.html", entries=entries, before=before)


@router.post("/organise/log/{entry}/undo")
def undo(request: Request, visitor: Organiser, form: Submitted, entry: int) -> Response:
    with form:
        return confirmed(
            visitor, form, lambda league: league.undo(entry), f"Undo entry {entry}?", "/organise/log"
        )
    return log(request, visitor)
