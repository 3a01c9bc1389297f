"""The list of tournaments: make one, import one, open one."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from podium.league.tournaments.opened import Done
from podium.league.tournaments.tournament import Tournament
from podium.tournaments.rules import TABLE_SYSTEMS
from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser, Viewer
from podium.web.pages.tournaments import words
from podium.web.pages.tournaments.desk import Watching, go_on, path_of

router = APIRouter(prefix="/tournaments")


@router.get("")
def tournaments(request: Request, visitor: Viewer) -> Response:
    return rendering.page(
        request,
        "tournaments/list.html",
        tournaments=Tournament.overview(visitor.league, numbered=True).to_dicts(),
        titles=visitor.league.game_names(),
        words=words,
    )


@router.post("")
def create(request: Request, visitor: Organiser, form: Submitted) -> Response:
    system = form["system"]
    asked = ["game", "rounds", *(("table", "ranking") if system in TABLE_SYSTEMS else ())]
    with form:
        settings = {name: form[name] for name in asked if form[name]}
        made = Tournament.create(visitor.league, form["name"], system, **settings)
        return go_on(f"{path_of(made)}/register", Done(f"Created {made.name}. Now register its players."))
    return tournaments(request, visitor)


@router.post("/import")
def import_file(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        made = Tournament.from_file(visitor.league, form.upload("file"), form.text("name"))
        return go_on(path_of(made), Done(f"Imported {made.name}.", made.remarks))
    return tournaments(request, visitor)


@router.get("/{tournament}")
def open_tournament(desk: Watching) -> Response:
    return rendering.redirect(desk.path + ("/rounds" if desk.event.paired else "/players"))


@router.get("/{tournament}/version")
def version(desk: Watching) -> Response:
    """What an open page asks every few seconds, to learn whether it is out of date."""
    return PlainTextResponse(str(desk.tournament.opened_at))
