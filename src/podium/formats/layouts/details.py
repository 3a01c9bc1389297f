"""What is said of a match as a whole, in any layout: its date, game, event, round and so on."""

import re
from dataclasses import replace

import polars as pl

from podium import advice
from podium.formats.layouts.columns import Column, Columns
from podium.formats.values.dates import has_zone, is_date, lacks_year, parse_dates, runs_forwards, time_of_day
from podium.formats.values.numbers import is_number
from podium.formats.values.words import flag_of, parse_flags
from podium.history.grades import CLASS_WEIGHTS
from podium.history.text import as_text

_NOT_PLAYED_ON = re.compile(r"(?i)birth|born|dob|join|updat|modif|edit|regist|expir|since")
_ORDER_HINT = re.compile(r"(?i)\b(?:(?P<dmy>dd?\W?mm?\W?yy)|(?P<mdy>mm?\W?dd?\W?yy)|(?P<ymd>y+\W?mm?\W?dd?))")


def is_serial(cell: str) -> bool:
    """Whether a cell under "Game" counts games, as "12" and "Game 12" do, rather than naming one."""
    return bool(re.fullmatch(r"(?:game|match|spiel|g|no\.?)? ?#?\d+", cell))


def match_id_columns(columns: Columns) -> list[Column]:
    """The columns that may tell matches apart, best first."""
    ids = columns.having("match")
    serials = [c for c in columns.having("game") if not c.chosen and c.share(is_serial) > 0.8]
    sure = [c for c in ids if c.header.words & {"match", "game"} and "ref" not in c.header.words]
    return list(dict.fromkeys([*(c for c in ids if c.chosen), *sure, *serials, *ids]))


def date_column(columns: Columns) -> Column | None:
    for column in columns.having("date"):
        # "Day" may count days or name weekdays, and "Played" may say yes or no.
        sure = column.chosen or not column.header.words.isdisjoint({"date", "timestamp"})
        if sure or column.mostly(is_date):
            return column
    if columns.left_out("date"):
        return None
    unknown = (c for c in columns.all if c.header.role in ("", "time", "event") and not c.header.side)
    return next((c for c in unknown if not _NOT_PLAYED_ON.search(c.title) and c.share(is_date) > 0.8), None)


def match_details(columns: Columns, match: Column | None) -> dict[str, pl.Series]:
    """Plain columns with a value for each of the sheet's rows. `match` is taken, as the matches' label."""
    details = {}
    if (dates := _dates(columns)) is not None:
        details["date"] = dates
    for role in ("game", "event", "round"):
        found = [c for c in columns.having(role) if c is not match and not c.mostly(is_date)]
        if found := [c for c in found if c.chosen or not c.mostly(_is_yes_or_no)]:
            details[role] = columns.take(found[0])
    # Without a date, only the season or the year keeps one "round 1" from the next.
    season = columns.find("season") or columns.find("year")
    if season and "round" in details and "date" not in details:
        parts = [as_text(details["event"])] if "event" in details else []
        details["event"] = joined([*parts, as_text(columns.take(season))], " ")
    for role in ("rated", "lowest_wins"):
        if column := columns.find(role, lambda cell: flag_of(cell) is not None):
            details[role] = parse_flags(columns.take(column), columns.origin)
    column = columns.find("class", lambda cell: cell.upper() in CLASS_WEIGHTS)
    if column and (column.chosen or column.title == "class" or columns.find("grade")):
        details["class"] = as_text(columns.take(column)).str.strip_chars().str.to_uppercase()
    return details


def handicaps(columns: Columns) -> pl.Series | None:
    """Only the Go models use them, and those refuse any that are not stones."""
    if column := columns.find("handicap", is_number):
        return columns.numbers(columns.take(column), columns.origin, "a handicap")
    return None


def joined(parts: list[pl.Series], separator: str) -> pl.Series:
    table = pl.DataFrame({str(at): part for at, part in enumerate(parts)})
    return table.select(pl.concat_str(pl.all(), separator=separator, ignore_nulls=True)).to_series()


def _dates(columns: Columns) -> pl.Series | None:
    column = date_column(columns)
    year = next((c for role in ("year", "season") if (c := columns.find(role, _is_year))), None)
    if column is None:
        return None if columns.left_out("date") else _dates_in_parts(columns, year)
    cells = columns.take(column)
    hint = _ORDER_HINT.search(column.title)
    order = columns.options.date_order or (hint.lastgroup if hint else None)
    if not cells.dtype.is_temporal() and column.mostly(lacks_year):
        if year is None or year.header.role != "year":  # a season may run over New Year
            _check_yearless(columns, column)
            return None
        cells = as_text(cells) + "/" + as_text(columns.take(year))
    dates = parse_dates(cells, columns.origin, order)
    columns.keep_type("date", cells)
    if has_zone(cells):
        columns.note("times are in UTC")
        columns.sheet = replace(columns.sheet, origin=replace(columns.origin, utc=True))
    clock = columns.find("time", _is_clock)
    if clock and clock is not column and (dates.dt.truncate("1d") == dates).all():
        times = time_of_day(as_text(columns.take(clock))).fill_null(0)
        dates = dates + times.cast(pl.Duration("us"))
    return dates


def _dates_in_parts(columns: Columns, year: Column | None) -> pl.Series | None:
    month, day = columns.find("month"), columns.find("date", is_number)
    if not (year and month and day):
        return None
    parts = [as_text(columns.take(part)).str.strip_suffix(".0") for part in (year, month, day)]
    return parse_dates(parts[0] + "-" + parts[1] + "-" + parts[2], columns.origin, "ymd")


def _check_yearless(columns: Columns, column: Column) -> None:
    """Dates without a year cannot be sorted, but can show that the file is in order as it stands."""
    if runs_forwards(list(dict.fromkeys(column.sample))):
        columns.note("the dates have no year, so the file's order was kept")
        return
    cure = f"Add the years or, to rate the matches in the file's order, use {advice.columns({'date': None})}."
    raise columns.refusal("The dates have no year, and do not run forwards.", cure)


def _is_yes_or_no(cell: str) -> bool:
    return cell in ("true", "false", "yes", "no")


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:18|19|20)\d\d", cell))


def _is_clock(cell: str) -> bool:
    """A time of day, such as "19:30" or "1:30 pm". A bare "1:30" is how long the game took."""
    return bool(
        re.fullmatch(r"(?:1899-12-3\d )?(?:0?[89]|1\d|2[0-3]):\d\d(?::\d\d)?(?:\.0+)?|[\d:]+ ?[ap]m", cell)
    )
