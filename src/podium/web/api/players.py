"""Players. A name may hold a slash, so the routes that end in a name come last."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from podium.web.api.boards import Standing
from podium.web.api.lists import Paged
from podium.web.api.shapes import (
    Answer,
    Changed,
    Count,
    Game,
    Name,
    Number,
    Preview,
    Season,
    Sent,
    Text,
    previewing,
)
from podium.web.guards.access import Organiser, Recorder, Viewer

router = APIRouter(prefix="/players", tags=["Players"])

Who = Annotated[Name, Path(description="A name or an alias")]


class Player(Answer):
    player: str
    player_id: str | None
    matches: int
    aliases: list[str]
    retired: bool


class Career(Answer):
    player: str
    standing: Standing | None
    games: int
    wins: int
    places: dict[int, int]
    """How often they took each"""
    streak: int
    """Wins in a row up to now or, with a minus sign, losses"""
    longest_streak: int
    peak: float | None


class Step(Answer):
    match: int
    date: str | None
    place: int
    before: float
    after: float
    change: float


class HeadToHead(Answer):
    opponent: str
    games: int
    ahead: int
    behind: int
    tied: int
    together: int


class Named(Sent):
    name: Name


class NewPlayer(Named):
    player_id: Text | None = None


class Merge(Sent):
    into: Name


class Start(Sent):
    """With neither a rating nor a grade, the start rating is cleared."""

    rating: Number | None = None
    games: Count | None = None
    """Without it, they count as established"""
    deviation: Number | None = None
    grade: Text | None = None


@router.get("", response_model=list[Player])
def list_players(visitor: Viewer, page: Paged) -> Response:
    """By name, with or without matches."""
    return page.of(visitor.league.players())


@router.post("")
def add_a_player(visitor: Recorder, sent: NewPlayer) -> Changed:
    """Ahead of their first match, which would add them as well."""
    return Changed.of(visitor.league.add_player(sent.name, sent.player_id))


@router.get("/{player:path}/history", response_model=list[Step])
def get_a_rating_history(
    visitor: Viewer, player: Who, page: Paged, game: Game = None, season: Season = None
) -> Response:
    """Oldest first."""
    return page.of(visitor.league.player(player, game=game, season=season).history)


@router.get("/{player:path}/head-to-heads", response_model=list[HeadToHead])
def get_head_to_heads(
    visitor: Viewer,
    player: Who,
    page: Paged,
    game: Game = None,
    season: Season = None,
    last: Annotated[Count, Query(description="Count only so many of their latest matches")] = 10_000,
) -> Response:
    """The most met opponent first."""
    return page.of(visitor.league.head_to_heads(player, game=game, season=season, last=last))


@router.post("/{player:path}/rename")
def rename_a_player(visitor: Organiser, player: Who, sent: Named) -> Changed:
    """The old name stays as an alias."""
    return Changed.of(visitor.league.rename(player, sent.name))


@router.post("/{player:path}/alias")
def add_an_alias(visitor: Organiser, player: Who, sent: Named) -> Changed:
    return Changed.of(visitor.league.add_alias(player, sent.name))


@router.delete("/{player:path}/alias")
def remove_an_alias(visitor: Organiser, player: Who) -> Changed:
    """Frees the name in the path for somebody else."""
    return Changed.of(visitor.league.remove_alias(player))


@router.post("/{player:path}/merge")
def merge_a_player(visitor: Organiser, player: Who, sent: Merge, preview: Preview = False) -> Changed:
    """Their matches, past and future, count as another's."""
    return Changed.of(previewing(visitor, preview).merge(player, sent.into))


@router.delete("/{player:path}/merge")
def take_back_a_merge(visitor: Organiser, player: Who) -> Changed:
    return Changed.of(visitor.league.unmerge(player))


@router.put("/{player:path}/retirement")
def retire_a_player(visitor: Organiser, player: Who) -> Changed:
    """They lose their rank. Their matches still count."""
    return Changed.of(visitor.league.retire(player))


@router.delete("/{player:path}/retirement")
def reinstate_a_player(visitor: Organiser, player: Who) -> Changed:
    return Changed.of(visitor.league.retire(player, retired=False))


@router.put("/{player:path}/start")
def set_a_start_rating(visitor: Organiser, player: Who, sent: Start) -> Changed:
    return Changed.of(visitor.league.set_start(player, **sent.model_dump()))


@router.post("/{player:path}/anonymise")
def anonymise_a_player(visitor: Organiser, player: Who) -> Changed:
    """Erases their names and id for good. Their matches stay."""
    return Changed.of(visitor.league.anonymise(player))


@router.get("/{player:path}")
def get_a_player(visitor: Viewer, player: Who, game: Game = None, season: Season = None) -> Career:
    """Their standing, places and streaks on a board."""
    return Career.model_validate(visitor.league.player(player, game=game, season=season))
