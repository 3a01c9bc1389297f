"""Which model forecasts this league best."""

from fastapi import APIRouter, Request, Response

from podium.league.matches import listing
from podium.ratings.evaluation import Evaluation, evaluate
from podium.ratings.registry import find_model
from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser
from podium.web.pages.boards import Chosen, ChosenBoard, choose

router = APIRouter(prefix="/organise")


@router.get("/models")
def models(request: Request, visitor: Organiser, chosen: ChosenBoard) -> Response:
    return _page(request, visitor, chosen, None)


@router.post("/models")
def compare(request: Request, visitor: Organiser, form: Submitted) -> Response:
    chosen, evaluation = choose(visitor, form["game"], form["season"]), None
    with form:
        if _has_matches(visitor, chosen):
            history, start = visitor.league.read(
                lambda tx: (listing.history(tx, **chosen.query), tx.people.start)
            )
            evaluation = evaluate(history, None, start, tune=False)
    return _page(request, visitor, chosen, evaluation)


def _has_matches(visitor: Organiser, chosen: Chosen) -> bool:
    return visitor.league.matches(game=chosen.board.game, season=chosen.board.season, limit=1).height > 0


def _page(request: Request, visitor: Organiser, chosen: Chosen, evaluation: Evaluation | None) -> Response:
    rows = [] if evaluation is None else evaluation.table.to_dicts()
    return rendering.page(
        request,
        "organise/models.html",
        chosen=chosen,
        played=_has_matches(visitor, chosen),
        rows=[row | {"purpose": find_model(row["model"]).purpose} for row in rows],
    )
