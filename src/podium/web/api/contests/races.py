"""A contest's entrants, and the races that workers ask for and report."""

import asyncio
from typing import Annotated, Any

from fastapi import Body, Query, Request, Response
from pydantic import Field

from podium.history.limits import MAX_PLAYERS_A_MATCH
from podium.league.contests.contest import Contest
from podium.league.contests.entries import MAX_ENTRANTS
from podium.league.contests.recording import record_posted
from podium.league.contests.scheduling import Race, hand_out_posted
from podium.league.matches.posting import MAX_BATCH
from podium.web.api.contests.shapes import Which, of_one
from podium.web.api.lists import Limit, Paged
from podium.web.api.matches import Id, SentResult, Stored
from podium.web.api.shapes import Answer, Count, Name, Sent
from podium.web.guards.access import Organiser, Recorder, Viewer
from podium.web.site import site_of

router = of_one("Contest races")


class Team(Answer):
    player: str
    version: int
    """The newest"""
    races: int
    """Of that version"""
    deviation: float
    """How uncertain its strength is, in an order-free fit"""
    all_races: int
    withdrawn: bool


class Teams(Sent):
    players: Annotated[list[Name], Field(min_length=1, max_length=MAX_ENTRANTS)]


class Entered(Answer):
    new_players: list[str]
    near_misses: dict[str, list[str]]


class OneTeam(Sent):
    player: Name


class Submission(OneTeam):
    version: Count
    """Its number, which makes a retry safe: 2 for the first that replaces the one that was entered"""


class Version(Answer):
    version: int


class RaceSeat(Answer):
    seat: int
    player: str
    version: int


class RaceToRun(Answer):
    race: int
    """Send it back with the result"""
    seats: list[RaceSeat]


class TeamResult(SentResult):
    version: Count | None = None
    """The one that ran. It is only needed in a race of your own choosing, if it is not the newest."""


class RaceResult(Sent):
    race: Count | None = None
    """The number of a race that was handed out. It settles seats and versions, and makes a retry safe."""
    results: Annotated[list[TeamResult], Field(max_length=MAX_PLAYERS_A_MATCH, fail_fast=True)]
    failed: Annotated[list[Name], Field(max_length=MAX_PLAYERS_A_MATCH, fail_fast=True)] = Field([])
    """The teams whose bots crashed. They share the last place, and need no result."""
    lowest_wins: bool = False
    id: Id | None = None
    """For a race of your own choosing: your id for it, which makes a retry safe"""

    def keywords(self) -> dict[str, Any]:
        """As `Contest.record_all` takes a race."""
        given = self.given()
        named = [(row.get("player"), row.pop("version", None)) for row in given["results"]]
        return given | {"versions": {player: version for player, version in named if version is not None}}


_EXAMPLE = {
    "race": 1,
    "results": [{"player": name, "place": at} for at, name in enumerate(("Ann", "Bo", "Cy"), 1)],
}


@router.get("/entrants", response_model=list[Team])
def list_teams(visitor: Viewer, contest: Which, window: Paged) -> Response:
    return window.of(Contest(visitor.league, contest).entrants())


@router.post("/entrants")
def enter_teams(visitor: Organiser, contest: Which, sent: Teams) -> Entered:
    """This also brings back those who withdrew. Entering a team again changes nothing."""
    return Entered.model_validate(Contest(visitor.league, contest).enter(sent.players))


@router.post("/versions")
def resubmit_a_bot(visitor: Recorder, contest: Which, sent: Submission) -> Version:
    """The new version's rating starts afresh. Races that were handed out stay with the old one."""
    return Version(version=Contest(visitor.league, contest).resubmit(sent.player, sent.version))


@router.post("/withdrawals", status_code=204)
def withdraw_a_team(visitor: Organiser, contest: Which, sent: OneTeam) -> None:
    """It gets no more races, and no prize. Its races still count for the others."""
    Contest(visitor.league, contest).withdraw(sent.player)


@router.post("/races")
async def hand_out_races(
    visitor: Recorder, request: Request, contest: Which, count: Annotated[Count, Query(ge=1)] = 1
) -> list[RaceToRun]:
    """The next races to run. Any number of workers can ask at once, and each gets races of its own."""
    posted = site_of(request).postbox.send(visitor.label, (contest, count), hand_out_posted)
    return _to_run(await asyncio.wrap_future(posted))


@router.get("/races")
def list_awaited_races(visitor: Viewer, contest: Which, limit: Limit = 1000) -> list[RaceToRun]:
    """The latest of those that were handed out in the last hour, and have no result yet."""
    return _to_run(Contest(visitor.league, contest).awaited_races(limit))


def _to_run(races: list[Race]) -> list[RaceToRun]:
    return [RaceToRun.model_validate(race) for race in races]


@router.post("/results", status_code=201, responses={200: {"model": Stored, "description": "A repeat"}})
async def record_a_race(
    visitor: Recorder,
    request: Request,
    contest: Which,
    sent: Annotated[RaceResult, Body(examples=[_EXAMPLE])],
    response: Response,
) -> Stored:
    """The same result again gets 200 and counts once. Another result for the race gets 409."""
    posted = site_of(request).postbox.send(visitor.label, (contest, sent.keywords()), record_posted)
    done = await asyncio.wrap_future(posted)
    response.status_code = 200 if done.repeated else 201
    return Stored.model_validate(done)


@router.post("/results/batch")
def record_many_races(
    visitor: Recorder,
    contest: Which,
    sent: Annotated[list[RaceResult], Body(max_length=MAX_BATCH, examples=[[_EXAMPLE]])],
) -> list[Stored]:
    """In the order given, all or nothing."""
    done = Contest(visitor.league, contest).record_all(race.keywords() for race in sent)
    return [Stored.model_validate(one) for one in done]
