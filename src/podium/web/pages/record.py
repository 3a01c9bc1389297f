"""Record a match at the table. The page's script sends it, and tries again until it has an answer."""

from datetime import timedelta
from itertools import groupby

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from podium.league import values
from podium.league.matches import at_table, takebacks
from podium.web import display, rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Recorder
from podium.web.pages import lineups
from podium.web.pages.boards import choose
from podium.web.pages.matches import match as match_page
from podium.web.pages.tonight import Names, sides_of

router = APIRouter()


@router.get("/record")
def record(
    request: Request,
    visitor: Recorder,
    player: Names,
    team: Names,
    game: str | None = None,
    again: int | None = None,
) -> Response:
    """The table of the match `again`, or the players and teams named, are offered first."""
    league, table = visitor.league, sides_of(player, team)
    editor = lineups.editor(league, [])
    if again is not None:
        last = league.match(again)
        game = last["game"] or ""
        sides = groupby(last["results"], lambda row: (row["team"], row["team"] or row["player"]))
        table = [[row["player"] for row in side] for _, side in sides]
    if game is None:
        game = next((title for title, _ in editor["lowestWins"]), "")
    return rendering.page(
        request,
        "matches/record.html",
        editor=editor | {"table": table},
        game=game,
        titles=league.game_names(),
    )


@router.post("/record")
def save(request: Request, visitor: Recorder, form: Submitted) -> Response:
    with form, visitor.league.transaction() as tx:
        waited, id_ = timedelta(seconds=form.whole("waited") or 0), values.name(form["id"], "id")
        number = at_table.record_after(tx, waited, lineups.results(form), id_, **lineups.details(form))
        return JSONResponse({"url": f"/matches/{number}?saved=1"})
    return JSONResponse({"error": str(request.state.refused.error)}, 422)


@router.get("/record/chances")
def chances(visitor: Recorder, player: Names, team: Names) -> list[str]:
    """Each side's chance of winning, in the order given."""
    return [display.percent(win) for win in visitor.league.predict(sides_of(player, team))["win"]]


@router.get("/record/similar")
def similar(visitor: Recorder, name: str) -> dict[str, object]:
    """Whom a typed name means: a member, or else perhaps one of those with much the same name."""
    league, name = visitor.league, values.name(name)
    member = league.read(lambda tx: tx.people.find(name).name) if league.knows(name) else None
    return {"member": member, "similar": league.near_misses([name]).get(name, [])}


@router.post("/record/{number}/undo")
def take_back(request: Request, visitor: Recorder, form: Submitted, number: int) -> Response:
    with form, visitor.league.transaction() as tx:
        takebacks.take_back(tx, number)
        return rendering.redirect(f"/record?again={number}", "Undone: that match no longer counts.")
    return match_page(request, visitor, choose(visitor), number)
