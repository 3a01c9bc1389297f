"""Winner takes all."""

from collections.abc import Sequence
from typing import NamedTuple

from podium.prizes.rule import Rule, Weights


class WinnerSettings(NamedTuple):
    pass


def weigh(merits: Sequence[int], settings: WinnerSettings) -> Weights:
    winners = merits.count(merits[0])
    return Weights([1] * winners, winners)


RULE = Rule(
    name="winner",
    purpose="The winner takes all. Joint winners share equally.",
    settings=WinnerSettings(),
    weigh=weigh,
)
