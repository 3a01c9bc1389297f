"""Checks on single values that come from a caller."""

import math
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from podium.errors import InputError, LimitError, quoted
from podium.history.limits import MAX_NAME_LENGTH
from podium.history.names import tidy_name

MAX_NOTE_LENGTH = 10_000


def text(value: object, what: str, limit: int = MAX_NAME_LENGTH) -> str | None:
    """Text that both databases can hold, or None for a blank."""
    if value is None:
        return None
    typed = str(value).strip()
    if len(typed) > limit:
        cause = f"The {what} {quoted(typed)} is longer than the limit of {limit:,} characters."
        raise LimitError(cause, "Shorten it.")
    if "\0" in typed or typed.encode(errors="replace").decode() != typed:
        raise InputError(f"The {what} {quoted(typed)} holds something that is not text.", "Type it again.")
    return typed or None


def name(value: object, what: str = "name") -> str:
    if not (tidy := tidy_name(text(value, what) or "")):
        raise InputError(f"The {what} is blank.", "Fill it in.")
    return tidy


def number(value: Any, what: str, low: float, high: float, *, whole: bool = False) -> float | None:
    if value is None:
        return None
    try:
        found = float(value)
    except (TypeError, ValueError, OverflowError):
        found = math.nan
    if not low <= found <= high or (whole and found % 1) or isinstance(value, bool):
        span = f" from {low:,.10g} to {high:,.10g}" if high < 1e10 else ""
        raise InputError(f"{quoted(value)} is no {what}.", f"Give a {'whole ' * whole}number{span}.")
    return int(found) if whole else found


def count(value: object, what: str) -> int | None:
    found = number(value, what, 0, 2**31 - 1, whole=True)
    return None if found is None else int(found)


def flag(value: object, what: str) -> bool:
    if value not in (True, False):
        raise InputError(f"{quoted(value)} is no value for {what}.", "Give True or False.")
    return bool(value)


def guess(given: str, known: Iterable[str], otherwise: str) -> str:
    """The cure for an unknown name, where there may be too many to list."""
    by_key = {name.lower(): name for name in known}
    close = get_close_matches(given.lower(), by_key, n=1)
    return f"Did you mean {quoted(by_key[close[0]])}?" if close else otherwise
