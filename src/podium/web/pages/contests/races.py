"""A contest's entrants, and races that are run by hand."""

from fastapi import APIRouter, Request, Response

from podium.league.contests.contest import Contest
from podium.web import rendering
from podium.web.forms import Submitted, typed_number
from podium.web.guards.access import Organiser, Recorder, Viewer
from podium.web.pages.boards import Slice
from podium.web.pages.contests.overview import address, contest_page

router = APIRouter(prefix="/contests/{contest}")

_RACES_SHOWN = 12


@router.get("/entrants")
def entrants(
    request: Request, visitor: Viewer, contest: str, page: int = 1, find: str = "", resubmit: str = ""
) -> Response:
    found = Contest(visitor.league, contest)
    table = found.entrants()
    resubmitting = next(table.filter(player=resubmit).iter_rows(named=True), None)
    shown = Slice.of(table, page, find)
    return contest_page(request, found, "entrants", shown=shown, resubmitting=resubmitting)


@router.post("/entrants")
def enter(request: Request, visitor: Organiser, contest: str, form: Submitted) -> Response:
    with form:
        done = Contest(visitor.league, contest).enter(filter(str.strip, form["players"].splitlines()))
        alike = "".join(f" {name} is much like {close[0]}." for name, close in done.near_misses.items())
        return rendering.redirect(address(contest, "/entrants"), done.summary + alike)
    return entrants(request, visitor, contest)


@router.post("/versions")
def resubmit(request: Request, visitor: Recorder, contest: str, form: Submitted) -> Response:
    with form:
        version = Contest(visitor.league, contest).resubmit(form["player"], form.whole("version"))
        return rendering.redirect(address(contest, "/entrants"), f"{form['player']} is at version {version}.")
    return entrants(request, visitor, contest)


@router.post("/withdrawals")
def withdraw(request: Request, visitor: Organiser, contest: str, form: Submitted) -> Response:
    with form:
        Contest(visitor.league, contest).withdraw(form["player"])
        return rendering.redirect(address(contest, "/entrants"), f"Withdrew {form['player']}.")
    return entrants(request, visitor, contest)


@router.get("/races")
def races(request: Request, visitor: Viewer, contest: str) -> Response:
    found = Contest(visitor.league, contest)
    awaited = found.awaited_races(_RACES_SHOWN)[::-1]
    return contest_page(request, found, "races", count=found.count_awaited(), awaited=awaited)


@router.post("/races")
def hand_out(request: Request, visitor: Recorder, contest: str, form: Submitted) -> Response:
    with form:
        Contest(visitor.league, contest).next_races()
        return rendering.redirect(address(contest, "/races"))
    return races(request, visitor, contest)


@router.post("/results")
def record(request: Request, visitor: Recorder, contest: str, form: Submitted) -> Response:
    with form:
        seats = enumerate(form.all("player"), 1)
        places = {player: typed_number(form[f"place-{seat}"], "place") for seat, player in seats}
        Contest(visitor.league, contest).record(places=places, race=form.whole("race"))
        return rendering.redirect(address(contest, "/races"), f"Recorded race {form['race']}.")
    return races(request, visitor, contest)
