"""What `auto` has learnt about a league, for people to read."""

from typing import Any

from podium.ratings.models.auto.traits import IN_SPREADS, SEAT_GROUPS, TRAITS
from podium.ratings.replay import Replay


def learnt(league: Any) -> dict[str, float]:
    """The traits, in points where they bear on a rating. Seats are measured from the mean of those in use."""
    found = {trait.name: trait.get(league) for trait in TRAITS if trait.index is None}
    found |= {name: found[name] * found["spread"] for name in IN_SPREADS}
    seats = {
        group: float(worth) for group, worth in zip(SEAT_GROUPS, league["seat"][0], strict=True) if worth
    }
    return found | {
        f"seat_{group}": worth - sum(seats.values()) / len(seats) for group, worth in seats.items()
    }


def remarks(done: Replay) -> list[str]:
    seats = [
        f"seat {name.removeprefix('seat_')} {worth:+z.0f}"
        for name, worth in learnt(done.run.league).items()
        if name.startswith("seat_")
    ]
    return [f"What a seat is worth, in rating points: {', '.join(seats)}."] if seats else []
