"""A player's page."""

from fastapi import APIRouter, Request, Response

from podium.web import rendering
from podium.web.guards.access import Viewer
from podium.web.pages.boards import ChosenBoard

router = APIRouter()

_LATEST_MATCHES = 10
_MATCHES_FOR_RIVALS = 200
_RIVALS = 10


@router.get("/player")
def player(request: Request, visitor: Viewer, chosen: ChosenBoard, name: str) -> Response:
    """The name is a parameter, as a path could not hold every name."""
    league, game, season = visitor.league, chosen.board.game, chosen.board.season
    career = league.player(name, game=game, season=season)
    rivals = league.head_to_heads(name, game=game, season=season, last=_MATCHES_FOR_RIVALS)
    return rendering.page(
        request,
        "player.html",
        chosen=chosen,
        career=career,
        steps={step["match"]: step for step in career.history.tail(_LATEST_MATCHES).to_dicts()},
        latest=league.matches(player=name, game=game, season=season, limit=_LATEST_MATCHES).to_dicts(),
        rivals=rivals.head(_RIVALS).to_dicts(),
        rivals_from=min(career.games, _MATCHES_FOR_RIVALS),
    )
