"""Put figures about each player in each match back onto the rows of the table that they came from."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from podium.errors import InputError
from podium.formats.containers.frames import is_pandas, to_polars
from podium.formats.containers.registry import is_file
from podium.formats.filters import filtered
from podium.formats.fixtures import read_fixtures
from podium.formats.options import ReadOptions
from podium.formats.read import Source, history_of, only_sheet
from podium.formats.sheet_choice import read_sheets
from podium.history.history import History

_OF_THE_MATCH_ALONE = ("team_rating_before", "opponent_rating_before")  # a wide row's other sides say it


@dataclass(frozen=True)
class OwnTable:
    """A user's table, and its matches."""

    frame: Any  # pandas, or else Polars
    history: History  # whose origin's `positions` number the cells of a grid of rows and sides
    prefixes: list[str]  # one for each side where a row is a whole match, and otherwise none

    def with_figures(self, history: History, figures: pl.DataFrame) -> Any:
        """`figures` has a row for each row of the arrays of `history`, which holds this table's matches."""
        assert history.origin.positions is not None
        cell = history.origin.positions.gather(history.source_row)
        if cell.has_nulls():
            cell, figures = cell.drop_nulls(), figures.filter(cell.is_not_null())
        if self.prefixes:
            figures = figures.drop(_OF_THE_MATCH_ALONE, strict=False)
        width = len(self.prefixes) or 1
        if np.bincount(cell.to_numpy()).max() > 1:  # team mates in one row get their mean
            grouped = figures.group_by(cell.alias("cell")).mean()
            cell, figures = grouped["cell"], grouped.drop("cell")
        source = np.full(len(self.frame) * width, -1, np.int32)
        source[cell.to_numpy()] = np.arange(len(cell), dtype=np.int32)
        added: dict[str, pl.Series] = {}
        for side, prefix in enumerate(self.prefixes or [""]):
            rows = pl.Series(source[side::width]).replace(-1, None)
            added |= {prefix + column.name: column for column in figures.select(pl.all().gather(rows))}
        # Another model's, from an earlier call
        stale = [name for p in self.prefixes or [""] if (name := f"{p}deviation_before") not in added]
        if is_pandas(self.frame):
            return self.frame.drop(columns=stale, errors="ignore").assign(
                **{name: column.to_numpy(writable=True) for name, column in added.items()}
            )
        return self.frame.drop(stale, strict=False).with_columns(**added)


def read_own_table(source: Source, options: ReadOptions, fixtures_of: History | None = None) -> OwnTable:
    """Results or, given the history that they follow, fixtures."""
    if isinstance(source, History):
        raise InputError("A History has no table to add columns to.", "Give the frame or the file itself.")
    if not is_file(source) and not is_pandas(source):
        source = to_polars(source)
    sheet = only_sheet(source, options)
    positions = pl.int_range(sheet.table.height, eager=True)
    if is_file(source):
        source = sheet.table
    elif isinstance(sheet.origin.rows, pl.Series):  # blank rows are gone, or lists have been unpacked
        positions = sheet.origin.rows.cast(pl.Int64)
        if positions.is_duplicated().any():
            cause = "A row of this frame holds a list of players, and has no room for each one's figures."
            raise sheet.origin.error(None, cause, "Give each player a row, or each side a column.")
    sheet = replace(sheet, origin=replace(sheet.origin, positions=positions))
    if fixtures_of is None:
        reading = filtered(read_sheets([sheet], replace(options, sheet=None)), options)
    else:
        reading = read_fixtures(sheet, options, fixtures_of.layout)
        reading = filtered(reading, options if "game" in reading.table else replace(options, game=None))
    prefixes = []
    if reading.side is not None and reading.origin.positions is not None:
        sides = reading.sides or [str(n + 1) for n in range(int(reading.side.to_numpy().max()) + 1)]
        prefixes = [_prefix(side) for side in sides]
        cells = reading.origin.positions * len(sides) + reading.side
        reading = replace(reading, origin=replace(reading.origin, positions=cells))
    elif reading.layout.endswith("for each match"):
        cause = "With a column for each match, a row has no room for each match's figures."
        raise sheet.origin.error(None, cause, "Give each match a row, or each player in each match.")
    return OwnTable(source, history_of(reading, options), prefixes)


def _prefix(side: str) -> str:
    """ "home_" for the side "home", and "side_1_" for the sides "1" and "a"."""
    return f"side_{side}_" if re.fullmatch(r"\d+|[a-z]", side) else f"{side}_" if side else ""
