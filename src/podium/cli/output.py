"""Tables go to standard output, and everything else to standard error."""

import re
import sys
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from podium.advice import label
from podium.cli.options import Format

if TYPE_CHECKING:
    import polars as pl

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def as_text(text: str) -> str:
    """Spell out control characters, so that a name cannot move the cursor or recolour the terminal."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def remark(*lines: str) -> None:
    for line in lines:
        print(as_text(line), file=sys.stderr)


def show(
    table: "pl.DataFrame",
    form: Format,
    output: Path | None = None,
    decimals: int | Mapping[str, int] = 1,
) -> None:
    """Print or save a table. `decimals`, for all columns or by column, rounds only the human form."""
    from podium.formats import write

    if output is not None:
        write.write_table(table, output)
        remark(f"Saved {table.height:,} rows to {output}.")
    elif form is Format.TABLE:
        encoding = sys.stdout.encoding or "utf-8"
        text = "".join(f"{line}\n" for line in _aligned(table, decimals))
        sys.stdout.write(text.encode(encoding, "replace").decode(encoding))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write((write.as_csv if form is Format.CSV else write.as_json)(table).encode())
    sys.stdout.flush()


def _aligned(table: "pl.DataFrame", decimals: int | Mapping[str, int]) -> Iterable[str]:
    from rich.cells import cell_len

    columns = []
    for column in table:
        places = decimals if isinstance(decimals, int) else decimals.get(column.name, 1)
        cells = [label(column.name), *(_cell(value, places) for value in column)]
        widths = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        widest, right = max(widths), column.dtype.is_numeric()
        padded = [
            " " * (widest - width) + cell if right else cell + " " * (widest - width)
            for cell, width in zip(cells, widths, strict=True)
        ]
        columns.append([padded[0], "-" * widest, *padded[1:]])
    return ("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _cell(value: object, decimals: int) -> str:
    if value is None or value is False:
        return ""
    if value is True:
        return "yes"
    if isinstance(value, float):
        return f"{value:z.{decimals}f}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    return as_text(str(value)).replace("\n", " ")
