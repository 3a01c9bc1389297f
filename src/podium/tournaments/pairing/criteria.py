"""What makes one pairing better than another, in falling priority.

A criterion prices a game between positions `a` and `b` of the field. Both may be arrays, so the same
function fills the cost matrix and explains a single game. It also prices each player's bye.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from podium.tournaments.pairing.field import Field

_FAMILY, _CLUB, _COUNTRY = 4, 2, 1
# Past these, worse is no longer told from bad. That keeps the priorities apart in 58 bits.
_MOST_DRAWS, _MOST_PLACES, _MOST_COLOURS = 3, 31, 2


class Criterion(NamedTuple):
    name: str
    counts: str  # what its total is, in words
    game: Callable[[Field, Any, Any], Any]
    bye: Callable[[Field], Any] = lambda field: 0


def repeats(field: Field, a: Any, b: Any) -> Any:
    return field.repeats[a, b]


def mixed_categories(field: Field, a: Any, b: Any) -> Any:
    return abs(field.category[a] - field.category[b]) if field.rules.categories else 0


def gap(field: Field, a: Any, b: Any) -> Any:
    """Squared, so that two small gaps beat one large one."""
    cost = field.units[a] - field.units[b]
    cost *= cost
    if field.rules.club_gap or field.rules.country_gap:
        family, club, country = bonds(field, a, b)
        for shared, accepted in ((family | club, field.rules.club_gap), (country, field.rules.country_gap)):
            cost += shared * round((accepted * field.stone) ** 2)
    return cost


def bye_gap(field: Field) -> Any:
    """The bye is an opponent one stone below the last player."""
    return (field.units - field.units.min() + field.stone) ** 2


def bonds(field: Field, a: Any, b: Any) -> tuple[Any, Any, Any]:
    """Whether two share a family, else a club, else a country. Leaders must meet whatever their club."""
    family = field.family[a] == field.family[b]
    counted = ~(family | (field.leads[a] & field.leads[b]))
    club = counted & (field.club[a] == field.club[b])
    return family, club, counted & ~club & (field.country[a] == field.country[b])


def apart(field: Field, a: Any, b: Any) -> Any:
    family, club, country = bonds(field, a, b)
    return family * np.int8(_FAMILY) + club * np.int8(_CLUB) + country * np.int8(_COUNTRY)


def draws(field: Field, a: Any, b: Any) -> Any:
    """Dearer with each earlier draw the same way, and cheapest where it pays one back."""
    if field.by_rating:
        return 0
    up, down = (
        (2 * np.minimum(same, _MOST_DRAWS) + (same >= other)).astype(np.int8)
        for same, other in ((field.ups, field.downs), (field.downs, field.ups))
    )
    units = field.units.astype(np.int16)
    return (units[a] < units[b]) * (up[a] + down[b]) + (units[a] > units[b]) * (down[a] + up[b])


def seeding_in_force(field: Field) -> str:
    return field.rules.seeding if field.round <= field.rules.seeding_rounds else field.rules.late_seeding


def seeding(field: Field, a: Any, b: Any) -> Any:
    """How many places a game is from the ideal one. Between groups that is the last against the first."""
    place, size, group = field.inner_place, field.inner_size, field.group
    match seeding_in_force(field):
        case "fold":
            within = abs(place[a] + place[b] - (size[a] - 1))
        case "slip":
            within = abs(abs(place[a] - place[b]) - size[a] // 2)
        case _:
            within = (place[a] < size[a] // 2) == (place[b] < size[b] // 2)
    above, below = field.place, field.size - 1 - field.place
    between = np.where(group[a] < group[b], below[a] + above[b], above[a] + below[b])
    return np.minimum(np.where(group[a] == group[b], within, between), _MOST_PLACES)


def bye_seeding(field: Field) -> Any:
    """Doubled, so that a neater seeding of the others is no reason to pass over the last player."""
    return 2 * np.minimum(field.size - 1 - field.place, _MOST_PLACES)


def colours(field: Field, a: Any, b: Any) -> Any:
    """Two who are due the same colour cannot both have it."""
    due = np.clip(field.balance, -_MOST_COLOURS, _MOST_COLOURS).astype(np.int8)
    clash = (due[a] * due[b] > 0) * np.minimum(abs(due[a]), abs(due[b]))
    return clash * (field.handicap(a, b) == 0) if field.rules.max_handicap and due.any() else clash


CRITERIA = (
    Criterion("repeats", "rematches, forbidden pairs and second byes", repeats, lambda field: field.byes),
    Criterion("categories", "games across categories", mixed_categories),
    Criterion("gap", "the sum of squared gaps", gap, bye_gap),
    Criterion("apart", "games within a family, club or country", apart),
    Criterion("draws", "repeated draws up and down", draws),
    Criterion("seeding", "the distance from the seeding", seeding, bye_seeding),
    Criterion("colours", "clashes of colour", colours),
)
