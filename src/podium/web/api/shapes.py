"""The parts that many routes' parameters, bodies and answers share."""

from datetime import datetime
from typing import Annotated, Any, Self

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from podium.history.limits import MAX_NAME_LENGTH
from podium.league.edits import Outcome
from podium.league.league import League
from podium.web.guards.access import Visitor

Text = Annotated[str, Field(max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")]
Name = Annotated[Text, Field(min_length=1)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
Setting = bool | int | Number | Text
# Not JSON Schema's date-time, which must have a time zone
LocalTime = Annotated[
    datetime, WithJsonSchema({"type": "string", "description": "ISO 8601, in the league's time zone"})
]

Game = Annotated[Name | None, Query(description="Only the matches of this game")]
Season = Annotated[Name | None, Query(description="Only the matches of this season")]
Preview = Annotated[bool, Query(description="Say what would change, and save nothing")]


def previewing(visitor: Visitor, preview: bool) -> League:
    return visitor.league.preview if preview else visitor.league


class Sent(BaseModel):
    """A body. An unknown field is refused, as it is most likely a slip that would lose something."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True)

    def given(self, *without: str) -> dict[str, Any]:
        """The fields that the sender named."""
        return self.model_dump(exclude_unset=True, exclude=set(without))


class Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class OpenRow(Answer):
    """A row whose further columns depend on the model or the system."""

    model_config = ConfigDict(extra="allow")


class Problem(Answer):
    detail: str
    """The cause and the cure"""


class Move(Answer):
    player: str
    rank_before: int | None
    rank_after: int | None
    rating_before: float | None
    rating_after: float | None
    change: float | None


class Changed(Answer):
    entry: int | None
    """Its number in the log, by which it can be undone; null if there was nothing to change"""
    summary: str
    moves: list[Move]
    """Everyone whose rank it moves, then those whose rating alone"""
    new_players: list[str]
    near_misses: dict[str, list[str]]
    """For a new player, the members with much the same name"""

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        moves = [] if outcome.moves is None else outcome.moves.to_dicts()
        return cls.model_validate(vars(outcome) | {"moves": moves})
