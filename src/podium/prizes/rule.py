"""What a prize rule consists of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from podium import settings as named

RATING_DECIMALS = 3
POINT = 10**RATING_DECIMALS


class Weights(NamedTuple):
    """Each of the leaders is owed `weight / total` of the pool, and whoever follows them nothing."""

    leaders: list[int]
    total: int


@dataclass(frozen=True)
class Rule:
    """A rule sees *merits*: whole numbers, highest first. A rating's merit is its count of thousandths."""

    name: str
    purpose: str
    settings: Any
    weigh: Callable[[Sequence[int], Any], Weights]
    # For a rule that pays within a window: from the best merit, the lowest that is inside
    edge: Callable[[int, Any], int] | None = None

    @property
    def by_place(self) -> bool:
        """Whether the order alone matters, so that standings without ratings will do."""
        return self.edge is None

    @property
    def shown(self) -> dict[str, float | str]:
        """The settings as a user would give them."""
        return named.shown(self.settings)

    def with_settings(self, given: Mapping[str, object]) -> "Rule":
        return replace(self, settings=named.changed(self.settings, given, f"The rule {self.name}"))


def printed(rating: float) -> str:
    return f"{rating:z.{RATING_DECIMALS}f}"


def merit(rating: float) -> int:
    """Prizes follow from the ratings as they are printed, so that anyone can recompute them."""
    return int(printed(rating).replace(".", ""))
