"""Enter results, and read the standings."""

from functools import partial
from typing import Annotated, Self

from fastapi import HTTPException, Query, Response
from pydantic import Field, model_validator

from podium.league.tournaments.tournament import Tournament
from podium.tournaments import progression
from podium.tournaments.rules import MAX_ENTRANTS, MAX_SEATS
from podium.web.api.lists import Paged
from podium.web.api.shapes import Count, Name, Number, OpenRow, Sent
from podium.web.api.tournaments.shapes import Done, Force, Round, TableNumber, Which, Who, of_one
from podium.web.guards.access import Recorder, Viewer, Visitor

router = of_one("Tournament results")

After = Annotated[Count | None, Query(description="After this round; without it, the last with a result")]
ByPlayer = Annotated[dict[Name, Number], Field(max_length=MAX_SEATS)]


class GameResult(Sent):
    table: TableNumber | None = None
    player: Who | None = None
    result: Name
    """white, black, jigo, both-win, both-lose or none; for a player also win or loss. Add ! for a forfeit."""

    @model_validator(mode="after")
    def _names_one_game(self) -> Self:
        if (self.table is None) == (self.player is None):
            raise ValueError("Give either a table or a player")
        return self


class GameResults(Sent):
    games: list[GameResult] = Field(min_length=1, max_length=MAX_ENTRANTS)


class TableResult(Sent):
    """A winner outranks places, and places outrank scores."""

    scores: ByPlayer | None = None
    places: ByPlayer | None = None
    winner: Who | None = None


class Placing(OpenRow):
    """Further columns depend on the system and its tie-breaks."""

    rank: int
    player: str
    wins: float


class RatingChange(OpenRow):
    player: str


def _desk(visitor: Visitor, name: str, round: int | None, force: bool) -> Tournament:
    tournament = Tournament(visitor.league, name)
    limited = force and not visitor.can_organise
    return tournament.provided(partial(progression.check_in_play, round=round)) if limited else tournament


@router.post("/results")
def enter_results(
    visitor: Recorder, tournament: Which, sent: GameResults, round: Round = None, force: Force = False
) -> Done:
    """Of games for two, all or nothing. The same result again changes nothing. Another gets 409, unless it
    is forced, which a recorder may do in the round in play.

    Name the `round`, so that a late retry cannot land in the next."""
    outcomes: dict[str | int, str] = {}
    for game in sent.games:
        if outcomes.setdefault(key := game.player or game.table or 0, game.result) != game.result:
            raise HTTPException(422, f"There are two results for {key}. Give one.")
    return Done.model_validate(
        _desk(visitor, tournament, round, force).enter_outcomes(outcomes, round, force)
    )


@router.post("/table-result")
def enter_the_result_of_a_table(
    visitor: Recorder, tournament: Which, sent: TableResult, round: Round = None, force: Force = False
) -> Done:
    """Of one table of three or more. Repeats are treated as for games of two."""
    return Done.model_validate(
        _desk(visitor, tournament, round, force).enter_table(**sent.given(), round=round, force=force)
    )


@router.get("/standings", response_model=list[Placing])
def get_the_standings(visitor: Viewer, tournament: Which, page: Paged, round: After = None) -> Response:
    """Best first, with `score`, `sos`, `sosos`, `sodos` and the system's other figures."""
    return page.of(Tournament(visitor.league, tournament).standings(round))


@router.get("/cross-table", response_model=list[Placing])
def get_the_cross_table(visitor: Viewer, tournament: Which, page: Paged, round: After = None) -> Response:
    """The standings with `round_1`, `round_2` and so on, in which opponents go by their `row`."""
    return page.of(Tournament(visitor.league, tournament).cross_table(round))


@router.get("/rating-changes", response_model=list[RatingChange])
def get_the_rating_changes_to_expect(visitor: Viewer, tournament: Which, page: Paged) -> Response:
    """Each player's EGF rating before and after a Go tournament."""
    return page.of(Tournament(visitor.league, tournament).rating_changes())
