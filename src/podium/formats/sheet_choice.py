"""Choose among a workbook's sheets."""

import re
from dataclasses import replace
from itertools import pairwise

import polars as pl

from podium import advice
from podium.errors import InputError, PodiumError, quoted
from podium.formats.layouts.registry import recognise, unrecognised
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.sheet import Sheet
from podium.history.names import name_key
from podium.history.origin import Origin

_RESULTS_NAME = re.compile(
    r"(?i)(?:(?:all|game|match|raw|form) ?)?(?:results|games|matches|plays|log|data|responses)(?: 1)?"
)


def named_sheets(sheets: list[Sheet], options: ReadOptions) -> list[Sheet]:
    """Those that the user named or, failing that, all with something on them."""
    if options.sheet is None:
        return [sheet for sheet in sheets if not sheet.table.is_empty()] or sheets[:1]
    chosen = {}
    for name in [options.sheet] if isinstance(options.sheet, str | int) else options.sheet:
        by_name = [at for at, sheet in enumerate(sheets) if name_key(sheet.name) == name_key(str(name))]
        found = by_name or [at for at in range(len(sheets)) if str(at + 1) == str(name)]
        if not found:
            cure = f"Choose from {_names(sheets)}." if sheets[0].name else "This kind of file has only one."
            raise InputError(f"There is no sheet {quoted(name)}.", cure, source=_file_name(sheets[0]))
        chosen[found[0]] = sheets[found[0]]
    return list(chosen.values()) or sheets


def read_sheets(sheets: list[Sheet], options: ReadOptions) -> Reading:
    """The results on the one sheet that has any, or on several that continue one another."""
    sheets = named_sheets(sheets, options)
    if len(sheets) == 1 or options.sheet is not None:
        return _joined([(sheet, _read(sheet, options)) for sheet in sheets])
    found: list[tuple[Sheet, Reading | PodiumError]] = []
    for sheet in sheets:
        try:
            if (reading := recognise(sheet, options)) is not None:
                found.append((sheet, reading))
        except PodiumError as error:
            if all(
                title is None or name_key(title) in map(name_key, sheet.table.columns)
                for title in options.columns.values()
            ):
                found.append((sheet, error))
    if not found:
        return _read(max(sheets, key=lambda sheet: sheet.table.height), options)
    # Tables worked out from the results, such as standings, seldom have dates.
    dated = [
        (sheet, one) for sheet, one in found if isinstance(one, PodiumError) or "date" in one.table.columns
    ]
    if any(isinstance(one, Reading) for _, one in dated):
        found = dated
    readings = [(sheet, one) for sheet, one in found if isinstance(one, Reading)]
    if len(readings) == len(found) and _follow_one_another([reading for _, reading in readings]):
        return _joined(readings)
    named = [(sheet, one) for sheet, one in found if _RESULTS_NAME.fullmatch(sheet.name.strip())]
    if len(named) == 1 and len(found) > 1:
        others = [sheet for sheet, _ in found if sheet is not named[0][0]]
        reading = _read(named[0][0], options)
        return replace(reading, notes=[*reading.notes, f"passed over {_names(others)}"])
    for _, one in found:
        if isinstance(one, PodiumError):
            raise one
    cause = f"Several sheets have results: {_names([sheet for sheet, _ in found])}."
    cure = f"Choose one or more, as in {advice.option('sheet', found[0][0].name)}."
    raise InputError(cause, cure, source=_file_name(sheets[0]))


def _read(sheet: Sheet, options: ReadOptions) -> Reading:
    if (reading := recognise(sheet, options)) is None:
        raise unrecognised(sheet, options)
    return reading


def _follow_one_another(readings: list[Reading]) -> bool:
    """A sheet for each season, in one layout. Copies and extracts would overlap."""
    if len(readings) == 1:
        return True
    if len({reading.layout for reading in readings}) > 1:
        return False
    dates = [
        reading.table.get_column("date", default=pl.Series()).drop_nulls().sort() for reading in readings
    ]
    return all(map(len, dates)) and all(
        a[1] < b[0] for a, b in pairwise(sorted((d[0], d[-1]) for d in dates))
    )


def _joined(found: list[tuple[Sheet, Reading]]) -> Reading:
    if len(found) == 1:
        return found[0][1]
    tables, row_names = [], []
    rows: list[int | None] = []
    for sheet, reading in found:
        label = pl.lit(f"{sheet.name}/") + pl.col("match").cast(pl.String)
        tables.append(reading.table.with_columns(match=label))
        rows += map(reading.origin.row, range(reading.table.height))
        row_names.append(pl.repeat(reading.origin.name, reading.table.height, eager=True))
    sheets = [sheet for sheet, _ in found]
    origin = Origin(
        f"{_file_name(sheets[0])}, sheets {_names(sheets)}", pl.Series(rows), pl.concat(row_names)
    )
    layouts = " and ".join(dict.fromkeys(reading.layout for _, reading in found))
    columns = list(dict.fromkeys(title for _, reading in found for title in reading.columns))
    notes = [f"{sheet.name}: {note}" for sheet, reading in found for note in reading.notes]
    return Reading(pl.concat(tables, how="diagonal_relaxed"), origin, layouts, columns, notes)


def _names(sheets: list[Sheet]) -> str:
    return ", ".join(quoted(sheet.name) for sheet in sheets[:20]) + (", ..." if len(sheets) > 20 else "")


def _file_name(sheet: Sheet) -> str:
    return sheet.origin.name.removesuffix(f", sheet {quoted(sheet.name)}")
