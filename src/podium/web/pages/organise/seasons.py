"""Start, change, close and remove seasons."""

from fastapi import APIRouter, Request, Response

from podium.web import rendering
from podium.web.display import url
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser
from podium.web.pages.organise.confirming import confirmed, done

router = APIRouter(prefix="/organise/seasons")


@router.get("")
def seasons(request: Request, visitor: Organiser) -> Response:
    league = visitor.league
    return rendering.page(
        request, "organise/seasons.html", seasons=league.seasons(), rules=league.settings().seasons
    )


@router.post("")
def set_season(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        outcome = visitor.league.set_season(form["name"], form.text("first"), form.text("last"))
        return done(outcome, "/organise/seasons")
    return seasons(request, visitor)


@router.post("/close")
def close(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        name = form["name"]
        final_table = url("/points", season=name)  # which goes on to the ratings if there are no points
        return confirmed(
            visitor, form, lambda league: league.close_season(name), f"Close {name}?", final_table
        )
    return seasons(request, visitor)


@router.post("/remove")
def remove(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        return done(visitor.league.remove_season(form["name"]), "/organise/seasons")
    return seasons(request, visitor)
