"""Read matches that are still to be played, in the layouts that results come in."""

from dataclasses import replace

import polars as pl

from podium import advice
from podium.formats.headers import Header, parse_header
from podium.formats.layouts import name_lists, opposing_sides, player_rows
from podium.formats.layouts.columns import Column, Columns, label_columns, listed
from podium.formats.layouts.registry import has_player_rows
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.sheet import Sheet
from podium.history.names import name_key

_RESULT_ROLES = ("place", "score", "result")


def read_fixtures(sheet: Sheet, options: ReadOptions, like: str) -> Reading:
    """Every side is put in first place. `options` may name result columns, which fixtures lack.

    `like` is the results' layout, without which "Ann, Bo" could be a match or a team.
    """
    titles = set(map(name_key, sheet.table.columns))
    named = {
        plain: title
        for plain, title in options.columns.items()
        if name_key(str(title or plain)) in titles or (title and not _is_result(parse_header(plain)))
    }
    columns = label_columns(sheet, replace(options, columns=named))
    if sheet.table.is_empty():
        raise columns.refusal(
            "There are no fixtures.", "Add a row for each match, or for each player in one."
        )
    if like == name_lists.LAYOUT and (reading := name_lists.recognise(columns.afresh(), played=False)):
        return reading
    layouts = (_by_player, opposing_sides.unplayed)
    for layout in layouts if has_player_rows(columns) else reversed(layouts):
        if reading := layout(columns.afresh()):
            return reading
    raise columns.refusal(
        f"Cannot tell who plays whom from {listed(columns.all, 20)}.",
        f"Name the columns as in the results, or use, say, {advice.columns({'home': 'A', 'away': 'B'})}.",
    )


def _is_result(header: Header) -> bool:
    return header.role in _RESULT_ROLES or header.side == "winner"


def _by_player(columns: Columns) -> Reading | None:
    tied = Column("", parse_header("place"), pl.repeat(1, columns.height, eager=True), chosen=True)
    kept = [c for c in columns.all if not _is_result(c.header)]
    return player_rows.recognise(replace(columns, all=[*kept, tied]))
