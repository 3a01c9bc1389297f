"""Close a contest, and show and publish its statement."""

from fastapi import APIRouter, Request, Response

from podium.league.contests.contest import Contest
from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser
from podium.web.guards.statement_access import StatementReader
from podium.web.pages.contests.overview import address, contest_page

router = APIRouter(prefix="/contests/{contest}")


@router.get("/statement")
def statement(
    request: Request, visitor: StatementReader, contest: str, revision: int | None = None
) -> Response:
    found = Contest(visitor.league, contest)
    summary = found.summary()
    stated = found.statement(revision) if summary.statements else None
    notices = found.notices(revision) if stated else []
    cautions = found.situation().notices if visitor.can_organise and not summary.closed else []
    return contest_page(request, found, "statement", stated=stated, notices=notices, cautions=cautions)


@router.post("/close")
def close(request: Request, visitor: Organiser, contest: str, form: Submitted) -> Response:
    with form:
        Contest(visitor.league, contest).close()
        return rendering.redirect(address(contest, "/statement"), "Closed the contest.")
    return statement(request, visitor, contest)


@router.post("/reopen")
def reopen(visitor: Organiser, contest: str) -> Response:
    Contest(visitor.league, contest).reopen()
    return rendering.redirect(address(contest), "Reopened the contest. Its statement stays.")


@router.post("/published")
def publish(visitor: Organiser, contest: str, form: Submitted) -> Response:
    Contest(visitor.league, contest).publish(form.flag("published"))
    said = "Anyone with this page's address can now read it." if form.flag("published") else "Unpublished."
    return rendering.redirect(address(contest, "/statement"), said)
