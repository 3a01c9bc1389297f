"""Where a table came from, so that a message can name the file and the row."""

from dataclasses import dataclass, replace

import polars as pl

from podium.errors import InputError, PodiumError


@dataclass(frozen=True)
class Origin:
    """`rows` is the source's number for the table's first row, or for each of its rows."""

    name: str = ""
    rows: int | pl.Series | None = None
    row_names: pl.Series | None = None  # in place of `name`, where the rows come from several sheets
    utc: bool = False  # the source's times had zones, and were turned into UTC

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
        return replace(
            self, rows=rows, row_names=None if self.row_names is None else self.row_names.gather(indices)
        )


def first_true(flags: pl.Series) -> int | None:
    """The index of the first row at fault, if any is."""
    return int(flags.arg_true()[0]) if flags.any() else None
