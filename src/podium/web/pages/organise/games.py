"""The league's games: their names, and which score is best."""

from fastapi import APIRouter, Request, Response

from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser
from podium.web.pages.organise.confirming import confirmed

router = APIRouter(prefix="/organise/games")


@router.get("")
def games(request: Request, visitor: Organiser) -> Response:
    return rendering.page(request, "organise/games.html", games=visitor.league.games().to_dicts())


@router.post("/scoring")
def set_scoring(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        game, lowest = form["game"], form.flag("lowest_wins")
        question = f"Does the {'lowest' if lowest else 'highest'} score win {game}?"
        return confirmed(
            visitor, form, lambda league: league.set_game(game, lowest_wins=lowest), question, router.prefix
        )
    return games(request, visitor)


@router.post("/rename")
def rename(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        game, name = form["game"], form["name"]
        question = f"Count {game} as {name}?"
        return confirmed(
            visitor, form, lambda league: league.rename_game(game, name), question, router.prefix
        )
    return games(request, visitor)


@router.post("/unmerge")
def unmerge(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        question = f"Make {form['game']} a game of its own again?"
        return confirmed(
            visitor, form, lambda league: league.unmerge_game(form["game"]), question, router.prefix
        )
    return games(request, visitor)
