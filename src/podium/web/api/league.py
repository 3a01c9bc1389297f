"""The league's settings, seasons and titles, and its log."""

from datetime import date, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from podium.web.api.lists import Before, Limit, link_to_next
from podium.web.api.shapes import Answer, Changed, Count, Name, Number, Preview, Sent, Setting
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
    titles: dict[str, dict[str, Any]]
    """The titles with rules of their own"""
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
    provisional_games: Count | None = None
    """That a player needs for a rank"""


class SeasonRules(Rules):
    first: date | None = None
    last: date | None = None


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
    return Changed.of((visitor.league.preview if preview else visitor.league).configure(**sent.given()))


@router.put("/seasons/{season:path}")
def set_a_season(visitor: Organiser, season: Name, sent: SeasonRules) -> Changed:
    """Adds or changes the board of the matches from its first day to the end of its last."""
    return Changed.of(visitor.league.set_season(season, **sent.given()))


@router.delete("/seasons/{season:path}")
def remove_a_season(visitor: Organiser, season: Name) -> Changed:
    """Its matches stay."""
    return Changed.of(visitor.league.remove_season(season))


@router.get("/titles")
def list_titles(visitor: Viewer) -> list[str]:
    return visitor.league.titles()


@router.put("/titles/{title:path}")
def set_the_rules_of_a_title(visitor: Organiser, title: Name, sent: Rules) -> Changed:
    """What is left out follows the league's rules."""
    return Changed.of(visitor.league.set_title(title, reset=True, **sent.given()))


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
    return Changed.of((visitor.league.preview if preview else visitor.league).undo(entry))
