"""Robert Chen's rule for the 0xMonaco contest: pay by the squared lead over the last who is in reach."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from podium.settings import About


class MonacoSettings(NamedTuple):
    window: Annotated[float, About("How far behind the best a rating may be and still count", 0)] = 191.0
    exponent: Annotated[float, About("The power of the lead that is paid for", 0, 100, whole=True)] = 2.0


def weights(ratings: list[Fraction], settings: MonacoSettings) -> list[Fraction]:
    edge = max(ratings) - Fraction(str(settings.window))
    low = min(rating for rating in ratings if rating >= edge)
    # Where all who qualify are equal, the published formula divides by zero; they share equally.
    exponent = 0 if low == max(ratings) else int(settings.exponent)
    return [(rating - low) ** exponent if rating >= edge else Fraction(0) for rating in ratings]
