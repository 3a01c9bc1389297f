"""A board's ratings, its points table and its charts."""

from fastapi import APIRouter, Request, Response

from podium.league.boards.movement import with_movement
from podium.web import rendering
from podium.web.guards.access import Viewer
from podium.web.pages.boards import ChosenBoard, Slice

router = APIRouter()

_LATEST_MATCHES = 4


@router.get("/")
def leaderboard(
    request: Request, visitor: Viewer, chosen: ChosenBoard, page: int = 1, find: str = ""
) -> Response:
    table = visitor.league.read(lambda tx: with_movement(tx, chosen.board))
    latest = visitor.league.matches(game=chosen.board.game, season=chosen.board.season, limit=_LATEST_MATCHES)
    return rendering.page(
        request,
        "boards/ratings.html",
        chosen=chosen,
        players=table.height,
        shown=Slice.of(table, page, find),
        latest=latest.to_dicts(),
    )


@router.get("/points")
def points(request: Request, visitor: Viewer, chosen: ChosenBoard, page: int = 1, find: str = "") -> Response:
    if not chosen.board.points:  # as when the title or season is changed on this page
        return rendering.redirect(chosen.url("/"))
    table = visitor.league.points_table(**chosen.query)
    shown = Slice.of(table, page, find)
    return rendering.page(request, "boards/points.html", chosen=chosen, players=table.height, shown=shown)


@router.get("/charts")
def charts(request: Request, visitor: Viewer, chosen: ChosenBoard) -> Response:
    table = visitor.league.leaderboard(game=chosen.board.game, season=chosen.board.season)
    return rendering.page(
        request, "boards/charts.html", chosen=chosen, players=table.height, played=table["games"].sum() > 0
    )
