"""Where a table came from, so that a message can name the file and the row."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import polars as pl

from podium.errors import InputError, PodiumError
from podium.history.text import as_type


@dataclass(frozen=True)
class Origin:
    """`rows` is the source's number for the table's first row, or for each of its rows."""

    name: str = ""
    rows: int | pl.Series | None = None
    row_names: pl.Series | None = None  # in place of `name`, where the rows come from several sheets
    utc: bool = False  # the source's times had zones, and were turned into UTC
    newest_first: bool = False  # as its dates show or, where they cannot, as the user says
    types: Mapping[str, pl.DataType] = field(default_factory=dict)  # a frame's own, by plain column
    positions: pl.Series | None = None  # each row's index in the source, where results are to be put back

    def row(self, index: int) -> int | None:
        if isinstance(self.rows, pl.Series):
            return int(self.rows[int(index)])
        return None if self.rows is None else self.rows + int(index)

    def error(
        self, index: int | None, cause: str, cure: str, kind: type[PodiumError] = InputError
    ) -> PodiumError:
        """An error about the table's row `index`, or with None about the whole table."""
        if index is None:
            return kind(cause, cure, source=self.name)
        name = self.name if self.row_names is None else self.row_names[int(index)]
        return kind(cause, cure, source=name, row=self.row(index))

    def filter(self, kept: pl.Series) -> "Origin":
        """The origin of the table after the same filter."""
        return self.gather(kept.arg_true())

    def gather(self, indices: pl.Series) -> "Origin":
        """The origin of a table made of these rows."""
        if self.rows is None:
            return self
        rows = self.rows.gather(indices) if isinstance(self.rows, pl.Series) else indices + self.rows
        names, positions = (
            None if by is None else by.gather(indices) for by in (self.row_names, self.positions)
        )
        return replace(self, rows=rows, row_names=names, positions=positions)

    def retyped(self, table: pl.DataFrame) -> pl.DataFrame:
        """A table of results with the source's own types, so that the two can be joined."""
        return table.with_columns(
            as_type(table[name], self.types[name]) for name in self.types if name in table
        )


def first_true(flags: pl.Series) -> int | None:
    """The index of the first row at fault, if any is."""
    return int(flags.arg_true()[0]) if flags.any() else None
