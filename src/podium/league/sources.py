"""Read what is to be imported."""

import re
from dataclasses import fields
from pathlib import PurePath
from typing import Any

from podium.errors import SettingError, choose_from, quoted
from podium.formats.options import ReadOptions
from podium.formats.read import Source, preview, read_results
from podium.formats.source import fetch
from podium.history.history import History

_OPTIONS = [option.name for option in fields(ReadOptions)]
_ZONED_TIME = re.compile(r"(?i)\d{4}.*\d:\d\d(:\d\d(\.\d+)?)?\s*(Z|UTC|GMT|(UTC|GMT)?[-+]\d\d(:?\d\d)?)\s*$")
_ROWS_TO_LOOK_AT = 100


def read(source: Source, options: dict[str, Any], time_zone: str) -> tuple[History, bool]:
    """The history, and whether its times are in UTC where the league's are not."""
    for name in options.keys() - _OPTIONS:
        raise SettingError(f"There is no reading option {quoted(name)}.", choose_from(name, _OPTIONS))
    how = ReadOptions(**options)
    if isinstance(source, History):
        return read_results(source.to_frame(), how) if options else source, False
    if isinstance(source, str | PurePath):
        source = fetch(source)  # a pipe can be read only once
    history = read_results(source, how)
    dates = history.matches.get_column("date", default=None)
    timed = dates is not None and (dates != dates.dt.truncate("1d")).any()
    return history, time_zone != "UTC" and timed and _has_time_zones(source, how)


def _has_time_zones(source: Source, how: ReadOptions) -> bool:
    """Reading turns times with a zone into UTC, and leaves no sign that it did."""
    sheets = preview(source, how, _ROWS_TO_LOOK_AT)
    return any(_ZONED_TIME.search(cell) for sheet in sheets for row in sheet.rows for cell in row if cell)
