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
    matches, order, remarks = _playing_order(matches)
    if len(row) and not together and "date" not in matches.columns:
        remarks.append("Without dates, the matches were rated in the order of their first rows.")
    if order is not None:
        matches, start, stop = matches[order], start[order], stop[order]
    return Matches(matches, Grouping(*(frozen(part, np.int32) for part in (start, stop, row))), remarks)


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


def _playing_order(matches: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray | None, list[str]]:
    """By date and time, then as in the file, except that an event's rounds go in order."""
    order, remarks = None, []
    if "date" in matches.columns and matches["date"].null_count() == matches.height:
        matches = matches.drop("date")
    if "date" in matches.columns:
        if undated := matches["date"].null_count():
            remarks.append(f"Matches without a date ({undated:,}) took the date of the match above.")
            matches = matches.with_columns(pl.col("date").forward_fill().backward_fill())
        if not matches["date"].is_sorted():
            time = matches["date"].to_physical().to_numpy()
            steps = np.diff(time)
            order = np.arange(matches.height)
            # A few backdated entries do not hide that a file runs newest first.
            if (steps < 0).sum() >= 4 * (steps > 0).sum():
                order = order[::-1]
                remarks.append("The dates descend, so the matches were read from the bottom up.")
            order = order[np.argsort(time[order], kind="stable")]
    if "round" in matches.columns:
        order = rounds_in_order(matches, np.arange(matches.height) if order is None else order)
    return matches, order, remarks
