"""From a row a match to a row a player: the steps that all wide layouts share.

An entry is a row of a table with `row` (the sheet's), `side` (from 0), `player`, and any other plain columns.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.details import match_details, match_id_columns
from podium.formats.layouts.unfinished import read_scores, with_unfinished
from podium.formats.reading import Reading
from podium.formats.values.words import parse_outcomes, parse_places, parse_seats
from podium.history.history import PLAIN_COLUMNS
from podium.history.text import as_text


def stack(parts: Sequence[Mapping[str, pl.Series]], present: Sequence[pl.Series]) -> pl.DataFrame:
    """Entries in the sheet's order, from each part's cells where it is present. `side` is the part."""
    height = len(present[0])
    filled = np.flatnonzero(np.column_stack([flags.to_numpy() for flags in present])).astype(np.uint32)
    row = filled // np.uint32(len(parts))
    part = filled - row * np.uint32(len(parts))
    at = pl.Series(part * np.uint32(height) + row)
    entries = {"row": pl.Series(row), "side": pl.Series(part.view(np.int32))}
    for name in dict.fromkeys(name for cells in parts for name in cells):
        given = [cells[name] for cells in parts if name in cells and cells[name].count()]
        kinds = {cells.dtype for cells in given}
        numbers = bool(kinds) and all(kind.is_numeric() for kind in kinds)
        kind = kinds.pop() if len(kinds) == 1 else pl.Float64() if numbers else pl.String()
        blank = pl.repeat(None, height, dtype=kind, eager=True)
        pieces = [cells[name] if name in cells and cells[name].count() else blank for cells in parts]
        entries[name] = pl.concat(
            [as_text(p) if kind == pl.String else p.cast(kind) for p in pieces], rechunk=True
        ).gather(at)
    return pl.DataFrame(entries)


def rows_in(entries: pl.DataFrame) -> int:
    """How many of the sheet's rows have entries."""
    return int(entries["row"].ne_missing(entries["row"].shift()).sum())


def typed(columns: Columns, entries: pl.DataFrame) -> pl.DataFrame:
    """Parse the entries' results. A `result` of win, draw or loss becomes `winner`."""
    origin = columns.origin.gather(entries["row"])
    for name, parse in (("place", parse_places), ("result", parse_outcomes), ("seat", parse_seats)):
        if name in entries.columns:
            entries = entries.with_columns(parse(entries[name], origin).alias(name))
    if "score" in entries.columns:
        scores, unfinished = read_scores(columns, entries["score"], origin)
        entries = with_unfinished(columns, entries.with_columns(score=scores), "row", unfinished)
    if "result" in entries.columns:
        result = pl.col("result")
        if entries["side"].max() == 1:  # "Player 1 won" also says how player 2 did
            entries = entries.with_columns(result.fill_null(1 - result.max().over("row")))
        entries = entries.with_columns(winner=best_outcome("row")).drop("result")
    return entries


def best_outcome(match: str) -> pl.Expr:
    """The winners by a column `result`. Two players who drew share the win over a third who lost."""
    result = pl.col("result")
    return (result > 0) & (result == result.max().over(match))


def finish(columns: Columns, entries: pl.DataFrame, layout: str, sides: Sequence[str] = ()) -> Reading:
    """Add what each entry's row says of its match. `sides` is what the headers call them."""
    row = entries["row"]
    columns.note("skipped rows without a match ({})", columns.height - rows_in(entries))
    match, labels = _labels(columns)
    details = match_details(columns, match)
    if "date" in details:
        details["date"] = _under_headings(details["date"], row)
    elif "event" not in details:
        details.pop("round", None)  # nothing says where the rounds start again
    plain = {name: cells.rechunk().gather(row) for name, cells in details.items()}
    plain["match"] = labels.gather(row)
    plain |= entries.to_dict()
    table = pl.DataFrame({name: plain[name] for name in PLAIN_COLUMNS if name in plain})
    origin = columns.origin.gather(row)
    return Reading(
        table, origin, layout, columns.titles_used(), columns.notes, side=entries["side"], sides=sides
    )


def _labels(columns: Columns) -> tuple[Column | None, pl.Series]:
    """The matches' own ids if each row has a different one, and otherwise their numbers from 1."""
    for column in match_id_columns(columns)[:1]:
        labels = columns.labels(column.cells).rechunk()
        rising = labels.dtype.is_integer() and (labels > labels.shift()).all()
        if not labels.has_nulls() and (rising or labels.n_unique() == columns.height):
            columns.take(column)
            return column, labels
    return None, pl.int_range(1, columns.height + 1, eager=True)


def _under_headings(dates: pl.Series, row: pl.Series) -> pl.Series:
    """A date that stands alone in its row heads the matches below it."""
    if not dates.has_nulls():
        return dates
    alone = ~pl.int_range(len(dates), dtype=pl.UInt32, eager=True).is_in(row.implode())
    return dates.forward_fill() if (alone & dates.is_not_null()).any() else dates
