"""Numbers with either decimal mark, grouped thousands, units and times."""

import re

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.formats.values.cells import check_read
from podium.history.origin import Origin, first_true

_DRESSING = r"(?i)[\s'’$€£¥%*]|(?:pts?|points?|vps?)\.?\s*$"
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[{other}]\d+)?$"
_TIME = r"^(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)$"
_NUMBER = re.compile(
    r"[-+−–▲(]?[$€£¥]?[-−]?(?:[.,]?\d[\d\s.,'’]*½?|½)(?:e[-+]?\d+)?\)? ?(?:pts?|points?|vps?|[%€*])?"
)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or re.fullmatch(_TIME, cell))


def parse_numbers(
    cells: pl.Series, origin: Origin, kind: str, decimal: str | None, *, decimal_point: bool = True
) -> pl.Series:
    """`decimal` is the user's word. `decimal_point` says that the file's kind makes 1.234 a fraction."""
    if cells.dtype.is_integer() or cells.dtype.is_float():
        return cells
    if cells.dtype.is_numeric() or cells.dtype in (pl.Boolean, pl.Null):
        return cells.cast(pl.Float64)
    if cells.dtype == pl.Duration:
        return cells.dt.total_microseconds() / 1e6
    cells = cells.cast(pl.String)
    trusted = decimal == "point" or (decimal is None and decimal_point)
    for dtype in (pl.Int64, pl.Float64) if trusted else (pl.Int64,):
        # The first rows spare a column of fractions the whole first attempt.
        if _cast(cells.head(100), dtype) is not None and (plain := _cast(cells, dtype)) is not None:
            return plain
    text = (
        cells.str.replace("½", ".5", literal=True)
        .str.normalize("NFKC")
        .str.replace_all(_DRESSING, "")
        .str.replace(r"^[−–▲](.)", "-$1")
        .str.replace(r"^\((.+)\)$", "-$1")
    )
    comma = decimal == "comma" if decimal else _comma_is_decimal(text, origin, decimal_point=decimal_point)
    mark, other = (".", ",") if comma else (",", ".")
    grouped = text.str.contains(_GROUPED.format(mark=mark, other=other))
    text = text.str.replace_all(mark, "", literal=True).zip_with(grouped.fill_null(False), text)
    if comma:
        text = text.str.replace(",", ".", literal=True)
    parsed = text.cast(pl.Float64, strict=False)
    if parsed.null_count() > cells.null_count():
        parsed = parsed.fill_null(_seconds(text))
    return check_read(cells, parsed, origin, kind, "Type a number, or leave the cell blank.")


def _cast(cells: pl.Series, dtype: type[pl.DataType]) -> pl.Series | None:
    numbers = cells.cast(dtype, strict=False)
    return numbers if numbers.null_count() == cells.null_count() else None


def _seconds(text: pl.Series) -> pl.Series:
    hours, minutes, seconds = text.str.extract_groups(_TIME).struct.unnest().cast(pl.Float64, strict=False)
    return 3600 * hours.fill_null(0) + 60 * minutes + seconds


def _comma_is_decimal(text: pl.Series, origin: Origin, *, decimal_point: bool) -> bool:
    """Settled by any number that can be read in one way only."""
    in_threes = {
        mark: text.str.contains(_GROUPED.format(mark=mark, other=other)) for mark, other in (",.", ".,")
    }
    doubtful = text.str.contains(r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$")
    for mark, other in (",.", ".,"):
        fraction = text.str.contains(rf"^[-+]?[\d:]*[{mark}]\d+$") & ~in_threes[mark]
        if (fraction | (in_threes[other] & ~doubtful)).any():
            return mark == ","
    if (row := first_true(doubtful)) is None:
        return False
    comma = "," in text[row]
    whole = text.str.contains(r"^[-+]?\d+$").any()
    # A program that writes 900 for a whole number would not pad a fraction to 17,900.
    if whole and (doubtful & text.str.ends_with("0")).any():
        return not comma
    # Where all have the same form, both readings rank the players alike.
    if decimal_point or not whole:
        return comma and not decimal_point
    cause = f"{quoted(text[row])} may be a fraction or a number in the thousands."
    choices = " or ".join(advice.option("decimal", mark) for mark in ("point", "comma"))
    raise origin.error(row, cause, f"Say which mark starts the decimals: use {choices}.")
