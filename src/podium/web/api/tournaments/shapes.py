"""What the tournaments' routes share."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import Field

from podium.tournaments.rules import MAX_ROUNDS, MAX_SEATS, MAX_TABLE
from podium.web.api.shapes import Answer, Name, Setting

Which = Annotated[Name, Path(description="The tournament's name")]
Who = Annotated[Name, Field(description='A name, enough words of it, a PIN, or a number as "#12"')]
RoundNumber = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
TableNumber = Annotated[int, Field(ge=1, le=MAX_TABLE)]
Round = Annotated[RoundNumber | None, Query(description="Without it, the current round")]
Force = Annotated[bool, Query(description="Go ahead with what was refused with 409")]
Settings = dict[Name, Setting | Annotated[list[Setting], Field(max_length=MAX_SEATS)]]


class Done(Answer):
    summary: str
    warnings: list[str]
    """What the organiser should know"""
    round: int | None = None
    """The one that was paired, if any"""
    details: tuple[str, ...] = ()
    """A line for each thing that the summary only counts"""


def of_one(tag: str) -> APIRouter:
    """A router for the parts of one tournament."""
    return APIRouter(prefix="/tournaments/{tournament:path}", tags=[tag])
