"""Named, validated settings for models and rules.

Settings are a NamedTuple, which compiled code can read, whose fields are `Annotated[float, About(...)]`.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from podium.errors import SettingError, choose_from, quoted

_S = TypeVar("_S", bound=Any)


@dataclass(frozen=True)
class About:
    """What a setting means and may be. One with `choices` is held as the index of the choice."""

    help: str
    low: float = -1e9
    high: float = 1e9
    whole: bool = False
    choices: tuple[str, ...] = ()
    unbounded: str = ""  # a word that users may give for infinity
    tunable: bool = False  # positive, and worth fitting to a league's results

    def parse(self, name: str, given: object) -> float:
        word = str(given).strip().lower()
        if self.choices:
            if word not in self.choices:
                raise SettingError(
                    f"{quoted(given)} is no value for {name}.", choose_from(word, self.choices)
                )
            return self.choices.index(word)
        if self.unbounded and word in (self.unbounded, "none", "inf"):
            return math.inf
        try:
            value = float(word)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high or (self.whole and value % 1):
            raise SettingError(f"{quoted(given)} is no value for {name}.", f"Give {self.allowed}.")
        return value

    def show(self, value: float) -> float | str:
        if self.choices:
            return self.choices[int(value)]
        if math.isinf(value):
            return self.unbounded
        return int(value) if value % 1 == 0 else value

    @property
    def allowed(self) -> str:
        if self.choices:
            return " or ".join(self.choices)
        kind = "whole number" if self.whole else "number"
        span = f"a {kind} from {self.show(self.low):,} to {self.show(self.high):,}"
        return f"{span}, or {self.unbounded}" if self.unbounded else span


def describe(settings: Any) -> dict[str, About]:
    return {name: get_args(hint)[1] for name, hint in type(settings).__annotations__.items()}


def shown(settings: Any) -> dict[str, float | str]:
    """The settings as a user would give them."""
    return {name: about.show(getattr(settings, name)) for name, about in describe(settings).items()}


def changed(settings: _S, given: Mapping[str, object], owner: str) -> _S:
    """A copy with the user's values, which may be text, checked and put in."""
    known = describe(settings)
    values = {}
    for typed, value in given.items():
        name = typed.strip().lower().replace("-", "_")
        if name not in known:
            cure = choose_from(name, known) if known else "It needs none."
            raise SettingError(f"{owner} has no setting {quoted(typed)}.", cure)
        values[name] = known[name].parse(name, value)
    result: _S = settings._replace(**values)
    return result
