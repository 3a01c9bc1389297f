"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from functools import reduce

import fastexcel
import polars as pl

from podium.errors import quoted
from podium.formats.options import ReadOptions
from podium.formats.sheet import Sheet, sheet_of_grid
from podium.formats.source import Upload
from podium.history.limits import MAX_SPARSE_CELLS
from podium.history.origin import Origin

_LAST_CELL = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_ROUNDED = r"^-?\d+\.\d{6,}$"  # as text, fastexcel gives nine decimals at most
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, fastexcel.FastExcelError)


def read(file: Upload, options: ReadOptions) -> list[Sheet]:
    try:
        errors = _inspect(file) if file.data.startswith(b"PK") else 0
        book = fastexcel.read_excel(file.data)
        sheets = [_sheet(book, name, file, hidden_too=options.sheet is not None) for name in book.sheet_names]
    except _DAMAGED as error:
        cause = "This is not a workbook, or it is damaged or has a password."
        raise file.error(cause, "Save it again as xlsx, ods or CSV.") from error
    notes = (f"cells with errors such as #REF! ({errors:,}) count as blank",) if errors else ()
    return [replace(sheet, notes=notes) for sheet in sheets]


def _inspect(file: Upload) -> int:
    """Check the limits, and count the cells that hold errors: fastexcel does not tell them from blanks."""
    errors = 0
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        parts = archive.infolist()
        file.check_limit("unpacked bytes", sum(part.file_size for part in parts), file.most_unpacked)
        for xml in (archive.read(part) for part in parts if part.filename.startswith("xl/worksheets/")):
            errors += xml.count(b' t="e"')
            if last := _LAST_CELL.search(xml, endpos=4000):
                width = reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, last[1], 0)
                cure = f"Delete the unused rows and columns, up to {(last[1] + last[2]).decode()}."
                file.check_limit("cells a sheet", width * int(last[2]), MAX_SPARSE_CELLS, cure)
    return errors


def _sheet(book: fastexcel.ExcelReader, name: str, file: Upload, *, hidden_too: bool) -> Sheet:
    origin = Origin(f"{file.name}, sheet {quoted(name)}")
    loaded = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string", whitespace_as_null=True)
    if not loaded.width or not (hidden_too or loaded.visible == "visible"):
        return Sheet(pl.DataFrame(), origin, name)
    grid = loaded.to_polars()
    if rounded := [column.name for column in grid if column.str.contains(_ROUNDED).any()]:
        exact = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
        grid = grid.with_columns(
            pl.coalesce(pl.when(pl.col(n).str.contains(_ROUNDED)).then(exact[n].cast(pl.String)), n).alias(n)
            for n in rounded
        )
    return replace(sheet_of_grid(grid, origin), name=name)
