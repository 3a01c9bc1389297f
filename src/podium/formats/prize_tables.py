"""Read the tables that prizes are checked against or paid by: a contest's races, and standings."""

import polars as pl

from podium.errors import quoted
from podium.formats.layouts.columns import label_columns
from podium.formats.options import ReadOptions
from podium.formats.read import Source, read_sheet
from podium.formats.values.words import place_of
from podium.history.names import name_key, tidy_name
from podium.history.origin import first_true
from podium.prizes.races import COLUMNS, MAX_VERSION, Races

_EXPORT = "Give the results that came with the statement, or the contest's own export of them."


def read_races(source: Source) -> tuple[Races, dict[int, str]]:
    """A contest's exported results, and the entrants' names if it has them."""
    sheet = read_sheet(source)
    cells, origin = {name_key(column.name): column for column in sheet.table}, sheet.origin
    numbers = {}
    for name in COLUMNS:
        if name not in cells:
            raise origin.error(None, f"The column {name} is missing.", _EXPORT)
        number = cells[name].str.strip_chars().cast(pl.Float64, strict=False)
        fits = (number % 1 == 0) & number.is_between(0, MAX_VERSION if name == "version" else 2**31 - 1)
        if (row := first_true(~fits.fill_null(False))) is not None:
            raise origin.error(row, f"{quoted(cells[name][row] or '')} is no {name}.", _EXPORT)
        numbers[name] = number.cast(pl.Int64)
    if sheet.table.is_empty():
        raise origin.error(None, "There are no races.", _EXPORT)
    table = pl.DataFrame(numbers)
    if (
        row := first_true(~table.select(pl.struct("match", "entrant").is_first_distinct()).to_series())
    ) is not None:
        raise origin.error(row, f"Entrant {table['entrant'][row]} is in this match twice.", _EXPORT)
    names: dict[int, str] = {}
    if "player" in cells:
        named = table.select("entrant", name=cells["player"]).with_row_index().drop_nulls()
        for row, entrant, typed in named.unique(
            ["entrant", "name"], keep="first", maintain_order=True
        ).rows():
            if name_key(names.setdefault(entrant, tidy_name(typed))) != name_key(typed):
                cause = f"Entrant {entrant} is both {quoted(names[entrant])} and {quoted(typed)}."
                raise origin.error(row, cause, _EXPORT)
    return Races.of(table, origin), names


def read_standings(source: Source, options: ReadOptions) -> pl.DataFrame | None:
    """Player and rank, from a table with a place for each name and no matches; otherwise None."""
    columns = label_columns(read_sheet(source, options), options)
    players, places = columns.find("player") or columns.find("team"), columns.find("place", place_of)
    if not players or not places or len(columns.having("player")) > 1:
        return None
    grouping = [column for role in ("match", "game", "date", "round") for column in columns.having(role)]
    if any(name_key(column.title) in ("match", "game") for column in grouping):
        return None
    names, origin = [tidy_name(name or "") for name in players.cells], columns.origin
    twice = first_true(~pl.Series([name_key(name) for name in names]).is_first_distinct())
    if twice is not None and grouping:
        return None
    if twice is not None:
        raise origin.error(twice, f"{quoted(names[twice])} is listed twice.", "Keep one row a player.")
    ranks = [place_of(cell.strip().lower()) if cell else None for cell in places.cells]
    for row, (name, cell, rank) in enumerate(zip(names, places.cells, ranks, strict=True)):
        if not name or (cell and rank is None):
            cause = f"{quoted(cell)} is no place." if name else "The player's name is blank."
            raise origin.error(row, cause, "Correct it, or delete the row.")
    return pl.DataFrame({"player": names, "rank": pl.Series(ranks, dtype=pl.Float64).cast(pl.Int64)})
