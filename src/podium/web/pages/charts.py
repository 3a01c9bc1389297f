"""Charts as images of their own, so that no page waits for one. Matplotlib loads with the first."""

import functools

import polars as pl
from fastapi import APIRouter, Request, Response

from podium.league.boards import standings
from podium.league.boards.over_time import ratings_over_time
from podium.league.errors import NotFoundError
from podium.league.league import League
from podium.web.guards.access import Viewer
from podium.web.pages.boards import CHART_SIZES, Chart, ChosenBoard, Size
from podium.web.site import site_of

router = APIRouter()

_GREY_LINES = 40


@router.get("/charts/{chart}.svg")
def image(
    request: Request,
    _: Viewer,
    chosen: ChosenBoard,
    chart: Chart,
    size: Size = "wide",
    dark: bool = False,
    name: str = "",
    v: str = "",
) -> Response:
    """Pages ask with the league's version as `v`, so a browser may keep the answer."""
    board = chosen.board
    drawn = _draw(site_of(request).league, chosen.version, board.game, board.season, chart, size, dark, name)
    keep = "max-age=86400" if v == chosen.version else "no-cache"
    return Response(drawn, media_type="image/svg+xml", headers={"Cache-Control": f"private, {keep}"})


@functools.lru_cache(maxsize=128)
def _draw(
    league: League,
    version: str,
    game: str | None,
    season: str | None,
    chart: Chart,
    size: Size,
    dark: bool,
    name: str,
) -> str:
    from podium.charts import pages
    from podium.charts.league import charted

    look, board = pages.Look(*CHART_SIZES[chart][size], dark), league.read(lambda tx: tx.board(game, season))
    if chart == "career":
        return pages.career(_some(league.read(lambda tx: ratings_over_time(tx, board, [name]))), look)
    table = _some(league.read(lambda tx: standings.table_of(tx, board)))
    if table["rank"].count():
        table = table.drop_nulls("rank")
    if chart == "distribution":
        return pages.distribution(table, 0, look)
    table = charted(table, _GREY_LINES)
    return pages.over_time(league.read(lambda tx: ratings_over_time(tx, board, table["player"])), table, look)


def _some(table: pl.DataFrame) -> pl.DataFrame:
    if table.is_empty():
        raise NotFoundError("There is nothing to chart yet.", "Record a match first.")
    return table
