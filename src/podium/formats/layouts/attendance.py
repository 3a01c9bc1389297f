"""A row a match, with its winner's name, and a column for each player that only shows who took part.

The cell may hold a tick, or what they played with: a deck, a faction, a colour.
"""

import polars as pl

from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.entries import finish, rows_in, stack
from podium.formats.layouts.match_results import with_verdict
from podium.formats.layouts.player_columns import may_be_name
from podium.formats.layouts.verdicts import Sides, verdict_columns
from podium.formats.reading import Reading
from podium.formats.values.cells import ABSENCES, BLANKS, is_one_of
from podium.formats.values.words import NO, YES, flag_of, outcome_of
from podium.history.names import name_key

_STAYED_AWAY = (BLANKS | ABSENCES | NO) - YES


def recognise(columns: Columns) -> Reading | None:
    winners = {name_key(cell) for column in verdict_columns(columns)[:1] for cell in column.sample}
    at = [n for n, column in enumerate(columns.all) if name_key(column.title) in winners]
    if not at or not all(_only_marks(columns.all[n]) for n in at):
        return None
    # Someone who has never won stands among those who have, and has the same kind of cells or gaps.
    ticks = all(map(_is_ticked, (columns.all[n] for n in at)))
    first, last = at[0], at[-1]
    while first > 0 and _is_player(columns.all[first - 1], ticks=ticks):
        first -= 1
    while last + 1 < len(columns.all) and _is_player(columns.all[last + 1], ticks=ticks):
        last += 1
    players = [columns.all[n] for n in range(first, last + 1) if n in at or may_be_name(columns.all[n].title)]
    if len(players) < 2:
        return None
    entries = stack([{} for _ in players], [~is_one_of(columns.take(c), _STAYED_AWAY) for c in players])
    entries = entries.with_columns(player=pl.Series([c.title for c in players]).gather(entries["side"]))
    entries = with_verdict(columns, entries, Sides([], []))
    several = 2 * entries.height >= 3 * rows_in(entries)  # or the ticks mark the winners
    if not several or "winner" not in entries:
        return None
    return finish(columns, entries, "who took part, and a winner", [column.title for column in players])


def _is_ticked(column: Column) -> bool:
    return all(flag_of(cell) is not None for cell in column.sample)


def _only_marks(column: Column) -> bool:
    return _is_ticked(column) or (column.textual and not column.mostly(lambda c: outcome_of(c) is not None))


def _is_player(column: Column, *, ticks: bool) -> bool:
    return may_be_name(column.title) and _only_marks(column) and _is_ticked(column) == ticks
