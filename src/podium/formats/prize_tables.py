"""Read the lists that go with prizes: standings to pay by, and teams to enter."""

import polars as pl

from podium.errors import quoted
from podium.formats.layouts.columns import label_columns
from podium.formats.options import ReadOptions
from podium.formats.read import Source, read_sheet
from podium.formats.source import fetch
from podium.formats.values.words import place_of
from podium.history.names import name_key, tidy_name
from podium.history.origin import first_true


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


def read_teams(source: Source) -> list[str]:
    """The names on the lines of a .txt file, or in a table's column of teams."""
    file = fetch(source)
    if file.suffix == ".txt":
        return [line for line in file.utf8(None)[0].decode().splitlines() if line.strip()]
    columns = label_columns(read_sheet(file), ReadOptions())
    if not (teams := columns.find("team") or columns.find("player")):
        raise file.error("No column is headed team or name.", "Add that header, or list them in a .txt file.")
    return [name for name in teams.cells.drop_nulls() if name.strip()]
