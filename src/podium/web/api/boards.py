"""Leaderboards, forecasts and fair splits."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from podium.league.boards import splitting
from podium.library.evaluation import evaluate
from podium.web.api.lists import Paged, rows
from podium.web.api.shapes import Answer, Count, Game, Name, OpenRow, Season, Sent
from podium.web.guards.access import Organiser, Viewer

router = APIRouter(tags=["Boards"])

MAX_SIDES = 500  # the answer holds each side's chance of each place
_MAX_TEAM = 200


class Standing(OpenRow):
    """Further columns, such as `deviation` and `points`, depend on the model and the settings."""

    rank: int | None
    """Null for a provisional, inactive or retired player"""
    player: str
    rating: float
    games: int
    wins: int
    last_played: date | None = None
    provisional: bool
    inactive: bool


class Points(Answer):
    rank: int
    player: str
    points: float
    games: int
    wins: int
    rating: float


class Table(Sent):
    sides: list[Name | Annotated[list[Name], Field(max_length=_MAX_TEAM)]] = Field(
        min_length=2, max_length=MAX_SIDES, examples=[["Ann", "Bo", "Cy"]]
    )
    """A list in the list is a team. A stranger plays as a newcomer."""
    seats: list[Count] | None = None
    handicaps: list[Count] | None = None
    """Stones received by each side, in Go"""


class Chances(OpenRow):
    """Also `place_1`, `place_2` and so on, and `draw` where two sides can draw."""

    side: str
    rating: float
    games: int
    win: float


class Present(Sent):
    players: list[Name] = Field(min_length=2, max_length=splitting.MAX_PLAYERS)


class ForTables(Present):
    size: Count = 4
    """The most seats at a table"""
    mixed: bool = False
    """Make the tables equally strong. Otherwise players of like strength sit together."""


class ForTeams(Present):
    teams: Count = 2


class Placed(Answer):
    player: str
    rating: float | None
    win: float | None


class AtTable(Placed):
    table: int | None
    """Null for one who is left over"""


class InTeam(Placed):
    team: int


class Score(OpenRow):
    model: str
    log_loss: float
    """Lower is better"""
    pair_accuracy: float
    matches: int


@router.get("/leaderboard", response_model=list[Standing])
def get_the_leaderboard(visitor: Viewer, page: Paged, game: Game = None, season: Season = None) -> Response:
    """Best first: the overall board, or that of a game, a season or both."""
    return page.of(visitor.league.leaderboard(game=game, season=season))


@router.get("/points", response_model=list[Points])
def get_the_points_table(visitor: Viewer, page: Paged, game: Game = None, season: Season = None) -> Response:
    """The same board ranked by points for places, if it has such points."""
    return page.of(visitor.league.points_table(game=game, season=season))


@router.post("/predictions", response_model=list[Chances])
def predict_a_table(visitor: Viewer, sent: Table, game: Game = None, season: Season = None) -> Response:
    """Each side's chances if they played now. Nothing is stored."""
    return rows(visitor.league.predict(sent.sides, **sent.given("sides"), game=game, season=season))


@router.post("/splits/tables", response_model=list[AtTable])
def split_into_fair_tables(
    visitor: Viewer, sent: ForTables, game: Game = None, season: Season = None
) -> Response:
    """Nothing is stored."""
    return rows(splitting.fair_tables(visitor.league, **sent.given(), game=game, season=season))


@router.post("/splits/teams", response_model=list[InTeam])
def split_into_fair_teams(
    visitor: Viewer, sent: ForTeams, game: Game = None, season: Season = None
) -> Response:
    """With chances as even as can be found. Nothing is stored."""
    return rows(splitting.fair_teams(visitor.league, **sent.given(), game=game, season=season))


@router.get("/evaluation", response_model=list[Score])
def compare_the_models(visitor: Organiser, game: Game = None, season: Season = None) -> Response:
    """Which model forecasts this league best, best first. Each replays the whole history."""
    league = visitor.league
    starts = league.start_ratings()
    history = league.history(game=game, season=season)
    return rows(evaluate(history, start=starts if starts.height else None).table)
