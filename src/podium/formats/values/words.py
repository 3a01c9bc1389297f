"""Places, outcomes, seats and yes or no, as people write them."""

import re

import polars as pl

from podium import advice
from podium.formats.headers import parse_header
from podium.formats.values.cells import by_value, check_read, word
from podium.formats.vocabulary import FAMILIES, ORDINALS, word_set
from podium.history.limits import MAX_PLAYERS_A_MATCH
from podium.history.origin import Origin

LAST = 10 * MAX_PLAYERS_A_MATCH  # a place below all others

YES = word_set("true t yes y 1 x ✓ ✔ ✔️ ✅ ☑ 🏆 ja j oui si sí sim wahr vrai verdadero vero waar")
NO = word_set("false f no n 0 ✗ ✘ ❌ ☐ nein non nee falsch faux falso onwaar")
WINS = word_set("w win won wins winner victory sieg gewonnen")
LOSSES = word_set("l loss lose lost loser defeat niederlage verloren otl sol")
DRAWS = word_set("d t draw drawn drew tie tied = ½ 1/2 0.5 0,5 .5 jigo remis unentschieden stalemate")

UNPLACED = word_set(
    "dnf dsq dq disq disqualified ret retired r nc wd withdrawn cut mc last elim eliminated ocs"
)
_PLACE = re.compile(
    r"(?:t-?|=|#|p)? ?([0-9]{1,9})(?:[.,]0+)? ?(?:st|nd|rd|th|er|e|\.|º|°|位)?(?: place)? ?[=t*]?"
)
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3, "winner": 1, "win": 1, "won": 1, "runner-up": 2, "runner up": 2}


def place_of(cell: str) -> float | None:
    """1 for "1st", 2 for "T2", LAST for "DNF"."""
    text = word(cell)
    if found := _PLACE.fullmatch(text):
        return int(found[1])
    if re.fullmatch(r"-?[0-9]{1,9}(?:[.,][0-9]+)?(?:e[-+]?[0-9]{1,2})?", text):
        return float(text.replace(",", "."))
    return LAST if text in UNPLACED else ORDINALS.get(text) or _MEDALS.get(text)


def parse_places(cells: pl.Series, origin: Origin) -> pl.Series:
    if cells.dtype.is_integer() or cells.dtype.is_float():
        return cells
    if (whole := cells.cast(pl.String).cast(pl.Int32, strict=False)).null_count() == cells.null_count():
        return whole
    cure = "Type a number, or DNF for someone who did not finish."
    return check_read(cells, by_value(cells, place_of, pl.Float64), origin, "a place", cure)


def flag_of(cell: str) -> bool | None:
    text = word(cell)
    return True if text in YES else False if text in NO else None


def parse_flags(cells: pl.Series, origin: Origin) -> pl.Series:
    if cells.dtype == pl.Boolean:
        return cells
    return check_read(cells, by_value(cells, flag_of, pl.Boolean), origin, "yes or no", "Type one of them.")


def outcome_of(cell: str) -> float | None:
    """1 for a win, a half for a draw and 0 for a loss. A score may follow, as in "W 3-1"."""
    text = re.sub(r"^([^\W\d]+)[ ,]+[\d(].*", r"\1", word(cell))
    return 0.5 if text in DRAWS else 1.0 if text in WINS | YES else 0.0 if text in LOSSES | NO else None


def parse_outcomes(cells: pl.Series, origin: Origin) -> pl.Series:
    if cells.dtype == pl.Boolean:
        return cells.cast(pl.Float64)
    cure = "Type win, draw or loss, or yes or no."
    return check_read(cells, by_value(cells, outcome_of, pl.Float64), origin, "a result", cure)


def seat_of(cell: str) -> float | None:
    """1 for "1", "Seat 1", "East", "E", "white" and "home"."""
    if (number := place_of(cell)) not in (None, LAST):
        return number
    side = parse_header(cell).side
    for sides in FAMILIES.values():
        if side in sides:
            return sides.index(side) + 1
    return int(side) if side.isdigit() else None


def parse_seats(cells: pl.Series, origin: Origin) -> pl.Series:
    if not (cells.dtype.is_integer() or cells.dtype.is_float()):
        labels = sorted({word(cell) for cell in cells.cast(pl.String).drop_nulls().unique()} - {""})
        initials = {}
        if labels and all(len(label) == 1 and label.isalpha() for label in labels):
            known = (order for order in ("ha", "wb", "eswn") if set(labels) <= set(order))
            initials = {label: n for n, label in enumerate(next(known, labels), 1)}
        seats = by_value(cells, lambda cell: initials.get(word(cell)) or seat_of(cell), pl.Float64)
        cure = f"Number the seats from 1, or use {advice.columns({'seat': None})}."
        check_read(cells, seats, origin, "a seat", cure)
        cells = seats.cast(pl.Int64)
    if cells.min() == 0 and (cells == 0).sum() == (cells == 1).sum():  # counted from 0, not unknown
        return cells + 1
    return cells
