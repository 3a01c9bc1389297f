"""One history from earlier results and newer ones."""

from dataclasses import replace

import numpy as np
import polars as pl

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
        positions=table.get_column("position", default=None),
    )
    joined = build_history(table.drop("position", strict=False), origin, (*later.remarks, *remarks))
    return replace(joined, go_start=earlier.go_start, options=later.options)


def _in_playing_order(history: History) -> pl.DataFrame:
    return history.table[history.source_row].with_columns(history.matches[history.match_of_row])


def _distinct_labels(earlier: History, later: History) -> tuple[pl.Series, list[str]]:
    """Labels for the later matches. Each day's table may number its own from 1."""
    old, new = earlier.matches["match"], later.matches["match"]
    if not (old.dtype.is_integer() and new.dtype.is_integer()):
        old, new = as_text(old), as_text(new)
    if not (reused := old.is_in(new.implode())).any():
        return later.matches["match"], []
    twice = _outlines(later, np.arange(len(later))).join(
        _outlines(earlier, reused.arg_true().to_numpy()), on="outline"
    )
    if twice.height:
        match = int(twice["at"].sort()[0])
        cure = "Give only the new results. If this is another match, give it a number of its own."
        raise later.error(match, f"Match {quoted(new[match])} has been rated already.", cure)
    remark = "The new matches were numbered on from the earlier ones, whose numbers they repeat."
    if old.dtype.is_integer():
        return pl.int_range(1, len(new) + 1, eager=True) + old.max(), [remark]
    return new + f" ({len(old) + 1})", [remark]


def _outlines(history: History, matches: np.ndarray) -> pl.DataFrame:
    """Each match's label, time and players, as one text."""
    rows = np.flatnonzero(np.isin(history.match_of_row, matches))
    at = history.match_of_row[rows]
    table = pl.DataFrame(
        {
            "at": at,
            "label": as_text(history.matches["match"].gather(at)),
            "day": history.arrays.day[at],
            "player": history.roster.column.gather(history.arrays.player[rows]),
        }
    )
    parts = pl.col("label").first(), pl.col("day").first(), pl.col("player").sort().str.join("\n")
    return table.group_by("at").agg(outline=pl.concat_str(parts, separator="\n"))
