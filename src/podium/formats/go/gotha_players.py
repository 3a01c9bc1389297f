"""The players of an OpenGotha file, and the keys that its games name them by."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Any
from xml.etree.ElementTree import Element

from podium.errors import InputError, quoted
from podium.formats.go.common import (
    NO_FIRST_NAME,
    lenient_grade,
    unless_placeholder,
)
from podium.history.names import name_key, unaccented
from podium.tournaments.event import Entrant
from podium.tournaments.grades import strength
from podium.tournaments.rules import MAX_ROUNDS
from podium.tournaments.steps.details import new_entrant, with_details

OWN = "podium"
BOARDS = "boards"  # in an entrant's `extra`: where they play in a team
GOTHA_ROUNDS = 20

_KEPT = (
    "ffgLicence",
    "ffgLicenceStatus",
    "agaId",
    "agaExpirationDate",
    "ratingOrigin",
    "grade",
    "rank",
    "rating",
)
_OLD_RATING_ZERO = 2050  # before data version 201


def player_key(surname: str, first_name: str) -> str:
    return (surname + first_name).replace(" ", "").upper()


def own_values(element: Element) -> dict[str, Any]:
    """What Podium wrote on an element for want of an attribute of OpenGotha's."""
    try:
        own = json.loads(element.get(OWN, "{}"))
    except (ValueError, RecursionError):
        own = None
    if not isinstance(own, dict) or not isinstance(own.get("settings", {}), dict):
        raise InputError(f"The attribute {OWN} is damaged.", "Delete it.")
    return own


def read_player(element: Element, number: int) -> Entrant:
    get = element.get
    attendance = get("participating", "")[:MAX_ROUNDS]
    entrant = new_entrant(
        surname=get("name", ""),
        first_name="" if get("firstName") == NO_FIRST_NAME else get("firstName"),
        # The start score rests on the rank. The grade beside it is only what a rating list said.
        grade=lenient_grade(get("rank", "30K")) or lenient_grade(get("grade", "")) or get("rank"),
        rating=None if get("ratingOrigin") == "INI" else get("rating"),  # INI: made up from the rank
        club=unless_placeholder(get("club", "")),
        country=unless_placeholder(get("country", "")),
        pin=unless_placeholder(get("egfPin", "")),
        correction=get("smmsCorrection"),
        checked_in=get("registeringStatus") != "PRE",
    )
    withdrawn = len(attendance) >= GOTHA_ROUNDS and attendance.endswith("0")
    attended = attendance.rstrip("0") if withdrawn else attendance
    own = own_values(element)
    entrant = replace(
        entrant,
        name=new_entrant(str(own.pop("name"))).name if "name" in own else entrant.name,
        number=number,
        absent=frozenset(at for at, digit in enumerate(attended, 1) if digit == "0"),
        withdrawn_from=len(attended) + 1 if withdrawn else 0,
        extra={name: value for name in _KEPT if (value := get(name))},
    )
    return with_details(entrant, own)


def on_egf_scale(entrants: list[Entrant]) -> list[Entrant]:
    """Files without a data version come with both scales, and the grades tell which."""
    rated = [(entrant.rating, entrant.grade) for entrant in entrants if entrant.rating is not None]
    if (
        not rated
        or median(strength(grade or "30k")[1] - rating for rating, grade in rated) < _OLD_RATING_ZERO / 2
    ):
        return entrants
    return [e if e.rating is None else replace(e, rating=e.rating + _OLD_RATING_ZERO) for e in entrants]


class Keys:
    """Players by the key that games name them with. Older files and pairgoth spell keys more loosely."""

    def __init__(self, players: Sequence[Element]) -> None:
        self._numbers = defaultdict(list)
        for number, player in enumerate(players, 1):
            key = player_key(player.get("name", ""), player.get("firstName", ""))
            for form in self._forms(key):
                self._numbers[form].append(number)

    @staticmethod
    def _forms(key: str) -> list[tuple[int, str]]:
        plain = re.sub(r"[\W_]", "", unaccented(name_key(key)))
        return list(enumerate([player_key(key, ""), plain]))

    def get(self, key: str) -> int | None:
        found = next((self._numbers[form] for form in self._forms(key) if form in self._numbers), [])
        if len(found) > 1:
            raise InputError(
                f"Several players go by the key {quoted(key)}.", "Change one's name in the file."
            )
        return found[0] if found else None


def with_boards(root: Element, entrants: list[Entrant], keys: Keys) -> list[Entrant]:
    """Teams name their players, so each board moves to its player, and follows a change of name."""
    boards = defaultdict(list)
    for at, team in enumerate(root.iter("Team")):
        for board in team.iter("Board"):
            boards[keys.get(board.attrib.pop("player", ""))].append([at, board.attrib])
        team[:] = []
    return [
        replace(e, extra={**e.extra, BOARDS: json.dumps(boards[e.number])}) if e.number in boards else e
        for e in entrants
    ]
