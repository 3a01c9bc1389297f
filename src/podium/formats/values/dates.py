"""Dates and times in any spelling. One order of day and month holds for the whole column."""

import re
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.formats.values.cells import by_value, check_read
from podium.history.names import unaccented
from podium.history.origin import Origin, first_true
from podium.history.text import as_text

_TIMESTAMP = pl.Datetime("us")
_MONTH_STARTS = (
    *("jan ene gen", "feb fev", "mar mrz maa mrt", "apr avr abr", "may mai mei mag maj", "jun juin giu"),
    *("jul juil lug", "aug aou ago", "sep set", "oct okt ott out", "nov", "dec dez dic des"),
)
_MONTHS = {start: number for number, starts in enumerate(_MONTH_STARTS, 1) for start in starts.split()}
_CLOCK = (
    r"(?i)(?:T|\b)(?P<hour>[01]?\d|2[0-3])"
    r"(?::(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?\s*(?P<half>[ap]\.?m\b\.?)?|\s*(?P<bare>[ap]m\b))"
    r"(?:\s*(?:Z|UTC|GMT)?\s*(?:(?P<sign>[-+])(?P<east>[01]?\d):?(?P<east_minutes>[0-5]\d)?\b)?)"
)
_EXCEL_DAY_OF_1970 = 25569


class _Day(NamedTuple):
    """A date under each order that it allows."""

    dmy: date | None = None
    mdy: date | None = None
    ymd: date | None = None


def is_date(cell: str) -> bool:
    """Whether a cell is unmistakably a whole date."""
    text = re.sub(r"[T\s]\d{1,2}:\d\d.*", "", cell, flags=re.IGNORECASE)
    whole = re.fullmatch(r"\d{1,4}([-/.])\d{1,2}\1(?:\d\d|\d{4})|\d{4}([-/.])\d\d?\2\d", text)
    return bool(whole or (len(re.findall(r"\d+", text)) == 2 and _month(text))) and any(_day(text))


def has_zone(cells: pl.Series) -> bool:
    """Whether `parse_dates` gives UTC for these, rather than the time on the players' own clocks."""
    if cells.dtype.is_temporal():
        return bool(getattr(cells.dtype, "time_zone", None))
    return (
        as_text(cells.drop_nulls().head(1)).str.contains(r"(?i):[\d.]+\s*(?:Z|UTC|GMT|[-+]\d)|^\d{9,}").any()
    )


def lacks_year(cell: str) -> bool:
    numbers = re.findall(r"\d+", cell)
    return len(numbers) + bool(_month(cell)) == 2 and all(len(number) < 3 for number in numbers)


def runs_forwards(yearless: list[str]) -> bool:
    """Whether dates without a year ascend, but for the odd turn of the year."""
    for dates in zip(*(_day(f"{cell}/2024") for cell in yearless if lacks_year(cell)), strict=True):
        if all(dates) and 4 * sum(b < a for a, b in pairwise(dates)) < len(dates):
            return True
    return False


def parse_dates(cells: pl.Series, origin: Origin, order: str | None) -> pl.Series:
    """Naive timestamps. Those with a zone are turned into UTC."""
    if isinstance(cells.dtype, pl.Datetime) and cells.dtype.time_zone:
        return cells.dt.convert_time_zone("UTC").dt.replace_time_zone(None).cast(_TIMESTAMP)
    if cells.dtype in (pl.Date, pl.Datetime) or not cells.count():
        return cells.cast(_TIMESTAMP)
    text = as_text(cells)
    changes = text.ne_missing(text.shift()).scatter(0, True)  # a date is mostly that of the row above
    parsed = _parse_text(text.filter(changes), origin.filter(changes), order)
    return parsed.rechunk().gather(changes.cum_sum() - 1)


def _parse_text(text: pl.Series, origin: Origin, order: str | None) -> pl.Series:
    if (parsed := _iso(text)) is not None:
        return parsed
    values = text.drop_nulls().unique(maintain_order=True)
    parsed = _counted(values).fill_null(_written(values, order, text, origin))
    parsed = text.replace_strict(values, parsed, default=None, return_dtype=_TIMESTAMP)
    cure = f"Write it like 2026-03-31 or, to do without dates, use {advice.columns({'date': None})}."
    return check_read(text, parsed, origin, "a date" + (f" in the order {order}" if order else ""), cure)


def _iso(text: pl.Series) -> pl.Series | None:
    """The quick way, for what programs write."""
    first = text[text.is_not_null().arg_max() or 0] or ""
    if not (found := re.fullmatch(r"\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d:\d\d(\.\d+)?)?", first)):
        return None
    if found[1]:
        parsed = text.str.to_datetime(f"%Y-%m-%d{found[1]}%H:%M:%S%.f", time_unit="us", strict=False)
    else:
        parsed = text.str.to_date("%Y-%m-%d", strict=False).cast(_TIMESTAMP)
    complete = parsed.null_count() == text.null_count()
    return (
        parsed if complete and parsed.is_between(datetime(1000, 1, 1), datetime(3000, 1, 1)).all() else None
    )


