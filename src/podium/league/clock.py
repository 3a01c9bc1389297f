"""Dates and times. A league goes by the wall clock of its own time zone, on any server."""

import datetime as dt
import os
from typing import TypeAlias
from zoneinfo import ZoneInfo, available_timezones

import polars as pl

from podium.errors import InputError, SettingError, quoted
from podium.league.values import guess
from podium.store.matches import UNDATED

When: TypeAlias = dt.datetime | dt.date | str

SECOND = 1_000_000
DAY = 86_400 * SECOND
_EPOCH = dt.datetime(1970, 1, 1)
_TICK = dt.timedelta(microseconds=1)
_DAYS_AGO = {"today": 0, "yesterday": 1}
_FIRST_YEAR, _YEARS_AHEAD = 1500, 50  # wide enough for old records, and for made-up leagues


def zone_name(given: str) -> str:
    zones = {name.lower(): name for name in available_timezones() - {"localtime"}}
    if (found := zones.get(str(given).strip().lower().replace(" ", "_"))) is None:
        cure = guess(str(given), zones.values(), "Give one such as Europe/Berlin or UTC.")
        raise SettingError(f"There is no time zone {quoted(given)}.", cure)
    return found


def local_zone() -> str:
    """This machine's time zone where it has a name, else UTC."""
    name = os.environ.get("TZ") or os.path.realpath("/etc/localtime")
    try:
        return zone_name(name.lstrip(":").rpartition("zoneinfo/")[2].removeprefix("Etc/"))
    except SettingError:
        return "UTC"


def ticks(wall: dt.datetime) -> int:
    return (wall - _EPOCH) // _TICK


def as_datetime(played_at: int) -> dt.datetime | None:
    return None if played_at == UNDATED else _EPOCH + played_at * _TICK


def wall_clock(instant: int, zone: ZoneInfo) -> int:
    """The wall clock at a UTC instant, but never running backwards.

    When summer time ends an hour comes twice. Its second pass is squeezed into its last second.
    """
    local = (_EPOCH + instant * _TICK).replace(tzinfo=dt.UTC).astimezone(zone)
    wall = ticks(local.replace(tzinfo=None))
    if not local.fold:
        return wall
    end = local.replace(second=0, microsecond=0, fold=0)
    while end.utcoffset() != local.utcoffset():
        end += dt.timedelta(minutes=1)
    last = ticks(end.replace(tzinfo=None)) - 1
    return last - (last - wall) // 3600


def read_date(given: When, zone: ZoneInfo) -> tuple[int, int | None]:
    """The wall-clock time and, if the date came with a time zone, the UTC instant."""
    try:
        if isinstance(given, dt.datetime):
            moment = given
        elif (word := str(given).strip()).lower() in _DAYS_AGO:
            day = dt.datetime.now(zone).date() - dt.timedelta(_DAYS_AGO[word.lower()])
            moment = dt.datetime.combine(day, dt.time())
        else:
            moment = dt.datetime.fromisoformat(word.upper())
        if moment.utcoffset() is None:
            return ticks(moment), None
        instant = ticks(moment.astimezone(dt.UTC).replace(tzinfo=None))
        return wall_clock(instant, zone), instant
    except (ValueError, OverflowError, TypeError):
        cure = "Write it as 2026-05-17, 2026-05-17 20:30, today or yesterday."
        raise InputError(f"Cannot read {quoted(given)} as a date.", cure) from None


def read_day(given: When, zone: ZoneInfo) -> str:
    """Such as 2026-05-17."""
    return in_words(read_date(given, zone)[0])[:10]


def days(first: str | None, last: str | None) -> tuple[int, int]:
    """From the start of one day up to the end of another. None leaves that end open."""
    start = ticks(dt.datetime.fromisoformat(first)) if first else UNDATED + 1
    return start, ticks(dt.datetime.fromisoformat(last)) + DAY if last else -UNDATED


def read_match_date(given: When, zone: ZoneInfo) -> tuple[int, int | None]:
    """As `read_date`, but refuses a year that must be mistyped."""
    played_at, instant = read_date(given, zone)
    first, end = plausible_span()
    if not first <= played_at < end:
        raise InputError(*implausible(played_at))
    return played_at, instant


def plausible_span() -> tuple[int, int]:
    end = dt.datetime(dt.date.today().year + _YEARS_AHEAD + 1, 1, 1)
    return ticks(dt.datetime(_FIRST_YEAR, 1, 1)), ticks(end)


def implausible(played_at: int) -> tuple[str, str]:
    """The cause and the cure."""
    cure = f"Correct the year: a league takes dates from {_FIRST_YEAR} until {_YEARS_AHEAD} years from now."
    return f"A match can hardly be dated {in_words(played_at)}.", cure


def today(zone: ZoneInfo) -> float:
    """This moment on the wall clock, in days since 1970."""
    return ticks(dt.datetime.now(zone).replace(tzinfo=None)) / DAY


def in_words(played_at: int) -> str:
    moment = as_datetime(played_at)
    return "no date" if moment is None else moment.isoformat(" ", "minutes").removesuffix(" 00:00")


def wall_clocks(instants: pl.Series, zone: ZoneInfo) -> pl.Series:
    """`wall_clock` for many instants. Only those in the second pass of an hour are worked out singly."""
    local = instants.cast(pl.Datetime("us", "UTC")).dt.convert_time_zone(zone.key).dt.replace_time_zone(None)
    first_pass = local.dt.replace_time_zone(zone.key, ambiguous="earliest").dt.epoch("us")
    again = (first_pass != instants).arg_true()
    return local.dt.epoch("us").scatter(again, [wall_clock(at, zone) for at in instants.gather(again)])
