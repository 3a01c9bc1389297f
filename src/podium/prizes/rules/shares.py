"""Fixed shares by place. Those who tie pool the shares of the places that they take up."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import Annotated, Any, NamedTuple

from podium.errors import SettingError, quoted
from podium.prizes.rule import Rule, Weights
from podium.settings import About

_SHARE = re.compile(r"[0-9]{1,18}(\.[0-9]{1,9})?")


class AboutShares(About):
    def parse(self, name: str, given: object) -> Any:
        text = "/".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip()
        # Beside another separator a comma is a decimal mark or groups thousands, and is not guessed at.
        separator = next((mark for mark in "/;:," if mark in text), None)
        parts = [part.strip() for part in text.replace("%", "").split(separator)]
        shares = tuple(Decimal(part) for part in parts if _SHARE.fullmatch(part))
        if len(shares) < len(parts) or not any(shares):
            cause = "are no shares"
        elif list(shares) != sorted(shares, reverse=True):
            cause = "would pay a lower place more"
        elif "%" in text and sum(shares) != 100:
            cause = "do not add up to 100%"
        else:
            return shares
        raise SettingError(f"The {name} {quoted(text)} {cause}.", f"Give {self.allowed}.")

    def show(self, value: Any) -> str:
        return "/".join(f"{share:f}" for share in value)

    @property
    def allowed(self) -> str:
        return "the parts of the pool from first place down, such as 50/30/20 or 3/2/1"


class SharesSettings(NamedTuple):
    shares: Annotated[tuple[Decimal, ...], AboutShares("Each place's part of the pool")] = tuple(
        map(Decimal, (50, 30, 20))
    )


def weigh(merits: Sequence[int], settings: SharesSettings) -> Weights:
    """The share of a place that nobody takes stays unallocated."""
    shares = [Fraction(share) for share in settings.shares if share]
    owed: list[Fraction] = []
    for _, equals in groupby(merits):
        if len(owed) >= len(shares):
            break
        tied = len(list(equals))
        owed += [sum(shares[len(owed) : len(owed) + tied], Fraction()) / tied] * tied
    total = sum(shares, Fraction())
    scale = math.lcm(total.denominator, *(share.denominator for share in owed))
    return Weights([int(share * scale) for share in owed], int(total * scale))


RULE = Rule(
    name="shares",
    purpose="A fixed share for each place. Those who tie pool their places' shares.",
    settings=SharesSettings(),
    weigh=weigh,
)