def _counted(values: pl.Series) -> pl.Series:
    """A spreadsheet's days since 1900, or seconds or milliseconds since 1970."""
    number = pl.first().str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    microseconds = (
        pl.when(number.is_between(10_000, 80_000))
        .then(((number - _EXCEL_DAY_OF_1970) * 86_400).round() * 1e6)
        .when(number.is_between(1e8, 5e9))
        .then(number * 1e6)
        .when(number.is_between(3e11, 5e12))
        .then(number * 1e3)
    )
    return values.to_frame().select(microseconds.cast(pl.Int64).cast(_TIMESTAMP)).to_series()


def _written(values: pl.Series, order: str | None, text: pl.Series, origin: Origin) -> pl.Series:
    day_text = values.str.replace(_CLOCK, " ").str.replace(r"^\s*\d{9,}(?:[.,]\d+)?\s*$", "")
    days = {typed: _day(typed) for typed in day_text.unique(maintain_order=True)}
    if order is None and (order := _settled_order(days)) is None:
        typed = next(typed for typed, day in days.items() if len(set(day) - {None}) > 1)
        example = values.filter(day_text == typed)[0]
        options = [
            name for name in _Day._fields if all(getattr(day, name) or not any(day) for day in days.values())
        ]
        readings = " or ".join(f"{getattr(days[typed], name):%d %B %Y}".lstrip("0") for name in options)
        cause = f"The date {quoted(example)} may be {readings}, and no other date settles the order."
        cure = f"Use {' or '.join(advice.option('date_order', name) for name in options)}."
        raise origin.error(first_true(text == example), cause, cure)
    midnight = by_value(day_text, lambda typed: getattr(days.get(typed, _Day()), order), pl.Date)
    return midnight.cast(_TIMESTAMP) + time_of_day(values).fill_null(0).cast(pl.Duration("us"))


def time_of_day(text: pl.Series) -> pl.Series:
    """Microseconds since midnight, less the zone's offset, for each cell that has a time."""
    hour, minute, second, east, east_minutes = (
        pl.col(name).cast(pl.Float64, strict=False)
        for name in ("hour", "minute", "second", "east", "east_minutes")
    )
    half = pl.coalesce("half", "bare").str.to_lowercase().str.head(1)
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "p"))
    offset = (60 * east + east_minutes.fill_null(0)) * (1 - 2 * (pl.col("sign") == "-"))
    seconds = 60 * (60 * hour + minute.fill_null(0) - offset.fill_null(0)) + second.fill_null(0)
    parts = text.str.extract_groups(_CLOCK).struct.unnest()
    return parts.select((seconds * 1e6).round().cast(pl.Int64)).to_series()


def _settled_order(days: dict[str, _Day]) -> str | None:
    """The order that fits the most dates, or None if another fits as many and reads them differently."""
    read = {name: [getattr(day, name) for day in days.values()] for name in _Day._fields}
    fits = {name: sum(map(bool, dates)) for name, dates in read.items()}
    orders = [name for name in read if fits[name] == max(fits.values())]
    # 26/03/05 could start with its year. That is rare, so it counts only if it alone puts the dates in order.
    if (
        "ymd" in orders
        and len(orders) > 1
        and (not _in_order(read["ymd"]) or any(_in_order(read[n]) for n in orders[:-1]))
    ):
        orders.remove("ymd")
    if all(read[name] == read[orders[0]] for name in orders):
        return orders[0]
    if "ymd" not in orders and all("." in typed for typed, day in days.items() if day.dmy != day.mdy):
        return "dmy"  # nobody puts the month first with dots
    return None


def _in_order(dates: list[date | None]) -> bool:
    steps = [(later - earlier).days for earlier, later in pairwise(filter(None, dates))]
    return (all(step >= 0 for step in steps) or all(step <= 0 for step in steps)) and not (
        len(steps) > 1 and min(map(abs, steps)) > 300
    )


def _day(typed: str) -> _Day:
    text = re.sub(r"\(.*\)|\.0\s*$", " ", typed[:100]).strip()
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) == 1 and len(text) == 8 and text.isdigit():
        numbers = [text[:4], text[4:6], text[6:]]
    month = _month(text)
    if len(numbers) == 3:
        a, b, c = numbers
        if len(a) == 4:
            return _Day(*[_date(a, b, c)] * 3)
        return _Day(_date(c, b, a), _date(c, a, b), _date(a, b, c) if len(c) < 3 else None)
    if len(numbers) == 2 and month:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return _Day(*[_date(year, month, day)] * 3)
    years = [number for number in numbers if len(number) == 4]
    if len(years) == 1 and len(numbers) + bool(month) <= 2 and (month or not re.search(r"[^\W\d]", text)):
        other = next((number for number in numbers if number != years[0]), month or "1")
        return _Day(*[_date(years[0], other, "1")] * 3)
    return _Day()


def _month(text: str) -> str:
    """The number of the last month named: a weekday comes first, and "mardi" is no month."""
    words = re.findall(r"[a-z]{3,}", unaccented(text.lower()))
    months = [month for word in words if (month := _MONTHS.get(word[:4]) or _MONTHS.get(word[:3]))]
    return str(months[-1]) if months else ""


def _date(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    try:
        return date(number, int(month), int(day)) if 1000 <= number < 3000 else None
    except (ValueError, OverflowError):
        return None
