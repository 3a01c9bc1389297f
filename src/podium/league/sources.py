"""Read what is to be imported."""

from contextlib import suppress
from dataclasses import fields
from typing import Any

import polars as pl

from podium.errors import PodiumError, SettingError, choose_from, quoted
from podium.formats.options import ReadOptions
from podium.formats.read import Source, read_results, read_sheet
from podium.history.history import History

_OPTIONS = [option.name for option in fields(ReadOptions)]
_ZONED_TIME = r"(?i)\d:\d\d(:\d\d(\.\d+)?)?\s*(Z|UTC|GMT|(UTC|GMT)?[-+]\d\d?(:?\d\d)?)\s*$"
_ROWS_TO_LOOK_AT = 100


def read(source: Source, options: dict[str, Any]) -> History:
    for name in options.keys() - _OPTIONS:
        raise SettingError(f"There is no reading option {quoted(name)}.", choose_from(name, _OPTIONS))
    if isinstance(source, History) and not options:
        return source
    return read_results(source.to_frame() if isinstance(source, History) else source, ReadOptions(**options))


def had_time_zones(source: Source, history: History) -> bool:
    """Whether the source's times came with a zone. Reading turns those into UTC, and leaves no sign of it."""
    dates = history.matches.get_column("date", default=None)
    if isinstance(source, History) or dates is None or (dates == dates.dt.truncate("1d")).all():
        return False
    with suppress(PodiumError):  # not every source is a sheet
        cells = read_sheet(source).table.head(_ROWS_TO_LOOK_AT)
        return any(cells.select(pl.col(pl.String).str.contains(_ZONED_TIME).any()).row(0))
    return False
