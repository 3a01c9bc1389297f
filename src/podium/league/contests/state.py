"""A contest's terms and entrants: load them, and save a change."""

import functools
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict

from podium import advice
from podium.errors import quoted
from podium.history.names import name_key
from podium.league import values
from podium.league.errors import ConflictError, NotFoundError
from podium.league.transaction import Transaction
from podium.prizes.statement import Terms
from podium.store import contests as stored
from podium.store.contests import Heading
from podium.store.log import Values

KIND = "contest"  # of subject, in the log


class State(BaseModel):
    """Entrants are players, by id."""

    model_config = ConfigDict(frozen=True)

    terms: Terms
    size: int  # of the races that are handed out
    # Its races are the matches whose event is its name or, with `board`, those of a title and a season.
    board: tuple[str | None, str | None] | None = None
    entered: list[int] = []  # whoever has raced is an entrant as well
    withdrawn: list[int] = []
    # For each version after the first, the league's last match before it
    resubmitted: dict[int, list[int]] = {}
    closed: bool = False
    statements: int = 0
    published: bool = False

    def version(self, entrant: int) -> int:
        return len(self.resubmitted.get(entrant, ())) + 1


@dataclass(frozen=True)
class Loaded:
    heading: Heading
    state: State

    @property
    def id(self) -> int:
        return self.heading.id

    @property
    def name(self) -> str:
        return self.heading.name

    def check_open(self) -> None:
        if self.state.closed:
            raise ConflictError(f"The contest {quoted(self.name)} is closed.", "Reopen it first.")


@functools.lru_cache(maxsize=32)
def parse(text: str) -> State:
    return State.model_validate_json(text)


def load(tx: Transaction, name: str) -> Loaded:
    if heading := stored.heading(tx.connection, name_key(values.name(name, "contest's name"))):
        return Loaded(heading, parse(heading.state))
    names = [heading.name for heading in stored.headings(tx.connection)]
    cure = values.guess(str(name), names, advice.worded(terminal="`podium contest list` shows them."))
    raise NotFoundError(f"There is no contest {quoted(name)}.", cure)


def save(tx: Transaction, contest: Loaded, action: str, said: Values, **changes: Any) -> Loaded:
    """Log the action with what is `said` about it, in which a key may be a player's id but never a name."""
    state = contest.state.model_copy(update=changes)
    if state == contest.state:
        return contest
    heading = contest.heading._replace(state=state.model_dump_json())
    stored.write_heading(tx.connection, heading)
    tx.log(action, KIND, contest.id, after=said)
    return Loaded(heading, state)
