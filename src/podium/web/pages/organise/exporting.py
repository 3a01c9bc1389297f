"""Downloads: results, the leaderboard, and a backup of the whole league, which can also be restored."""

import tempfile
from datetime import datetime
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request, Response

from podium.formats.write import FORMATS
from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser
from podium.web.pages.boards import ChosenBoard, choose
from podium.web.site import site_of

router = APIRouter(prefix="/organise")


@router.get("/export")
def export(request: Request, _: Organiser, chosen: ChosenBoard) -> Response:
    return rendering.page(
        request, "organise/export.html", chosen=chosen, can_restore=site_of(request).in_file
    )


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


@router.post("/restore")
def restore(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form, tempfile.TemporaryDirectory() as folder:
        file = form.upload("file")
        (copy := Path(folder) / f"upload{'.gz' * file.name.lower().endswith('.gz')}").write_bytes(file.data)
        kept = Path(visitor.league.restore_in_place(copy)).name
        restored = f"Restored the backup of {visitor.league.settings().name}."
        return rendering.redirect("/", f"{restored} The league as it was is saved as {kept}.")
    return export(request, visitor, choose(visitor))


def _file_name(visitor: Organiser, ending: str, *parts: str | None) -> str:
    settings = visitor.league.settings()
    return " ".join(filter(None, (settings.name, *parts, f"{datetime.now(settings.zone):%Y-%m-%d}.{ending}")))
