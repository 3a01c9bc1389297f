"""Where each player starts: between the floor and the bar."""

import math

import numpy as np

from podium.compiled import Floats
from podium.tournaments.event import Event
from podium.tournaments.grades import grade_of_step, strength


def start_scores(event: Event) -> Floats:
    rules = event.rules
    if rules.system == "macmakko":
        return np.zeros(len(event.entrants))
    steps = _clipped([entrant.grade_step for entrant in event.entrants], event, by_rating=False)
    steps += [entrant.correction - rules.zero_step for entrant in event.entrants]
    return steps


def start_ratings(event: Event) -> Floats:
    return _clipped([entrant.strength for entrant in event.entrants], event, by_rating=True)


def bar_in_force(event: Event) -> str:
    """The bar as set, or where `auto` puts it with the present field."""
    if event.rules.bar != "auto":
        return event.rules.bar
    by_rating = event.rules.system == "macmakko"
    levels = sorted(
        (math.floor(e.strength) if by_rating else e.grade_step for e in event.present), reverse=True
    )
    if not levels:
        return "none"
    fewest, most = bar_group(event.rules.rounds)

    def fit(count: int) -> tuple[int, int]:
        """Within the guide, and there above the widest gap, which is where the contenders end."""
        gap_below = levels[count - 1] - levels[count] if count < len(levels) else 0
        return max(fewest - count, count - most, 0), -gap_below

    counts = [n for n in range(1, len(levels) + 1) if n == len(levels) or levels[n] < levels[n - 1]]
    level = levels[min(counts, key=fit) - 1]
    bar = f"{level:04d}".removeprefix("0") if by_rating else grade_of_step(level)
    floor = event.rules.floor
    return floor if floor != "none" and strength(bar)[1] < strength(floor)[1] else bar


def bar_group(rounds: int) -> tuple[int, int]:
    """How many should start at the bar, by the British Go Association's guide, which ends at 9 rounds."""
    most = {3: 8, 4: 10, 5: 12, 6: 15, 7: 18, 8: 22, 9: 26}
    return rounds + 1, most.get(rounds, 2**rounds if rounds < 3 else 4 * rounds - 10)


def _clipped(levels: list[int] | list[float], event: Event, by_rating: bool) -> Floats:
    floor, bar = (
        unbounded if level == "none" else strength(level)[by_rating]
        for level, unbounded in ((event.rules.floor, -np.inf), (bar_in_force(event), np.inf))
    )
    return np.array(levels, float).clip(floor, bar)
