"""A row a player, with a column for each match: "Name, Game 1, Game 2", or "Name" and a row of dates."""

from dataclasses import replace

import polars as pl

from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.grid import is_result, read_grid
from podium.formats.reading import Reading
from podium.formats.values.dates import is_date, parse_dates
from podium.history.history import PLAIN_COLUMNS
from podium.history.limits import MAX_COLUMNS
from podium.history.origin import Origin
from podium.history.text import as_text

_MATCH_WORDS = ({"game"}, {"match"}, {"round"}, {"week"}, {"game", "no"}, {"match", "no"})


def recognise(columns: Columns) -> Reading | None:
    matches = [column for column in columns.all if _is_match(column) and is_result(column)]
    names = columns.find("player") or columns.find("team") or columns.all[0]
    if len(matches) < 2 or not names.textual or names.header.side or columns.height > MAX_COLUMNS:
        return None
    named = names.cells.is_not_null()
    players = as_text(columns.take(names)).filter(named)
    if players.is_duplicated().any():
        return None
    turned = pl.DataFrame([as_text(columns.take(column)) for column in matches]).filter(named).transpose()
    # The turned grid's rows are the file's columns, which have no number to show.
    unnumbered = Origin(columns.origin.name)
    grid = replace(columns, sheet=replace(columns.sheet, table=turned, origin=unnumbered))
    entries, kind = read_grid(grid, {name: {"": cells} for name, cells in zip(players, turned, strict=True)})
    titles = pl.Series([column.title for column in matches])
    entries = entries.with_columns(match=titles.gather(entries["row"]))
    days = titles.str.replace(r" \[\d+\]$", "")
    if all(map(is_date, days)):
        entries = entries.with_columns(
            date=parse_dates(days, unnumbered, columns.options.date_order).gather(entries["row"])
        )
    table = entries.select(name for name in PLAIN_COLUMNS if name in entries.columns)
    origin = columns.origin.gather(named.arg_true().gather(entries["side"]))
    return Reading(table, origin, f"a column of {kind} for each match", columns.titles_used(), columns.notes)


def _is_match(column: Column) -> bool:
    header = column.header
    numbered = header.side.isdigit() and not header.member and header.words in _MATCH_WORDS
    lettered = header.side in ("g", "r") and header.member.isdigit() and not header.words
    return numbered or lettered or is_date(column.title.split(" [")[0])
