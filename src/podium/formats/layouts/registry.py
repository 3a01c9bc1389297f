"""Find the layout that a sheet is in."""

from podium import advice
from podium.errors import PodiumError
from podium.formats.layouts import (
    attendance,
    finishing_order,
    match_columns,
    name_lists,
    opposing_sides,
    player_columns,
    player_rows,
)
from podium.formats.layouts.asides import without_asides
from podium.formats.layouts.columns import Columns, label_columns, listed
from podium.formats.layouts.lineups import find_lineups
from podium.formats.layouts.match_keys import repeats_match_ids
from podium.formats.layouts.verdicts import verdict_columns
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.sheet import Sheet
from podium.formats.values.numbers import is_number

# Each gives None for a sheet in another layout. Those that take headers for names come last.
_LAYOUTS = (
    opposing_sides.recognise,
    finishing_order.recognise,
    name_lists.recognise,
    match_columns.recognise,
    player_rows.recognise,
    attendance.recognise,
    player_columns.recognise,
)


def recognise(sheet: Sheet, options: ReadOptions) -> Reading | None:
    if sheet.table.is_empty():
        return None
    columns = without_asides(label_columns(sheet, options))
    if not columns.all or not columns.height:
        return None
    for layout in (player_rows.recognise, *_LAYOUTS) if has_player_rows(columns) else _LAYOUTS:
        if reading := layout(columns.afresh()):
            return reading
    return None


def has_player_rows(columns: Columns) -> bool:
    """With a match's id on several rows, an "Opponent" or a "Home team" is just more detail."""
    return repeats_match_ids(columns) or {"match", "player"} <= set(columns.sheet.table.columns)


def unrecognised(sheet: Sheet, options: ReadOptions) -> PodiumError:
    """Say what is missing, as nearly as the headers allow."""
    columns = label_columns(sheet, options)
    if sheet.table.is_empty():
        return columns.refusal("There are no results.", "Add a row of headers, and the matches below it.")
    if any(map(is_number, sheet.table.columns)) and not any(
        c.header.role and c.header.words for c in columns.all
    ):
        cause = f"The first row looks like a match, and not like headers: {listed(columns.all)}."
        return columns.refusal(
            cause, "Add a row of headers, such as Date, Player 1, Score 1, Player 2, Score 2."
        )
    if lineups := find_lineups(columns):
        names = [slot.names for slot in lineups[0].slots]
        cause = f"The players are under {listed(names)}, but no column gives the result"
        cure = (
            f"If one does, use {advice.columns({'winner': 'HEADER'})} or "
            f"{advice.columns({'score 1': 'HEADER'})}. For names in finishing order, "
            f"use {advice.columns({'1st': names[0].title, '2nd': names[1].title})}, and so on."
        )
        unread = verdict_columns(columns)
        return columns.refusal(
            cause + (f" in a way that is clear: see {listed(unread)}." if unread else "."), cure
        )
    if not (columns.find("player") or columns.find("team")):
        missing, plain = "names the players", "player"
    elif any(map(columns.find, ("place", "score", "result"))) or verdict_columns(columns):
        missing, plain = "tells the matches apart", "match"
    else:
        missing, plain = "gives a place, score or winner", "score"
    cause = f"No filled column {missing}, among {listed(columns.all, 20)}."
    return columns.refusal(cause, f"Say which it is: use {advice.columns({plain: 'HEADER'})}.")
