"""Where a table came from, so that a message can name the file and the row."""

from dataclasses import dataclass

import polars as pl

from podium.errors import InputError, PodiumError


@dataclass(frozen=True)
class Origin:
    """`rows` is the source's number for the table's first row, or for each of its rows."""

    name: str = ""
    rows: int | pl.Series | None = None

    def row(self, index: int) -> int | None:
        if isinstance(self.rows, pl.Series):
            return int(self.rows[int(index)])
        return None if self.rows is None else self.rows + int(index)

    def error(
        self, index: int | None, cause: str, cure: str, kind: type[PodiumError] = InputError
    ) -> PodiumError:
        """An error about the table's row `index`, or with None about the whole table."""
        return kind(cause, cure, source=self.name, row=None if index is None else self.row(index))

    def filter(self, kept: pl.Series) -> "Origin":
        """The origin of the table after the same filter."""
        if self.rows is None:
            return self
        rows = self.rows.filter(kept) if isinstance(self.rows, pl.Series) else kept.arg_true() + self.rows
        return Origin(self.name, rows)


def first_true(flags: pl.Series) -> int | None:
    """The index of the first row at fault, if any is."""
    return int(flags.arg_true()[0]) if flags.any() else None
