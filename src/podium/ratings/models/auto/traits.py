"""What `auto` learns about a league, and what it assumes until then."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from podium.ratings.run import logistic

# Seats 1 to 6 each have their own worth. Beyond them, as on a starting grid, neighbours share one.
SEAT_GROUPS = ("1", "2", "3", "4", "5", "6", "7-8", "9-12", "13+")
GROUP_OF_SEAT = np.array([-1, 0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 7, 8])


@dataclass(frozen=True)
class Trait:
    """A normal prior, on the given scale, around the usual value. The fit works in its deviations."""

    name: str
    usual: float
    deviation: float
    scale: Literal["linear", "log", "logit"]
    needs: str = ""  # what a history must have for the trait to matter; also the seat group, for a seat
    index: int | None = None  # into a field that holds several

    def get(self, league: Any) -> float:
        return float(league[self.name].flat[self.index or 0])

    def read(self, league: Any) -> float:
        return (self._scaled(self.get(league)) - self._scaled(self.usual)) / self.deviation

    def write(self, league: Any, deviations: float) -> None:
        x = self._scaled(self.usual) + self.deviation * deviations
        value = math.exp(x) if self.scale == "log" else logistic(x) if self.scale == "logit" else x
        league[self.name].flat[self.index or 0] = value

    def _scaled(self, value: float) -> float:
        if self.scale == "linear":
            return value
        return math.log(value if self.scale == "log" else value / (1 - value))


TRAITS = [
    # How much is skill: the deviation of newcomers' lasting skill, in points
    Trait("spread", 150, 0.8, "log"),
    # In spreads
    Trait("drift", 0.15, 0.8, "log"),
    Trait("form", 0.27, 0.9, "log"),
    Trait("newcomer", -0.4, 0.7, "linear"),
    Trait("learning", 0.28, 0.25, "linear"),
    Trait("rust", 0.06, 0.3, "linear", needs="dates"),
    Trait("form_days", 45, 1.2, "log"),
    Trait("company", 0.35, 0.3, "linear"),
    # What a result tells
    Trait("trust", 1.0, 0.3, "log"),
    Trait("overlap", 0.4, 0.4, "log", needs="tables"),
    Trait("sharpness", 1.0, 0.2, "log"),
    Trait("tie_weight", 0.5, 1.5, "logit", needs="ties"),
    Trait("margin_weight", 0.65, 1.0, "logit", needs="scores"),
    Trait("margin_slope", 1.1, 0.4, "log", needs="scores"),
    # In points
    Trait("team_size", 0, 200, "linear", needs="uneven teams"),
    *(Trait("seat", 0, 40, "linear", needs=group, index=at) for at, group in enumerate(SEAT_GROUPS)),
]
IN_SPREADS = ("drift", "form", "newcomer", "learning", "rust")
LEAGUE_FIELDS = (
    *((trait.name, "f8") for trait in TRAITS if trait.index is None),
    ("seat", "f8", len(SEAT_GROUPS)),
)
