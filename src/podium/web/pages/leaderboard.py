"""A board's ratings, its points table and its charts."""

from fastapi import APIRouter, Request, Response

from podium.league.boards.movement import with_movement
from podium.league.seasons import Season
from podium.web import rendering
from podium.web.guards.access import Viewer
from podium.web.pages.boards import ChosenBoard, Slice

router = APIRouter()

_LATEST_MATCHES = 4


def _season(visitor: Viewer, chosen: ChosenBoard) -> Season | None:
    """A season is won over all of its games."""
    return (
        visitor.league.season(chosen.board.season) if chosen.board.season and not chosen.board.game else None
    )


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
        season=_season(visitor, chosen),
        shown=Slice.of(table, page, find),
        latest=latest.to_dicts(),
    )


@router.get("/points")
def points(request: Request, visitor: Viewer, chosen: ChosenBoard, page: int = 1, find: str = "") -> Response:
    if not chosen.board.points:  # as when the game or season is changed on this page
        return rendering.redirect(chosen.url("/"))
    table = visitor.league.points_table(**chosen.query)
    shown = Slice.of(table, page, find)
    return rendering.page(
        request,
        "boards/points.html",
        chosen=chosen,
        players=table.height,
        shown=shown,
        season=_season(visitor, chosen),
    )


@router.get("/charts")
def charts(request: Request, visitor: Viewer, chosen: ChosenBoard) -> Response:
    table = visitor.league.leaderboard(game=chosen.board.game, season=chosen.board.season)
    return rendering.page(
        request,
        "boards/charts.html",
        chosen=chosen,
        players=table.height,
        season=None,
        played=table["games"].sum() > 0,
    )
