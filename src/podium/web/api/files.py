"""Import, export and back up. A source is always an upload, never a path or a URL."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Response, UploadFile
from fastapi.responses import FileResponse
from pydantic import Field

from podium.formats.source import Upload
from podium.formats.write import FORMATS
from podium.web.api.shapes import Changed, Game, Name, Preview, Season, Sent, Text, previewing
from podium.web.guards.access import Organiser
from podium.web.rendering import download

router = APIRouter(tags=["Files"])

FILE: dict[int | str, dict[str, Any]] = {200: {"description": "A file", "content": {"*/*": {}}}}
Encoding = Annotated[Name | None, Query(description="Such as cp1250, where the file is misread")]


def uploaded(file: UploadFile) -> Upload:
    return Upload(file.filename or "upload", file.file.read())


class Reading(Sent):
    changed: Literal["refuse", "update", "keep", "add"] = "refuse"
    """For matches that differ from when the file was last imported"""
    all_new: bool = False
    """Add even matches that seem known"""
    utc: bool = False
    """Times without a zone are in UTC"""
    column: list[Annotated[Text, Field(pattern="^[^=]+=")]] = []  # noqa: RUF012 (Pydantic copies it)
    """Which column is which, as in player=Name. May be repeated."""
    lowest_wins: bool = False
    newest_first: bool = False
    sheet: Name | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: Name | None = None
    absent: Text | None = None
    """What a player's own column holds when they did not play"""
    game: Name | None = None
    since: Name | None = None
    until: Name | None = None
    preview: bool = False
    """Say what would change, and save nothing"""


class Imported(Changed):
    added: int
    known: int
    """Matches that the league had already"""
    updated: int
    remarks: list[str]


@router.post("/import")
def import_results(visitor: Organiser, file: UploadFile, reading: Annotated[Reading, Query()]) -> Imported:
    """Any file that `podium import` reads: all or nothing, and safe to repeat."""
    league = previewing(visitor, reading.preview)
    columns = {plain: header or None for plain, _, header in (pair.partition("=") for pair in reading.column)}
    options = reading.given("column", "preview")
    return Imported.of(league.import_results(uploaded(file), columns=columns, **options))


@router.post("/import/start-ratings")
def import_start_ratings(visitor: Organiser, file: UploadFile, preview: Preview = False) -> Changed:
    """A table of `player`, `rating` and optionally `games` and `grade`."""
    return Changed.of(previewing(visitor, preview).import_start(uploaded(file)))


@router.get("/export", response_class=Response, responses=FILE)
def export_results(
    visitor: Organiser,
    format: Literal["csv", "tsv", "json", "jsonl", "parquet", "xlsx"] = "csv",
    game: Game = None,
    season: Season = None,
) -> Response:
    """The matches that count, a row a player."""
    return download(
        f"results.{format}", FORMATS[f".{format}"](visitor.league.export(game=game, season=season))
    )


def _scratch_folder() -> Iterator[Path]:
    """It lasts until the response has been sent."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@router.get("/backup", response_class=Response, responses=FILE)
def download_a_backup(visitor: Organiser, folder: Annotated[Path, Depends(_scratch_folder)]) -> Response:
    """The whole league at one moment, as a league file, also from PostgreSQL."""
    visitor.league.backup(copy := folder / "backup.podium")
    return FileResponse(copy, filename=copy.name, media_type="application/octet-stream")
