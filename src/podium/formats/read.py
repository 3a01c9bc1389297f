"""Read results, a table of ratings or any sheet, from a file or a frame.

A container opens the source into sheets, a layout turns a sheet into the plain table, and
`build_history` checks that.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import polars as pl

from podium import advice, progress
from podium.errors import InputError, SettingError, choose_from, quoted
from podium.formats.containers.registry import Source, open_source
from podium.formats.filters import filtered
from podium.formats.layouts.columns import Columns, label_columns
from podium.formats.layouts.details import date_column
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.sheet import Sheet
from podium.formats.sheet_choice import named_sheets, read_sheets
from podium.formats.source import Upload
from podium.history.build import build_history
from podium.history.grades import parse_grade
from podium.history.history import PLAIN_COLUMNS, History
from podium.history.start import NUMBER_COLUMNS, RATING_COLUMNS, RatingList, build_rating_list
from podium.history.text import as_text

__all__ = ["Source", "Upload"]  # besides what is defined here

READ_OPTIONS = tuple(option.name for option in fields(ReadOptions))
_OF_THE_LAYOUT = ("columns", "lowest_wins", "date_order", "decimal", "encoding", "absent", "game")
_AS_IT_COMES = ReadOptions()


@dataclass(frozen=True)
class Preview:
    """The top of a sheet, as text, for someone who is to say which column is which."""

    sheet: str
    headers: list[str]
    rows: list[tuple[str | None, ...]]
    row_count: int


def read_results(source: Source, options: ReadOptions) -> History:
    with progress.task("Reading results"):
        return _results(open_source(source, options), options)


def read_any(source: Source | History, options: Mapping[str, Any]) -> History:
    """With the options as keywords. They apply to a History as they would to its export."""
    chosen = read_options(options)
    if not isinstance(source, History):
        return read_results(source, chosen)
    if not options:
        return source
    if chosen.lowest_wins:
        raise SettingError(
            "These results have their places already.", "Give lowest_wins when they are first read."
        )
    narrowed = read_results(source.to_frame(), chosen)
    origin = replace(narrowed.origin, utc=source.origin.utc, types=source.origin.types)
    return replace(
        narrowed, origin=origin, go_start=source.go_start, options=source.options, layout=source.layout
    )


def read_options(options: Mapping[str, Any]) -> ReadOptions:
    for name in options.keys() - READ_OPTIONS:
        check_not_a_column(name, options[name])
        raise SettingError(f"There is no reading option {quoted(name)}.", choose_from(name, READ_OPTIONS))
    return ReadOptions(**options)


def check_not_a_column(keyword: str, value: object) -> None:
    """Many libraries take `player="Name"` to say which column is which."""
    if keyword in PLAIN_COLUMNS:
        cure = f"To say which column that is, use {advice.columns({keyword: str(value)})}."
        raise SettingError(f"There is no option {quoted(keyword)}.", cure)


def history_of(reading: Reading, options: ReadOptions) -> History:
    table = reading.table.with_columns(lowest_wins=True) if options.lowest_wins else reading.table
    history = build_history(table, replace(reading.origin, newest_first=options.newest_first))
    kept = {name: getattr(options, name) for name in _OF_THE_LAYOUT if getattr(options, name) is not None}
    return replace(
        history,
        remarks=(reading.summary(history), *history.remarks),
        go_start=reading.go_start,
        options=kept | {"newest_first": history.origin.newest_first},
        layout=reading.layout,
    )


def read_ratings(source: Source) -> RatingList:
    sheets = named_sheets(_sheets(open_source(source, _AS_IT_COMES)), _AS_IT_COMES)
    labelled = [label_columns(sheet, _AS_IT_COMES) for sheet in sheets]
    return _ratings(next(filter(_lists_ratings, labelled), labelled[0]))


def read_results_or_ratings(source: Source, options: ReadOptions) -> History | RatingList:
    """A table with ratings, and with no matches or dates, is a list of ratings."""
    with progress.task("Reading results"):
        opened = open_source(source, options)
        columns = label_columns(_main_sheet(opened, options), options)
        return _ratings(columns) if _lists_ratings(columns) else _results(opened, options)


def only_sheet(source: Source, options: ReadOptions) -> Sheet:
    first, *others = named_sheets(_sheets(open_source(source, options)), options)
    if others:
        cure = f"Choose it, as in {advice.option('sheet', first.name)}."
        raise InputError("Columns can be added to one sheet only, and this file has several.", cure)
    return first


def read_sheet(source: Source, options: ReadOptions = _AS_IT_COMES) -> Sheet:
    """Any spreadsheet as a table of text under its own headers: the sheet named, or else the longest."""
    sheet = _main_sheet(open_source(source, options), options)
    return replace(sheet, typed=False, table=pl.DataFrame([as_text(cells) for cells in sheet.table]))


def preview(source: Source, options: ReadOptions = _AS_IT_COMES, rows: int = 10) -> list[Preview]:
    """Each sheet with something on it, whether or not its layout is known."""
    previews = []
    for sheet in named_sheets(_sheets(open_source(source, options)), _AS_IT_COMES):
        top = pl.DataFrame([as_text(cells) for cells in sheet.table.head(rows)])
        previews.append(Preview(sheet.name, top.columns, top.rows(), sheet.table.height))
    return previews


def _results(opened: list[Sheet] | Reading, options: ReadOptions) -> History:
    reading = opened if isinstance(opened, Reading) else read_sheets(opened, options)
    return history_of(filtered(reading, options), options)


def _sheets(opened: list[Sheet] | Reading) -> list[Sheet]:
    return [Sheet(opened.table, opened.origin)] if isinstance(opened, Reading) else opened


def _main_sheet(opened: list[Sheet] | Reading, options: ReadOptions) -> Sheet:
    return max(named_sheets(_sheets(opened), options), key=lambda sheet: sheet.table.height)


def _lists_ratings(columns: Columns) -> bool:
    players = columns.find("player")
    if not players or not columns.find("rating"):
        return False
    if any(column.header.words & {"match", "game"} for column in columns.having("match")):
        return False
    return date_column(columns) is None or not players.cells.is_duplicated().any()


def _ratings(columns: Columns) -> RatingList:
    table = {}
    for name in RATING_COLUMNS:
        # Go players call their grade a rank.
        column = columns.find(name) or (columns.find("place", parse_grade) if name == "grade" else None)
        if column and name in NUMBER_COLUMNS:
            table[name] = columns.numbers(column.cells, columns.origin, "a number")
        elif column:
            table[name] = as_text(column.cells)
    return build_rating_list(pl.DataFrame(table), columns.origin)
