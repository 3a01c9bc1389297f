"""Write a table as CSV or JSON."""

from pathlib import Path

import polars as pl

from podium.errors import InputError


def as_csv(table: pl.DataFrame) -> str:
    return table.write_csv()


def as_json(table: pl.DataFrame) -> str:
    return table.write_json() + "\n"


def write_table(table: pl.DataFrame, path: Path) -> None:
    """Save a table in the format that the file's ending names."""
    try:
        path.write_text(as_json(table) if path.suffix == ".json" else as_csv(table), encoding="utf-8")
    except OSError as error:
        raise InputError(
            f"Cannot write the file: {error.strerror}.", "Choose another.", source=str(path)
        ) from error
