"""Rows among the results that are none: totals, averages, headings and remarks."""

from dataclasses import replace

import polars as pl

from podium.formats.layouts.columns import Columns
from podium.formats.values.dates import is_date
from podium.history.text import as_text

_TOTAL = (
    r"(?i)^\s*(?:(?:grand |sub ?|season |running )?totals?|sum|summe|gesamt|average|avg\.?|mean|median|"
    r"durchschnitt|moyenne|wins|games(?: played)?|win ?(?:%|rate))"
    r"(?: (?:score|points|wins|games|place))?\s*:?\s*$"
)
_TYPED_ROWS = 20_000  # a longer table comes from a program, which may add a total but only at the end


def without_asides(columns: Columns) -> Columns:
    skipped = 0 if columns.height <= _TYPED_ROWS else columns.height - 100
    table = columns.sheet.table.slice(skipped)
    if not columns.all or all(kind != pl.String for kind in table.dtypes[:2]):
        return columns
    filled = table.select(pl.sum_horizontal(pl.all().is_not_null())).to_series()
    first = table.select(pl.coalesce(as_text(cells) for cells in table[:, :2])).to_series()
    total = first.str.contains(_TOTAL).fill_null(False)
    if columns.all[0].header.role in ("player", "team"):  # somebody may be called Sum, but not only once
        total &= first.is_unique() & (filled < table.width)
    lone = (filled == 1) & table.to_series().is_not_null() & (table.width > 2)
    rows = lone.arg_true()
    remarks = rows.filter(
        pl.Series([not is_date(cell or "") for cell in first.gather(rows)], dtype=pl.Boolean)
    )
    aside = total.scatter(remarks, True)
    if not aside.any():
        return columns
    kept = columns.filter(pl.concat([pl.repeat(True, skipped, eager=True), ~aside]))
    row = columns.origin.row(skipped + aside.arg_true()[0])
    note = f"skipped totals and remarks ({aside.sum():,}), the first at row {row}"
    return replace(kept, sheet=replace(kept.sheet, notes=(*kept.sheet.notes, note)))
