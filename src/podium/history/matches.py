"""Group a table's rows into matches, and put those in playing order."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from podium.compiled import Ints, frozen
from podium.errors import quoted
from podium.history.assemble import Grouping
from podium.history.distinct import coded
from podium.history.origin import Origin, first_true
from podium.history.rounds import rounds_in_order

MATCH_COLUMNS = ("match", "date", "game", "event", "round", "class", "rated", "lowest_wins")

_GLANCE = 50_000  # labels, among which a shuffled table shows itself


@dataclass(frozen=True)
class Matches:
    table: pl.DataFrame  # the match-wide columns, a row a match, in playing order
    grouping: Grouping
    newest_first: bool
    remarks: list[str]


def group_matches(table: pl.DataFrame, origin: Origin) -> Matches:
    if (blank := first_true(table["match"].is_null())) is not None:
        raise origin.error(blank, "The match is blank.", "Give every row of a match the same number or name.")
    columns = table.select(name for name in MATCH_COLUMNS if name in table.columns)
    is_first = _changes(columns["match"])
    first = is_first.arg_true()
    labels = columns["match"].gather(first)
    together = labels.is_sorted() or all(
        part.n_unique() == len(part) for part in (labels.head(_GLANCE), labels)
    )
    if together and not any((_changes(column) & ~is_first).any() for column in columns.drop("match")):
        bounds = np.append(first.to_numpy().view(np.int32), np.int32(table.height))
        matches, row = columns[first], np.empty(0, np.int32)
    else:
        matches, bounds, row = _gather_scattered(columns, origin)
    start, stop = bounds[:-1], bounds[1:]
    matches, remarks = _with_every_date(matches)
    if newest_first := _runs_backwards(matches, origin):
        remarks.append("The newest match comes first, so the matches were read from the bottom up.")
    order = _playing_order(matches, newest_first)
    if len(row) and not together and not newest_first and "date" not in matches.columns:
        remarks.append("Without dates, the matches were rated in the order of their first rows.")
    if order is not None:
        matches, start, stop = matches[order], start[order], stop[order]
    grouping = Grouping(*(frozen(part, np.int32) for part in (start, stop, row)))
    return Matches(matches, grouping, newest_first, remarks)


def _changes(column: pl.Series) -> pl.Series:
    """True on the first row, and on each that differs from the one above."""
    return pl.Series([True]).append(column.slice(1).ne_missing(column.slice(0, len(column) - 1)))


def _gather_scattered(columns: pl.DataFrame, origin: Origin) -> tuple[pl.DataFrame, Ints, Ints]:
    """For a match whose rows lie apart, or that has its date or event on only some of them."""
    match, first_rows = coded(columns["match"])
    matches = columns[first_rows]
    for name in columns.drop("match").columns:
        if columns[name].ne_missing(matches[name].gather(match)).any():
            matches = matches.with_columns(_shared(columns, name, match, origin))
    # Sorting both numbers as one is much faster than a stable argsort.
    row = np.sort(match.astype(np.int64) << 32 | np.arange(len(match))).astype(np.int32)
    return matches, np.append(0, np.cumsum(np.bincount(match))), row


def _shared(columns: pl.DataFrame, name: str, match: Ints, origin: Origin) -> pl.Series:
    """Each match's value, in a column where its rows differ. They may only leave it blank."""
    values = columns.group_by(pl.Series("number", match)).agg(pl.col(name).max()).sort("number")[name]
    own, shared = columns[name], values.gather(match)
    if name == "date":  # players of one match may each have their own finishing time
        own, shared = own.dt.date(), shared.dt.date()
    if (at := first_true(own != shared)) is not None:
        label = quoted(columns["match"][at])
        raise origin.error(
            at,
            f"Match {label} has two values for {name}: {quoted(own[at])} and {quoted(shared[at])}.",
            "Correct one or, if these are different matches, give each its own number.",
        )
    return values


def _with_every_date(matches: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    undated = matches["date"].null_count() if "date" in matches.columns else 0
    if not undated:
        return matches, []
    if undated == matches.height:
        return matches.drop("date"), []
    remark = f"Matches without a date ({undated:,}) took the date of the match above."
    return matches.with_columns(pl.col("date").forward_fill().backward_fill()), [remark]


def _runs_backwards(matches: pl.DataFrame, origin: Origin) -> bool:
    if "date" not in matches.columns:
        return origin.newest_first
    dates = matches["date"]
    if dates.is_sorted():
        return origin.newest_first and dates[0] == dates[-1]
    steps = np.diff(dates.to_physical().to_numpy())
    # A few backdated entries do not hide that a file runs newest first.
    return bool((steps < 0).sum() >= 4 * (steps > 0).sum())


def _playing_order(matches: pl.DataFrame, newest_first: bool) -> np.ndarray | None:
    """By date and time, then as in the file, except that an event's rounds go in order. None if they are."""
    by_date = "date" in matches.columns and not matches["date"].is_sorted()
    if not (newest_first or by_date or "round" in matches.columns):
        return None
    order = np.arange(matches.height)[:: -1 if newest_first else 1]
    if by_date:
        order = order[np.argsort(matches["date"].to_physical().to_numpy()[order], kind="stable")]
    return rounds_in_order(matches, order) if "round" in matches.columns else order
