"""CSV and TSV."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

import polars as pl

from podium.errors import InputError
from podium.formats.formulas import unescaped
from podium.formats.options import ReadOptions
from podium.formats.sheet import HEAD_ROWS, Sheet, find_header, sheet_of_grid
from podium.formats.source import Upload, encoding_notes
from podium.history.limits import MAX_CELLS, MAX_COLUMNS, MAX_SPARSE_CELLS
from podium.history.origin import Origin, first_true

_SEPARATORS = ",;\t|"
# Files that people type are small, and Python's reader forgives their blanks and stray quotes.
# Larger ones come from programs, and go to Polars.
_TYPED_BYTES = 500_000
_NARROW = 20  # columns, below which no file within the size limit has too many cells to hold


def read(file: Upload, options: ReadOptions) -> list[Sheet]:
    data, encoding = file.utf8(options.encoding)
    text = data[:_TYPED_BYTES].decode(errors="ignore")
    heads = {separator: _head(text, separator) for separator in _SEPARATORS}
    separator = max(heads, key=lambda key: _likeness(heads[key]))
    head = heads[separator] or [[""]]
    header = find_header(head)[0]
    width = max(map(len, head))
    file.check_limit("columns", width, MAX_COLUMNS)
    if len(data) <= _TYPED_BYTES:
        grid = _typed_grid(file, text, separator)
    else:
        if width > _NARROW:
            file.check_limit("cells", width * data.count(b"\n"), MAX_CELLS)
        grid = _large_grid(file, data, separator, width + 1, "\n" if "\n" in text else "\r")
    _check_width(file, grid, header, len(head[header]), separator)
    sheet = sheet_of_grid(unescaped(grid) if b"'" in data else grid, Origin(file.name))
    return [replace(sheet, decimal_point=separator == ",", notes=encoding_notes(text, encoding))]


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _head(text: str, separator: str) -> list[list[str]]:
    try:
        return list(islice(_rows(text, separator), 2 * HEAD_ROWS))
    except csv.Error:
        return []


def _likeness(rows: list[list[str]]) -> int:
    """The right separator splits the most rows, and brings out a header."""
    split = sum(len(row) > 1 for row in rows)
    return split + find_header(rows)[1] if split else -MAX_COLUMNS


def _typed_grid(file: Upload, text: str, separator: str) -> pl.DataFrame:
    rows: list[list[str]] = []
    try:
        rows.extend(_rows(text, separator))
        # A cell of several lines may be a quote left open, which has swallowed the rows below it.
        if len(rows) < len(io.StringIO(text, newline="").readlines()):
            rows.clear()
            rows.extend(_rows(text, separator, strict=True))
    except csv.Error as error:
        raise _open_quote(file, len(rows) + 1) from error
    width = max(map(len, rows), default=0)
    file.check_limit("columns", width, MAX_COLUMNS)
    file.check_limit("cells", width * len(rows), MAX_SPARSE_CELLS)
    columns = zip_longest(*rows, fillvalue="")
    return pl.DataFrame(
        [
            pl.Series(str(n), [cell.strip() or None for cell in cells], pl.String)
            for n, cells in enumerate(columns)
        ]
    )


def _large_grid(file: Upload, data: bytes, separator: str, width: int, line_end: str) -> pl.DataFrame:
    try:
        return pl.read_csv(
            data,
            has_header=False,
            separator=separator,
            eol_char=line_end,
            schema={str(n): pl.String for n in range(width)},
            null_values="",
            missing_columns="insert",
            truncate_ragged_lines=True,
        )
    except pl.exceptions.PolarsError as error:
        lines = enumerate(io.BytesIO(data), 1)
        raise _open_quote(file, next((n for n, line in lines if line.count(b'"') % 2), None)) from error


def _open_quote(file: Upload, row: int | None) -> InputError:
    return file.error("A quotation mark is not closed.", 'Close it, or write a mark within text as "".', row)


def _check_width(file: Upload, grid: pl.DataFrame, header: int, width: int, separator: str) -> None:
    """A cell past the header's end means that those before it have slipped into the wrong columns."""
    beyond = grid.slice(header)[:, width:]
    if any(column.null_count() < beyond.height for column in beyond):
        row = first_true(beyond.select(pl.any_horizontal(pl.all().is_not_null())).to_series()) or 0
        cure = f"Put quotation marks round any cell that holds a {separator!r}, or add the missing header."
        raise file.error(f"The row has more cells than the header's {width}.", cure, header + row + 1)
