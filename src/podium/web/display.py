"""How templates spell numbers, dates and addresses."""

import datetime as dt
import zlib
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import segno
from markupsafe import Markup

from podium.formats.headers import ordinal
from podium.formats.reading import counted

_NOTHING = "–"
_HUES = 8  # the classes hue-0 to hue-7


def url(path: str, /, **query: object) -> str:
    """An address with those parameters that have a value. A list repeats its parameter."""
    given = {name: value for name, value in query.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def qr_code(address: str) -> Markup:
    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None))


def number(value: float | None, decimals: int | None = None) -> str:
    """1,204.5, with as many decimals as it needs unless they are given."""
    if value is None:
        return _NOTHING
    return format(value, "z,.12g" if decimals is None else f"z,.{decimals}f").replace("-", "−")


def rating(value: float | None, decimals: int = 0) -> str:
    return number(value, decimals).replace(",", "")


def signed(value: float, decimals: int = 0) -> str:
    return ("+" if round(value, decimals) > 0 else "") + rating(value, decimals)


def percent(share: float | None) -> str:
    """Never rounds a chance to certainty."""
    if share is None:
        return _NOTHING
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def day(date: dt.date | None) -> str:
    return "No date" if date is None else f"{date.day} {date:%b %Y}"


def moment(time: dt.datetime | None) -> str:
    """The day, and the time unless it is midnight."""
    return day(time) + (f", {time:%H:%M}" if time and time.time() != dt.time() else "")


def initials(name: str) -> str:
    words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))] or [name]
    return (words[0][:1] + words[-1][:1]).upper() if len(words) > 1 else words[0][:2].capitalize()


def hue(name: str) -> int:
    return zlib.crc32(name.encode()) % _HUES


FILTERS: dict[str, Callable[..., Any]] = {
    show.__name__: show
    for show in (number, rating, signed, percent, day, moment, initials, hue, ordinal, counted)
}
