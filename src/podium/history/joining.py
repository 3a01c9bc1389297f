"""One history from earlier results and newer ones."""

from dataclasses import replace

import numpy as np
import polars as pl

from podium.compiled import Flags
from podium.errors import quoted
from podium.history.build import build_history
from podium.history.history import History
from podium.history.text import as_text


def join_histories(earlier: History, later: History) -> History:
    """As if both had been read from one table. Only the rows of `later` keep their `positions`."""
    if ("date" in earlier.matches) != ("date" in later.matches):
        cause = "The earlier results and these must both have dates, or neither."
        raise later.origin.error(None, cause, "Add the date column that is missing.")
    labels, remarks = _distinct_labels(earlier, later)
    old = _in_playing_order(earlier)
    new = _in_playing_order(later).with_columns(match=labels.gather(later.match_of_row))
    for name in set(old.columns) & set(new.columns):
        kinds = {old[name].dtype, new[name].dtype}
        if len(kinds) > 1 and not all(kind.is_numeric() for kind in kinds):
            old, new = old.with_columns(as_text(old[name])), new.with_columns(as_text(new[name]))
    if later.origin.positions is not None:
        new = new.with_columns(position=later.origin.positions.gather(later.source_row))
    table = pl.concat([old, new], how="diagonal_relaxed", rechunk=True)
    if "date" in table.columns and not table["date"].is_sorted():  # or it might pass for a newest-first file
        table = table.sort("date", maintain_order=True)
    origin = replace(
        earlier.origin,
        name=later.origin.name,
        rows=None,
        row_names=None,
        newest_first=False,
        positions=table.get_column("position", default=None),
    )
    joined = build_history(table.drop("position", strict=False), origin, (*later.remarks, *remarks))
    return replace(joined, go_start=earlier.go_start, options=later.options, layout=later.layout)


def _in_playing_order(history: History) -> pl.DataFrame:
    return history.table[history.source_row].with_columns(history.matches[history.match_of_row])


def _distinct_labels(earlier: History, later: History) -> tuple[pl.Series, list[str]]:
    """Labels for the later matches. Each day's table may number its own from 1."""
    old, new = earlier.matches["match"], later.matches["match"]
    if not (old.dtype.is_integer() and new.dtype.is_integer()):
        old, new = as_text(old), as_text(new)
    reused = old.is_in(new.implode())
    _check_new(earlier, later, reused.to_numpy())
    if not reused.any():
        return later.matches["match"], []
    remark = "The new matches were numbered on from the earlier ones, whose numbers they repeat."
    if old.dtype.is_integer():
        return pl.int_range(1, len(new) + 1, eager=True) + old.max(), [remark]
    return new + f" ({len(old) + 1})", [remark]


def _check_new(earlier: History, later: History, reused: Flags) -> None:
    """Refuse a match that comes twice. Numbers that only count a table's rows say little, so dates must."""
    labels, dated = later.matches["match"], "date" in later.matches
    counted = labels.dtype.is_integer() and labels.max() == len(labels)
    suspects = np.isin(earlier.arrays.day, later.arrays.day) if counted and dated else reused
    if not suspects.any():
        return
    marks = {"by_label": not (counted and dated), "by_places": counted}
    old, new = _outlines(earlier, suspects, **marks), _outlines(later, np.ones(len(later), bool), **marks)
    twice = new.filter(pl.col("outline").is_in(old["outline"].implode()))["at"].sort()
    # Without dates either, one like result may be chance. A table that was rated has only such.
    if len(twice) >= (suspects.sum() if counted and not dated else 1):
        cure = "Give only the new results. If this is another match, give it a time or a number of its own."
        raise later.error(twice[0], f"Match {quoted(labels[twice[0]])} has been rated already.", cure)


def _outlines(history: History, chosen: Flags, *, by_label: bool, by_places: bool) -> pl.DataFrame:
    """Each chosen match's time and players, and its label or its places or both, as one text."""
    rows = np.flatnonzero(chosen[history.match_of_row])
    at, arrays = history.match_of_row[rows], history.arrays
    parts = [history.roster.column.gather(arrays.player[rows]), pl.Series(arrays.day[at])]
    if by_label:
        parts.append(as_text(history.matches["match"].gather(at)))
    if by_places:
        parts.append(pl.Series(arrays.place[history.side_of_row[rows]]))
    lines = pl.select(at=pl.Series(at), line=pl.concat_str(parts, separator="\t"))
    return lines.group_by("at").agg(outline=pl.col("line").sort().str.join("\n"))
