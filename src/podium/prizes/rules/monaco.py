"""Robert Chen's rule for the 0xMonaco contest: pay by the squared lead over the last who is in reach."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile
from typing import Annotated, NamedTuple

from podium.prizes.rule import POINT, Rule, Weights
from podium.settings import About


class MonacoSettings(NamedTuple):
    window: Annotated[float, About("How far behind the best a rating may be and still count", 0)] = 191.0
    exponent: Annotated[float, About("The power of the lead that is paid for", 0, 100, whole=True)] = 2.0


def edge(best: int, settings: MonacoSettings) -> int:
    return best - int(Decimal(str(settings.window)) * POINT)


def weigh(merits: Sequence[int], settings: MonacoSettings) -> Weights:
    lowest = edge(merits[0], settings)
    kept = list(takewhile(lambda merit: merit >= lowest, merits))
    # Where all who qualify are equal, the published formula divides by zero; they share equally.
    exponent = 0 if kept[0] == kept[-1] else int(settings.exponent)
    weights = [(merit - kept[-1]) ** exponent for merit in kept]
    return Weights(weights, sum(weights))


RULE = Rule(
    name="monaco",
    purpose="Everyone within a window of the best, by the squared lead over the last of them.",
    settings=MonacoSettings(),
    weigh=weigh,
    edge=edge,
)
