"""The league's settings, seasons and games, and its log."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from podium.web.api.lists import Before, Limit, link_to_next, rows
from podium.web.api.shapes import Answer, Changed, Count, Name, Number, Preview, Sent, Setting, previewing
from podium.web.guards.access import Organiser, Viewer

router = APIRouter(tags=["League"])


class Settings(Answer):
    name: str
    time_zone: str
    model: str
    settings: dict[str, Any]
    """Those of the model's that differ from its defaults"""
    points: list[float]
    inactive_days: float
    provisional_games: int | None
    games: dict[str, dict[str, Any]] = Field(validation_alias="titles")
    """The games with rules of their own"""
    seasons: dict[str, dict[str, Any]]


class Rules(Sent):
    """How a board is rated. What is left out stays as it is."""

    model: Name | None = None
    settings: dict[Name, Setting] | None = None
    """The model's"""
    points: list[Number] | None = None
    """For first place, second and so on; empty for no points table"""


class Options(Rules):
    name: Name | None = None
    time_zone: Name | None = None
    inactive_days: Count | None = None
    """Without play, after which a player loses their rank; 0 for never"""
    provisional_games: Count | Literal["model"] | None = None
    """The matches that a player needs for a rank"""


class SeasonRules(Rules):
    first: date | None = None
    """A new season starts today without it"""
    last: date | None = None
    """A new season runs until it is closed without it"""


class Season(Answer):
    season: str
    first: date
    last: date | None
    over: bool
    decided_by: Literal["points", "rating"]
    leaders: list[str]
    """Its winners, once it is over"""
    best: float | None
    """Their points or rating"""


class GameRules(Rules):
    lowest_wins: bool | None = None
    """For later matches, and it corrects the stored ones. Left out, it stays as it is."""


class Game(Answer):
    game: str
    matches: int
    lowest_wins: bool
    other_names: list[str]


class NewName(Sent):
    name: Name


class Entry(Answer):
    entry: int
    time: datetime
    who: str
    action: str
    summary: str


@router.get("/league")
def get_the_settings(visitor: Viewer) -> Settings:
    return Settings.model_validate(visitor.league.settings())


@router.patch("/league")
def change_the_settings(visitor: Organiser, sent: Options, preview: Preview = False) -> Changed:
    return Changed.of(previewing(visitor, preview).configure(**sent.given()))


@router.get("/seasons")
def list_seasons(visitor: Viewer) -> list[Season]:
    """The latest first, each with its leaders or winners."""
    return [Season.model_validate(season) for season in visitor.league.seasons()]


@router.post("/seasons/{season:path}/close")
def close_a_season(visitor: Organiser, season: Name, preview: Preview = False) -> Changed:
    """It ends today, unless it has ended. The summary names its winner."""
    return Changed.of(previewing(visitor, preview).close_season(season))


@router.put("/seasons/{season:path}")
def set_a_season(visitor: Organiser, season: Name, sent: SeasonRules) -> Changed:
    """Adds or changes the board of the matches from its first day to the end of its last."""
    return Changed.of(visitor.league.set_season(season, **sent.given()))


@router.delete("/seasons/{season:path}")
def remove_a_season(visitor: Organiser, season: Name) -> Changed:
    """Its matches stay."""
    return Changed.of(visitor.league.remove_season(season))


@router.get("/games", response_model=list[Game])
def list_games(visitor: Viewer) -> Response:
    return rows(visitor.league.games())


@router.post("/games/{game:path}/rename")
def rename_or_merge_a_game(
    visitor: Organiser, game: Name, sent: NewName, preview: Preview = False
) -> Changed:
    """If another game has the name, this one is merged into it. The old name still finds it."""
    return Changed.of(previewing(visitor, preview).rename_game(game, sent.name))


@router.post("/games/{game:path}/unmerge")
def unmerge_a_game(visitor: Organiser, game: Name, preview: Preview = False) -> Changed:
    return Changed.of(previewing(visitor, preview).unmerge_game(game))


@router.put("/games/{game:path}")
def set_the_rules_of_a_game(
    visitor: Organiser, game: Name, sent: GameRules, preview: Preview = False
) -> Changed:
    """A model or points that are left out follow the league's."""
    return Changed.of(previewing(visitor, preview).set_game(game, reset=True, **sent.given()))


@router.get("/log")
def read_the_log(
    visitor: Organiser,
    request: Request,
    response: Response,
    match: Annotated[Count | None, Query(description="Only about the match with this number")] = None,
    player: Annotated[Name | None, Query(description="Only about this player")] = None,
    before: Before = None,
    limit: Limit = 100,
) -> list[Entry]:
    """Who changed what and when, newest first, a page at a time."""
    found = visitor.league.log(match=match, player=player, before=before, limit=limit + 1).to_dicts()
    if len(found) > limit:
        link_to_next(request, response, before=found[limit - 1]["entry"])
    return [Entry(**entry) for entry in found[:limit]]


@router.post("/log/{entry}/undo")
def undo_a_change(visitor: Organiser, entry: Count, preview: Preview = False) -> Changed:
    """Undoing an undo redoes."""
    return Changed.of(previewing(visitor, preview).undo(entry))
