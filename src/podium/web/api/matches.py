"""Record, list and correct matches."""

import asyncio
import datetime as dt
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import AfterValidator, Field

from podium.history.limits import MAX_PLAYERS_A_MATCH
from podium.league.league import League
from podium.league.matches import posting, takebacks
from podium.league.values import MAX_NOTE_LENGTH
from podium.web.api.lists import Before, Limit, link_to_next
from podium.web.api.shapes import (
    Answer,
    Changed,
    Count,
    Game,
    LocalTime,
    Name,
    Number,
    Preview,
    Season,
    Sent,
    Text,
    previewing,
)
from podium.web.guards.access import Organiser, Recorder, Viewer
from podium.web.site import site_of

router = APIRouter(tags=["Matches"])


def _not_blank(id: str) -> str:
    if id.isspace():
        raise ValueError("It is blank, and would not make a retry safe")
    return id


Id = Annotated[Name, AfterValidator(_not_blank)]
MatchNumber = Annotated[Count, Path(description="The match's number in the league, not your `id` for it")]


class SentResult(Sent):
    """A player's `place`, `score` or whether they are the `winner`."""

    player: Name | None = None
    """An unknown name makes a new player"""
    place: Number | None = None
    """1 is best, and ties share a place"""
    score: Number | None = None
    winner: bool | None = None
    team: Text | None = None
    """Team mates share a label"""
    seat: Count | None = None
    handicap: Number | None = None
    """Stones received, in Go"""
    grade: Text | None = None
    player_id: Text | None = None
    """Outranks the name, and keeps namesakes apart"""


SentResults = Annotated[list[SentResult], Field(min_length=1, max_length=MAX_PLAYERS_A_MATCH, fail_fast=True)]


class Details(Sent):
    date: Text | None = None
    """ISO 8601; without a time zone, it is in the league's. A new match without one is played now."""
    game: Text | None = None
    """The game that was played, such as Catan"""
    event: Text | None = None
    round: Count | Text | None = None
    event_class: Literal["A", "B", "C", "D"] | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE_LENGTH)] | None = None
    rated: bool = True
    lowest_wins: bool = False
    """Left out, it follows the game's rules"""


class NewMatch(Details):
    id: Id | None = None
    """Your own id for it, which makes a retry safe"""
    results: SentResults


class Correction(Details):
    results: SentResults | None = None
    """Scores for just some of the players change those scores"""
    only: bool = False
    """Those whom `results` does not name did not play"""


class Result(Answer):
    player: str
    team: str | None
    place: int
    score: float | None


class Change(Result):
    before: float
    after: float
    change: float


class Stored(Answer):
    match: int
    """Its number in the league"""
    date: LocalTime | None
    repeated: bool
    """Its id was known with the same result, so nothing was added"""
    new_players: list[str]
    near_misses: dict[str, list[str]]
    """For a new player, the members with much the same name"""


class Recorded(Stored):
    changes: list[Change] | None = None
    """On the overall board, best first, if they were asked for"""


class Line(Result):
    seat: int | None
    handicap: float | None
    grade: str | None


class Match(Answer):
    match: int
    id: str | None
    date: LocalTime | None
    game: str | None
    event: str | None
    round: str | None
    event_class: str | None
    summary: str
    note: str | None
    rated: bool
    lowest_wins: bool
    void: bool
    results: list[Line]


class Reason(Change):
    win_chance: float | None
    expected: float | None
    """How many of the other sides they were expected to beat"""
    beaten: float
    why: str


_EXAMPLE = {"id": "r-41", "results": [{"player": "Ann", "place": 1}, {"player": "Bo", "place": 2}]}


@router.post("/matches", status_code=201, responses={200: {"model": Recorded, "description": "A repeat"}})
async def record_a_match(
    visitor: Recorder,
    request: Request,
    response: Response,
    sent: Annotated[NewMatch, Body(examples=[_EXAMPLE])],
    changes: Annotated[bool, Query(description="Also give the rating changes, which takes longer")] = False,
) -> Recorded:
    """The answer comes once it is on the disk. The same `id` and result again gets 200 and counts once;
    the same `id` with another result gets 409."""
    if changes:
        done = await run_in_threadpool(_with_changes, visitor.league, **sent.given())
    else:
        posted = site_of(request).postbox.post(visitor.label, sent.given())
        done = Recorded.model_validate(vars(await asyncio.wrap_future(posted)))
    if done.repeated:
        response.status_code = 200
    return done


def _with_changes(league: League, results: Any, **details: Any) -> Recorded:
    return Recorded.model_validate(league.record(results, **details))


@router.post("/matches/batch")
def record_many_matches(
    visitor: Recorder,
    sent: Annotated[list[NewMatch], Body(max_length=posting.MAX_BATCH, examples=[[_EXAMPLE]])],
) -> list[Stored]:
    """In the order given, all or nothing. With ids, the whole batch is safe to send again."""
    done = posting.record_all(visitor.league, [match.given() for match in sent])
    return [Stored.model_validate(one) for one in done]


@router.get("/matches")
def list_matches(
    visitor: Viewer,
    request: Request,
    response: Response,
    id: Annotated[Name | None, Query(description="Only the match with this id of yours")] = None,
    player: Name | None = None,
    game: Game = None,
    season: Season = None,
    since: Annotated[dt.date | None, Query(description="The first day")] = None,
    until: Annotated[dt.date | None, Query(description="The last day")] = None,
    voided: Annotated[bool, Query(description="Include those that do not count")] = False,
    before: Before = None,
    limit: Limit = 100,
) -> list[Match]:
    """Newest first, a page at a time."""
    if id is not None:
        return [Match(**match) for match in posting.with_id(visitor.league, id)]
    found = visitor.league.matches(
        player=player,
        game=game,
        season=season,
        since=since,
        until=until,
        voided=voided,
        before=before,
        limit=limit + 1,
    ).to_dicts()
    if len(found) > limit:
        link_to_next(request, response, before=found[limit - 1]["match"])
    return [Match(**match) for match in found[:limit]]


@router.get("/matches/{match}")
def get_a_match(visitor: Viewer, match: MatchNumber) -> Match:
    return Match(**visitor.league.match(match))


@router.get("/matches/{match}/explanation")
def explain_a_match(
    visitor: Viewer, match: MatchNumber, game: Game = None, season: Season = None
) -> list[Reason]:
    """What a board expected of each player, and what happened."""
    return [Reason(**row) for row in visitor.league.explain(match, game=game, season=season).table.to_dicts()]


@router.patch("/matches/{match}")
def correct_a_match(
    visitor: Organiser, match: MatchNumber, sent: Correction, preview: Preview = False
) -> Changed:
    """Fields that are left out stay as they are, and null clears one."""
    league, details = previewing(visitor, preview), sent.given()
    return Changed.of(league.correct(match, details.pop("results", None), **details))


@router.delete("/matches/{match}")
def void_a_match(visitor: Organiser, match: MatchNumber, preview: Preview = False) -> Changed:
    """It no longer counts, but stays in the league and keeps its id."""
    return Changed.of(previewing(visitor, preview).void(match))


@router.post("/matches/{match}/take-back")
def take_back_your_match(visitor: Recorder, match: MatchNumber) -> Changed:
    """Voids a match that you recorded lately, and that nobody has touched since."""
    with visitor.league.transaction() as tx:
        return Changed.of(takebacks.take_back(tx, match))


@router.post("/matches/{match}/restore")
def restore_a_match(visitor: Organiser, match: MatchNumber, preview: Preview = False) -> Changed:
    return Changed.of(previewing(visitor, preview).restore_match(match))
