"""Downloads: results, the leaderboard, and a backup of the whole league."""

import tempfile
from datetime import datetime
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request, Response

from podium.formats.write import FORMATS
from podium.web import rendering
from podium.web.guards.access import Organiser
from podium.web.pages.boards import ChosenBoard

router = APIRouter(prefix="/organise")


@router.get("/export")
def export(request: Request, _: Organiser, chosen: ChosenBoard) -> Response:
    return rendering.page(request, "organise/export.html", chosen=chosen)


@router.get("/export/download")
def download(
    visitor: Organiser,
    chosen: ChosenBoard,
    table: Literal["results", "leaderboard"] = "results",
    format: Literal["xlsx", "csv", "json", "parquet"] = "csv",
) -> Response:
    league, game, season = visitor.league, chosen.board.game, chosen.board.season
    rows = (
        league.export(game=game, season=season)
        if table == "results"
        else league.leaderboard(game=game, season=season)
    )
    return rendering.download(_file_name(visitor, format, game, season, table), FORMATS[f".{format}"](rows))


@router.get("/backup")
def backup(visitor: Organiser) -> Response:
    with tempfile.TemporaryDirectory() as folder:
        visitor.league.backup(copy := Path(folder) / "backup.podium")
        return rendering.download(_file_name(visitor, "podium"), copy.read_bytes())


def _file_name(visitor: Organiser, ending: str, *parts: str | None) -> str:
    settings = visitor.league.settings()
    return " ".join(filter(None, (settings.name, *parts, f"{datetime.now(settings.zone):%Y-%m-%d}.{ending}")))
