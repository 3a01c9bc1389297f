"""What is known about an entrant, checked and tidied as people type it."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from podium.errors import choose_from, quoted
from podium.history.limits import MAX_NAME_LENGTH, MAX_RATING
from podium.history.names import tidy_name
from podium.tournaments.errors import TournamentError
from podium.tournaments.event import Entrant
from podium.tournaments.grades import tidy_grade
from podium.tournaments.rules import MAX_ROUNDS, MAX_TABLE
from podium.tournaments.setting_kinds import Flag


def new_entrant(name: str = "", /, **details: object) -> Entrant:
    """ "Alder, Ann" gives the surname and the first name as well, and those two can stand for the name."""
    entrant = with_details(Entrant(tidy_name(name)), details)
    surname, comma, first_name = entrant.name.partition(",")
    if comma and not entrant.surname and surname.strip() and first_name.strip():
        entrant = replace(entrant, name="", surname=surname.strip(), first_name=first_name.strip())
    name = entrant.name or f"{entrant.surname} {entrant.first_name}".strip()
    if not name and not entrant.pin:
        raise TournamentError("The player's name is blank.", "Fill it in.")
    if len(name) > MAX_NAME_LENGTH:
        raise TournamentError(f"The name {quoted(name)} is over {MAX_NAME_LENGTH} characters.", "Shorten it.")
    return replace(entrant, name=name)


def with_details(entrant: Entrant, details: Mapping[str, object]) -> Entrant:
    """Values may be text. Empty text clears a detail, and None leaves it alone."""
    values: dict[str, Any] = {}
    for typed, given in details.items():
        name = typed.strip().lower().replace("-", "_")
        if name not in DETAILS:
            raise TournamentError(f"A player has no detail {quoted(typed)}.", choose_from(name, DETAILS))
        if given is None:
            continue
        read, cure = DETAILS[name]
        listed = isinstance(given, list | tuple | set | frozenset | range)
        try:
            values[name] = read(tidy_name(",".join(map(str, given)) if listed else str(given)))  # type: ignore[call-overload]
        except ValueError:
            raise TournamentError(f"Cannot read {quoted(given)} as the {name}.", cure) from None
    return replace(entrant, **values)


def round_numbers(text: str) -> frozenset[int]:
    """ "1,3-5" as the numbers 1, 3, 4 and 5."""
    numbers: set[int] = set()
    for part in filter(None, re.split(r"[,;/&+\s]+", re.sub(r"\s*[-–]\s*", "-", text))):
        first, _, last = (
            _whole(1, MAX_ROUNDS)(end.lstrip("rR")) if end != "-" else 0 for end in part.partition("-")
        )
        if not first or 0 < last < first:
            raise ValueError(text)
        numbers.update(range(first, (last or first) + 1))
    return frozenset(numbers)


def _text(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH:
        raise ValueError(text)
    return text


def _country(text: str) -> str:
    return text.upper() if len(text) == 2 else _text(text)


def _pin(text: str) -> str:
    """Spreadsheets take a PIN for a number, and dress it as one."""
    number = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[ ,.'’][0-9]{3})+)(?:[.,]00?)?", text)
    return re.sub("[^0-9]", "", number[1]) if number else _text(text)


def _grade(text: str) -> str:
    if (grade := text and tidy_grade(text)) is None:
        raise ValueError(text)
    return grade


def _rating(text: str) -> float | None:
    if text.lower() in ("", "nan"):  # a DataFrame's blank
        return None
    if not math.isfinite(rating := float(text)) or abs(rating) > MAX_RATING:
        raise ValueError(text)
    return rating


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text and (not low <= float(text) <= high or float(text) % 1):
            raise ValueError(text)
        return int(float(text or 0))

    return read


def _flag(text: str) -> bool:
    if (value := Flag("").read(text or "no")) is None:
        raise ValueError(text)
    return value


_TEXT = _text, f"Keep it to {MAX_NAME_LENGTH} characters."
DETAILS: dict[str, tuple[Callable[[str], object], str]] = {
    "surname": _TEXT,
    "first_name": _TEXT,
    "grade": (_grade, "Write grades from 30k to 1k, 1d to 9d or 1p to 9p."),
    "rating": (_rating, "Give a number, or nothing for an unrated player."),
    "club": _TEXT,
    "country": (_country, _TEXT[1]),
    "family": _TEXT,
    "pin": (_pin, _TEXT[1]),
    "correction": (_whole(-99, 99), "Give the whole points to add to the start score."),
    "checked_in": (_flag, "Give yes or no."),
    "absent": (round_numbers, "List the rounds, as in 1,3-5."),
    "table": (_whole(0, MAX_TABLE), "Give a table's number, or 0 for any."),
}
