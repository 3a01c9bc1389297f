"""A row a match, with its players in one cell: beside a winner or their scores, or in finishing order."""

import polars as pl

from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.entries import finish, typed
from podium.formats.layouts.match_results import with_verdict
from podium.formats.layouts.seating import split_cell
from podium.formats.layouts.verdicts import Sides
from podium.formats.reading import Reading
from podium.history.origin import first_true
from podium.history.text import as_text

_BETWEEN = r"(?i)\s*(?:[\n,;|>/]|\svs?\.?\s)\s*"
_BETWEEN_TOO = r"(?i)\s*(?:[&+]|\sand\s)\s*"


LAYOUT = "lists of players"


def recognise(columns: Columns, *, played: bool = True) -> Reading | None:
    """Matches that have not been `played` get every side in first place."""
    lists = [c for role in ("player", "place", "result") for c in columns.having(role) if _is_list(c)]
    for column in lists:
        if not column.chosen and not _may_list_names(columns, column):
            continue
        names = _items(as_text(columns.take(column)).str.replace_all(_BETWEEN_TOO, ","))
        entries = pl.DataFrame({"player": names}).with_row_index("row")
        for role in ("score", "place") if played else ():
            if found := next((c for c in columns.having(role) if _is_list(c, numbers=True)), None):
                entries = entries.with_columns(_matching(columns, found, names).alias(role))
        entries = entries.with_columns(side=pl.int_ranges(names.list.len(), dtype=pl.Int32)).filter(
            names.list.len() > 0
        )
        entries = typed(columns, entries.explode(entries.columns[1:]))
        if not played:
            return finish(columns, entries.with_columns(place=1), "fixtures")
        if column.header.role != "player":
            return finish(columns, entries.with_columns(place=pl.col("side") + 1), "names in finishing order")
        entries = with_verdict(columns, entries, Sides(["1", "2"] if names.list.len().max() == 2 else [], []))
        if {"score", "place", "winner"} & set(entries.columns):
            return finish(columns, entries, LAYOUT)
        columns = columns.afresh()
    return None


def _may_list_names(columns: Columns, column: Column) -> bool:
    """The comma under "Player" is in "Lee, Ann", and that under "Place" in an address."""
    if column.header.role == "player":
        return column.header.plural
    return column.title.lower() != "place" and all(c.header.plural for c in columns.having("player"))


def _is_list(column: Column, *, numbers: bool = False) -> bool:
    cells = as_text(column.cells.drop_nulls().head(100)).drop_nulls()
    several = sum(len(split_cell(cell)) > 1 or ">" in cell or " vs" in cell for cell in cells)
    worded = cells.str.contains(r"\p{L}").all() and not cells.str.contains(r"^\W*\w?\W+\d").any()
    return 2 * several > len(cells) and worded != numbers


def _items(cells: pl.Series) -> pl.Series:
    """Also for a list as Python or JSON prints it."""
    items = cells.str.strip_chars("[] ").str.replace_all(_BETWEEN, "\n").str.split("\n")
    return items.list.eval(pl.element().str.replace(r"""^['"](.*)['"]$""", "$1").filter(pl.element() != ""))


def _matching(columns: Columns, column: Column, names: pl.Series) -> pl.Series:
    values = _items(as_text(columns.take(column)))
    if (row := first_true(values.list.len().fill_null(0) != names.list.len().fill_null(0))) is not None:
        raise columns.refusal(
            "The lists of players and of results differ in length.", "Give each player one.", row
        )
    return values
