"""Keep only the matches of one game, or of a span of dates."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from podium import advice
from podium.errors import InputError, SettingError, quoted
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.values.cells import by_value
from podium.history.checks import check_columns
from podium.history.matches import group_matches
from podium.history.names import name_key
from podium.history.origin import Origin


def filtered(reading: Reading, options: ReadOptions) -> Reading:
    """The kept matches come out in playing order, as the rest may be what shows which way the file runs."""
    if options.game is None and options.since is None and options.until is None:
        return reading
    check_columns(reading.table, reading.origin)
    matches = group_matches(reading.table, reading.origin)
    table, kept = matches.table, pl.repeat(True, matches.table.height, eager=True)
    for column, given in (("game", options.game), ("date", options.since or options.until)):
        if given is not None and column not in table.columns:
            cure = f"If there is one, use {advice.columns({column: 'HEADER'})}."
            raise reading.origin.error(None, f"There is no {column} column to filter by.", cure)
    if options.game is not None:
        kept &= by_value(table["game"], name_key, pl.String) == name_key(options.game)
        if not kept.any():
            titles = table["game"].drop_nulls().value_counts(sort=True)["game"].head(20)
            cure = f"The most played are {', '.join(map(quoted, titles))}."
            raise reading.origin.error(None, f"There is no match of {quoted(options.game)}.", cure)
    if options.since is not None:
        kept &= table["date"] >= span_of("since", options.since, reading.origin)[0]
    if options.until is not None:
        kept &= table["date"] < span_of("until", options.until, reading.origin)[1]
    if not kept.any():
        span = f"They run from {table['date'][0]:%Y-%m-%d} to {table['date'][-1]:%Y-%m-%d}."
        raise InputError("No match falls within the dates.", span, source=reading.origin.name)
    row, ends = matches.grouping.rows_of(kept.to_numpy())
    rows, match = pl.Series(row, dtype=pl.UInt32), np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
    plain = reading.table[rows].with_columns(table.filter(kept)[match])
    notes = (
        reading.notes if kept.all() else [*reading.notes, f"filtered out other matches ({(~kept).sum():,})"]
    )
    side = None if reading.side is None else reading.side.gather(rows)
    return replace(reading, table=plain, origin=reading.origin.gather(rows), notes=notes, side=side)


def span_of(name: str, given: object, origin: Origin) -> tuple[datetime, datetime]:
    """As a history holds times. A frame with a time zone has its days begin at its own midnight."""
    zone = ZoneInfo(getattr(origin.types.get("date"), "time_zone", None) or "UTC")
    start, end = (
        moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC).replace(tzinfo=None)
        for moment in _span(name, given)
    )
    return start, end


def _span(name: str, given: object) -> tuple[datetime, datetime]:
    """The start of a year, month, day or moment, and the start of the next."""
    text = str(given).strip()
    try:
        if re.fullmatch(r"\d{4}", text):
            return datetime(int(text), 1, 1), datetime(int(text) + 1, 1, 1)
        if re.fullmatch(r"\d{4}-\d\d", text):
            start = datetime.fromisoformat(f"{text}-01")
            return start, (start + timedelta(31)).replace(day=1)
        start = datetime.fromisoformat(text)
        return start, start + (timedelta(microseconds=1) if ":" in text else timedelta(1))
    except (ValueError, OverflowError) as error:
        raise SettingError(
            f"{quoted(given)} is no value for {name}.", "Give 2026, 2026-03 or 2026-03-31."
        ) from error
