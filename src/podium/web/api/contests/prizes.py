"""A contest's standings and luck, and the prizes of a league's boards and tournaments."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query

from podium.league.contests.contest import Contest
from podium.library.prizes import split
from podium.prizes.statement import Award
from podium.web.api.contests.shapes import POOL, Amount, Which, with_amounts_as_text
from podium.web.api.shapes import Answer, Count, Name, Sent
from podium.web.guards.access import Viewer

router = APIRouter(tags=["Prizes"])

_MOST_RESAMPLES = 2000  # as the server has other work


class ContestStandings(Answer):
    races: int
    awards: list[Award]
    unallocated: Amount
    closed: bool
    """Then these are the statement's figures"""
    notices: list[str]
    """What has changed since it was closed or, while it is open, what speaks against closing now"""


class Chances(Answer):
    rank: int
    player: str
    rating: float
    amount: Amount
    first: float
    """The chance of finishing first"""
    rank_low: int
    rank_high: int
    amount_low: Amount
    amount_high: Amount
    batch_rank: int
    """In the order-free fit"""
    batch_rating: float
    batch_amount: Amount


class NearTheEdge(Answer):
    player: str
    rating: float
    margin: float
    """Above the window's edge; negative outside it"""
    inside: float
    """The chance of being inside"""
    moves: Amount


class ContestLuck(Answer):
    kind: Literal["strength", "rerun"]
    meaning: str
    """Of the 90% ranges, in words"""
    races: int
    """Those that it follows from. While results come in, it may lag behind them."""
    resamples: int
    seed: int
    entrants: list[Chances]
    edge: list[NearTheEdge]
    """With how much would change hands if each alone crossed it"""


class Splitting(Sent):
    pool: Annotated[Name, Query(description=POOL)]
    rule: Literal["monaco", "shares", "winner"] | None = None
    shares: Name | None = None
    """Such as 50/30/20"""
    window: Name | None = None
    exponent: Name | None = None
    hand_out_rest: bool = False
    game: Name | None = None
    season: Name | None = None
    points: bool = False
    """Go by the board's points table"""
    tournament: Name | None = None


class Paid(Answer):
    player: str
    rating: float | None = None
    rank: int | None = None
    amount: Amount


class Split(Answer):
    amounts: list[Paid]
    unallocated: Amount
    remarks: list[str]


@router.get("/contests/{contest}/standings")
def get_contest_standings(visitor: Viewer, contest: Which) -> ContestStandings:
    """Each team's rating, and what it would be paid."""
    found = Contest(visitor.league, contest)
    now = found.situation()
    figures = now.outcome or {"races": 0, "awards": [], "unallocated": found.summary().terms.pool}
    return ContestStandings(**dict(figures), closed=now.closed, notices=now.notices)


@router.get("/contests/{contest}/luck")
def get_contest_luck(
    visitor: Viewer,
    contest: Which,
    resamples: Annotated[int | None, Query(ge=20, le=_MOST_RESAMPLES)] = None,
    seed: Count = 0,
) -> ContestLuck:
    """How much of the outcome is luck. Viewers share one answer, and other draws are for the organiser."""
    found, usual = Contest(visitor.league, contest), (resamples, seed) == (None, 0)
    if not (usual or visitor.can_organise):
        raise HTTPException(403, "Other resamples or another seed need the organiser's role. Leave them out.")
    luck = found.recent_luck() if usual else found.luck(resamples, seed)
    tables = {"entrants": with_amounts_as_text(luck.table), "edge": with_amounts_as_text(luck.edge)}
    return ContestLuck.model_validate(vars(luck) | tables | {"meaning": luck.meaning})


@router.get("/payout", response_model_exclude_none=True)
def split_a_pool(visitor: Viewer, asked: Annotated[Splitting, Query()]) -> Split:
    """By the overall board, that of a title or a season, or a tournament's standings. Nothing is saved."""
    result = split(visitor.league, **asked.model_dump(exclude_none=True))
    amounts = [Paid.model_validate(row) for row in with_amounts_as_text(result.table)]
    return Split(amounts=amounts, unallocated=result.rest_as_text, remarks=list(result.remarks))
