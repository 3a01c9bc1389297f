"""Create, list, configure and delete contests."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import Field, StrictInt

from podium.league.contests.contest import Contest, Summary
from podium.web.api.contests.shapes import POOL, Which
from podium.web.api.shapes import Count, Name, Sent, Setting
from podium.web.guards.access import Organiser, Viewer

router = APIRouter(prefix="/contests", tags=["Contests"])

# A JSON number with a fraction cannot say how many decimals are meant.
Pool = Annotated[StrictInt | Annotated[str, Field(strict=True, max_length=80)], Field(description=POOL)]


class ContestTerms(Sent):
    pool: Pool | None = None
    size: Count | None = None
    """Teams in each race that is handed out; at first 3"""
    model: Name | None = None
    """At first sme"""
    rule: Name | None = None
    """monaco, which it is at first, shares or winner"""
    settings: dict[Name, Setting] = Field(default_factory=dict)
    """Of the model and the rule, such as k, window, or shares as in 50/30/20"""
    hand_out_rest: bool | None = None
    all_matches: bool | None = None
    """Count the whole league, and not only the matches whose event is the contest's name"""
    game: Name | None = None
    """Count all matches of this game"""
    season: Name | None = None

    def options(self) -> dict[str, Any]:
        return self.settings | self.given("settings", "name")


class NewContest(ContestTerms):
    name: Name
    pool: Pool


@router.get("")
def list_contests(visitor: Viewer) -> list[Summary]:
    return Contest.overview(visitor.league)


@router.post("", status_code=201)
def create_a_contest(
    visitor: Organiser,
    sent: Annotated[NewContest, Body(examples=[{"name": "Grand Prix", "pool": "1000.00"}])],
) -> Summary:
    return Contest.create(visitor.league, sent.name, **sent.options()).summary()


@router.get("/{contest}")
def get_a_contest(visitor: Viewer, contest: Which) -> Summary:
    return Contest(visitor.league, contest).summary()


@router.patch("/{contest}")
def configure_a_contest(visitor: Organiser, contest: Which, sent: ContestTerms) -> Summary:
    """What is left out stays as it is. A new model or rule starts from its default settings."""
    found = Contest(visitor.league, contest)
    found.configure(**sent.options())
    return found.summary()


@router.delete("/{contest}", status_code=204)
def delete_a_contest(visitor: Organiser, contest: Which) -> None:
    """Only one that has neither races nor a statement."""
    Contest(visitor.league, contest).delete()
