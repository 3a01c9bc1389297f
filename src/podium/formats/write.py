"""Write a table as CSV, TSV, JSON, JSON Lines, Parquet or xlsx, such that it reads back unchanged."""

import io
import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import polars as pl

from podium.errors import InputError, LimitError, SettingError, quoted
from podium.formats.formulas import escaped

_XLSX_ROWS = 1_048_575  # below the header
_FIRST_EXCEL_DAY = datetime(1900, 3, 1)


def as_csv(table: pl.DataFrame, separator: str = ",") -> str:
    return _dates_as_text(escaped(table)).write_csv(separator=separator)


def as_json(table: pl.DataFrame) -> str:
    return _dates_as_text(table).write_json() + "\n"


def as_parquet(table: pl.DataFrame) -> bytes:
    table.write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


def as_xlsx(table: pl.DataFrame) -> bytes:
    from xlsxwriter import Workbook

    if table.height > _XLSX_ROWS:
        raise LimitError(
            f"A worksheet holds {_XLSX_ROWS:,} rows, not {table.height:,}.", "Save as CSV or Parquet."
        )
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet("Podium")
        sheet.freeze_panes(1, 0)
        bold = book.add_format({"bold": True})
        for at, column in enumerate(table):
            # Never `write`, which would take text for a formula or a link
            write, style = sheet.write_string, None
            if column.dtype == pl.Boolean:
                write = sheet.write_boolean
            elif column.dtype.is_numeric() and _fits_a_double(column):
                write, column = sheet.write_number, column.cast(pl.Float64).fill_nan(None)
            elif column.dtype in (pl.Date, pl.Datetime) and _fits_excel_dates(column):
                write = sheet.write_datetime
                style = book.add_format(
                    {"num_format": "yyyy-mm-dd" + ("" if _whole_days(column) else " hh:mm:ss")}
                )
            else:
                column = _dates_as_text(column.to_frame()).to_series().cast(pl.String)
            sheet.write_string(0, at, column.name, bold)
            for row, value in enumerate(column, 1):
                if value is not None:
                    write(row, at, value, style)
            sheet.set_column(
                at, at, 2 + min(40, max(len(str(value)) for value in (column.name, *column.head(100))))
            )
    return buffer.getvalue()


FORMATS: dict[str, Callable[[pl.DataFrame], bytes]] = {
    ".csv": lambda table: as_csv(table).encode(),
    ".tsv": lambda table: as_csv(table, "\t").encode(),
    ".json": lambda table: as_json(table).encode(),
    ".jsonl": lambda table: _dates_as_text(table).write_ndjson().encode(),
    ".parquet": as_parquet,
    ".xlsx": as_xlsx,
}


def write_table(table: pl.DataFrame, path: Path) -> None:
    """Save a table in the format that the file's ending names."""
    # An existing file without an ending could be anything, a league included.
    if (encode := FORMATS.get(path.suffix.lower() or ("" if path.is_file() else ".csv"))) is None:
        cause = f"{quoted(path.name)} does not end in a format that tables are saved in."
        raise SettingError(cause, f"End the name with one of {', '.join(FORMATS)}.", source=str(path))
    write_file(encode(table), path)


def write_file(data: bytes, path: Path) -> None:
    """A failed write leaves an older file whole."""
    try:
        if path.is_file():
            _replace(path.resolve(), data)
        else:
            path.write_bytes(data)
    except OSError as error:
        raise InputError(
            f"Cannot write the file: {error.strerror}.", "Choose another.", source=str(path)
        ) from error


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.touch(path.stat().st_mode)
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _dates_as_text(table: pl.DataFrame) -> pl.DataFrame:
    """ISO 8601, with a time only in a column that has some."""
    texts = []
    for column in table:
        if isinstance(column.dtype, pl.Datetime):
            zone = "%:z" if column.dtype.time_zone else ""
            texts.append(
                column.dt.to_string(
                    "%Y-%m-%d" if not zone and _whole_days(column) else f"%Y-%m-%dT%H:%M:%S%.f{zone}"
                )
            )
    return table.with_columns(texts)


def _whole_days(column: pl.Series) -> bool:
    return (column.dt.truncate("1d") == column).all()


def _fits_a_double(column: pl.Series) -> bool:
    """Long ids and very large prizes would lose digits, and a cell cannot hold infinity."""
    size = column.cast(pl.Float64).fill_nan(None).abs()
    return (size.is_finite() if column.dtype.is_float() else size < 1e15).all()


def _fits_excel_dates(column: pl.Series) -> bool:
    """Excel's dates start in 1900, and come back to the millisecond at best."""
    moments = column.cast(pl.Datetime("us"))
    return ((moments >= _FIRST_EXCEL_DAY) & (moments.dt.microsecond() == 0)).all()
