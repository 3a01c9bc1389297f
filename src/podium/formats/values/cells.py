"""What all kinds of value share."""

from collections.abc import Callable
from typing import Any

import polars as pl

from podium.errors import quoted
from podium.formats.vocabulary import word_set
from podium.history.distinct import distinct
from podium.history.origin import Origin, first_true
from podium.history.text import as_text

# In lower case: what people and programs put in a cell in place of nothing, and for someone who stayed away.
DASHES = word_set("- -- --- – — . / n/a #n/a \\n") | {""}
BLANKS = DASHES | word_set("na nan nat null none nil ? ?? ??? tbd tba unknown")
ABSENCES = word_set(
    "dnp dnr dns dnq dnpq did_not_play did_not_start absent abs away out x bye sat_out n/p np"
)


_WIDE_DIGITS = str.maketrans("０１２３４５６７８９－−", "0123456789--")


def word(cell: str) -> str:
    """A cell as the word lists have it. A frame with gaps turns whole numbers into 1.0."""
    return " ".join(cell.lower().translate(_WIDE_DIGITS).split()).removesuffix(".0")


def whole_labels(cells: pl.Series) -> pl.Series:
    """Labels as whole numbers, if that loses nothing: 007 stays text."""
    if cells.dtype != pl.String or not (cells.head(1).str.contains(r"^\d+$")).all():
        return cells
    numbers = cells.cast(pl.Int64, strict=False)
    padded = (cells.str.starts_with("0") & (cells != "0")) | cells.str.starts_with("+")
    return cells if numbers.null_count() > cells.null_count() or padded.any() else numbers


def by_value(cells: pl.Series, meaning: Callable[[str], Any], dtype: Any) -> pl.Series:
    """Apply a Python function once to each distinct cell. It sees a blank as empty text."""
    codes, values = distinct(as_text(cells))
    return pl.Series(cells.name, [meaning(value) for value in values], dtype).gather(codes)


def is_one_of(cells: pl.Series, words: frozenset[str]) -> pl.Series:
    return by_value(cells, lambda cell: word(cell) in words, pl.Boolean)


def is_marked(cells: pl.Series, marks: frozenset[str]) -> pl.Series:
    """`is_one_of` for a column of numbers, where only the few other cells need looking up."""
    if cells.dtype == pl.Boolean:
        return is_one_of(cells, marks)
    numerals = [float(mark) for mark in marks if mark.isdecimal()]
    if cells.dtype.is_integer() and not numerals:
        return cells.is_null() & ("" in marks)
    numbers = (
        (cells if cells.dtype.is_numeric() else as_text(cells)).cast(pl.Float64, strict=False).fill_nan(None)
    )
    marked = numbers.is_in(numerals).fill_null("" in marks)
    if len(others := (numbers.is_null() & cells.is_not_null()).arg_true()):
        marked.scatter(others, is_one_of(cells.gather(others), marks))
    return marked


def check_read(cells: pl.Series, parsed: pl.Series, origin: Origin, kind: str, cure: str) -> pl.Series:
    """`parsed`, if each of its gaps stands for a blank."""
    if parsed.null_count() > cells.null_count():
        gaps = (parsed.is_null() & cells.is_not_null()).arg_true()
        if (at := first_true(~is_one_of(cells.gather(gaps), BLANKS))) is not None:
            raise origin.error(gaps[at], f"Cannot read {quoted(cells[gaps[at]])} as {kind}.", cure)
    return parsed
