"""Choose the reader for a source."""

import importlib
import os
import re
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias

from podium.formats.containers.frames import sheet_of_frame
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.sheet import Sheet
from podium.formats.source import Upload, fetch

Source: TypeAlias = Any  # a path, "-", an Upload, or a Polars, pandas or Arrow frame


class _Reader(NamedTuple):
    # Has `read(file: Upload, options: ReadOptions)`, which returns sheets for the layouts to recognise or,
    # where the format fixes the layout, a Reading. It is imported when a file needs it.
    module: str
    suffixes: tuple[str, ...]
    start: bytes  # a pattern for the first bytes, which settles a file whose ending is not listed


_BLANK = rb"(?:\xef\xbb\xbf)?\s*"
_GO_FILE = (
    rb"(?ms).*?(<Tournament\s"  # OpenGotha's root element
    rb"|^(\xef\xbb\xbf)?[; ]+(EV|CL|DT)\["  # a header of an EGD table
    rb"|\s\d{1,2}[kdpKDP]\s[^\n,]*\s\d+[-+=]/?[wb]?\d?\s)"  # or a row of one: a grade, and later a game
)
_READERS = (
    _Reader("containers.workbook", (".xlsx", ".xlsm", ".xlsb", ".ods"), rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    _Reader("containers.parquet", (".parquet",), rb"PAR1"),
    _Reader("containers.pgn", (".pgn",), _BLANK + rb'\[\w+ +"'),
    _Reader(
        "containers.records", (".json", ".jsonl", ".ndjson", ".bgsplay"), _BLANK + rb'\{\s*"|\s*\[\s*[{\[]'
    ),
    _Reader("go.files", (".xml", *(f".h{digit}" for digit in range(10))), _GO_FILE),
    _Reader("containers.delimited", (), rb""),
)


def is_file(source: Source) -> bool:
    return isinstance(source, str | os.PathLike | Upload)


def open_source(source: Source, options: ReadOptions) -> list[Sheet] | Reading:
    if not is_file(source):
        return [sheet_of_frame(source)]
    file = fetch(PurePath(source) if isinstance(source, os.PathLike) else source)
    if not file.data or file.data.isspace():
        raise file.error("The file is empty.", "Check that it was saved.")
    by_ending = [reader for reader in _READERS if file.suffix in reader.suffixes]
    by_start = [reader for reader in _READERS if re.match(reader.start, file.data[:1000])]
    module = importlib.import_module(f"podium.formats.{(by_ending or by_start)[0].module}")
    opened: list[Sheet] | Reading = module.read(file, options)
    return opened
