"""The two files that are published when a contest closes: its statement, and its races."""

import os
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from podium.errors import InputError, quoted
from podium.formats.sheet import Sheet
from podium.formats.source import Upload, fetch
from podium.formats.write import FORMATS, write_file
from podium.history.names import name_key, tidy_name
from podium.history.origin import Origin, first_true
from podium.prizes.races import COLUMNS, MAX_VERSION, Races
from podium.prizes.statement import Statement

STATEMENT, RESULTS = "statement.json", "results.csv"
_AS_PUBLISHED = "Give the results as they were published with the statement."


@dataclass(frozen=True)
class StatementFiles:
    statement: Statement
    results: pl.DataFrame
    remarks: tuple[str, ...] = ()  # on how the results were read

    def save(self, folder: str | Path) -> tuple[Path, Path]:
        """Write `statement.json` and `results.csv`, ready to be published. Nothing is overwritten."""
        paths = Path(folder, STATEMENT), Path(folder, RESULTS)
        contents = self.statement.as_json().encode(), FORMATS[".csv"](self.results)
        for path, content in zip(paths, contents, strict=True):
            if path.is_file() and path.read_bytes() != content:  # its checksum may have been announced
                cure = "Choose another folder, or move that file away."
                raise InputError("Another file is there already.", cure, source=str(path))
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"Cannot write there: {error.strerror}."
            raise InputError(cause, "Choose another folder.", source=str(folder)) from error
        for path, content in zip(paths, contents, strict=True):
            write_file(content, path)
        return paths


def read_statement(source: Upload | str | os.PathLike[str]) -> Statement:
    file = fetch(source if isinstance(source, Upload) else os.fspath(source))
    return Statement.from_json(file.utf8(None)[0], file.name)


def read_races(sheet: Sheet) -> tuple[Races, dict[int, str]] | None:
    """A statement's results, and the entrants' names if it has them. None for any other table."""
    cells, origin = {name_key(column.name): column for column in sheet.table}, sheet.origin
    if not cells.keys() >= {*COLUMNS}:
        return None
    if sheet.table.is_empty():
        raise origin.error(None, "There are no races.", _AS_PUBLISHED)
    table = pl.DataFrame({name: _whole_numbers(name, cells[name], origin) for name in COLUMNS})
    again = ~table.select(pl.struct("match", "entrant").is_first_distinct()).to_series()
    if (row := first_true(again)) is not None:
        raise origin.error(row, f"Entrant {table['entrant'][row]} is in this match twice.", _AS_PUBLISHED)
    names = _names(table["entrant"], cells["player"], origin) if "player" in cells else {}
    return Races.of(table, origin), names


def _whole_numbers(name: str, cells: pl.Series, origin: Origin) -> pl.Series:
    number = cells.str.strip_chars().cast(pl.Float64, strict=False)
    fits = (number % 1 == 0) & number.is_between(0, MAX_VERSION if name == "version" else 2**31 - 1)
    if (row := first_true(~fits.fill_null(False))) is not None:
        raise origin.error(row, f"{quoted(cells[row] or '')} is no {name}.", _AS_PUBLISHED)
    return number.cast(pl.Int64)


def _names(entrants: pl.Series, cells: pl.Series, origin: Origin) -> dict[int, str]:
    rows = pl.DataFrame({"entrant": entrants, "name": cells}).with_row_index().drop_nulls()
    names: dict[int, str] = {}
    for row, entrant, typed in rows.unique(["entrant", "name"], keep="first", maintain_order=True).rows():
        if name_key(names.setdefault(entrant, tidy_name(typed))) != name_key(typed):
            cause = f"Entrant {entrant} is both {quoted(names[entrant])} and {quoted(typed)}."
            raise origin.error(row, cause, _AS_PUBLISHED)
    return names
