"""Results in a grid of matches and players, where a cell's being filled says who played."""

import polars as pl

from podium import advice
from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.entries import rows_in, stack, typed
from podium.formats.layouts.grid_kind import ENTRIES_JUDGED, kind_of_result
from podium.formats.values.cells import ABSENCES, BLANKS, is_marked, word
from podium.formats.values.words import outcome_of

_KINDS = {"place": "places", "score": "scores", "result": "wins and losses"}


def is_result(column: Column) -> bool:
    return column.numeric or column.mostly(lambda cell: outcome_of(cell) is not None)


def read_grid(columns: Columns, players: dict[str, dict[str, pl.Series]]) -> tuple[pl.DataFrame, str]:
    """Typed entries from each player's cells by role, and what kind of result they hold.

    The role "" is a result that only its values can show to be a place, a score or a win.
    """
    absent = BLANKS | ABSENCES | columns.absent
    parts, present = [], []
    for own in players.values():
        role = next(role for role in ("", *_KINDS) if role in own)
        cells = _whole_numbers(own[role], absent)
        parts.append(own | {role: cells})
        present.append(~is_marked(cells, absent))
    entries = stack(parts, present)
    entries = entries.with_columns(player=pl.Series(list(players)).gather(entries["side"]))
    if "" in entries.columns:
        entries = entries.rename({"": kind_of_result(columns, entries)})
    if "place" in entries.columns:  # nobody comes 0th
        zero = is_marked(entries["place"], frozenset({"0"}))
        entries = entries.filter(~zero) if zero.any() else entries
    for role in {"seat", "team", "score"} & set(entries.columns):
        if entries[role].dtype == pl.String and (role != "score" or "place" in entries.columns):
            entries = entries.with_columns(pl.when(~is_marked(entries[role], absent)).then(role))
    kind = next(_KINDS[role] for role in _KINDS if role in entries.columns)
    entries = typed(columns, entries)
    if kind == "scores":
        entries = _without_sums(columns, entries)
        _check_zeros(columns, entries, len(players))
    return entries, kind


def _whole_numbers(cells: pl.Series, absent: frozenset[str]) -> pl.Series:
    """Integers and gaps, if that is all there is. They are far quicker to stack than text."""
    if cells.dtype != pl.String:
        return cells
    numbers = cells.cast(pl.Int32, strict=False)
    if numbers.null_count() == cells.null_count():
        return numbers
    others = cells.filter(numbers.is_null() & cells.is_not_null())
    only_absences = word(others[0]) in absent and (
        (others == others[0]).all() or is_marked(others, absent).all()
    )
    return numbers if only_absences else cells


def _without_sums(columns: Columns, entries: pl.DataFrame) -> pl.DataFrame:
    """Drop a first or last row that holds each player's total, and has no label to say so."""
    if entries.is_empty() or not 4 <= columns.height <= ENTRIES_JUDGED:
        return entries
    totals = entries.group_by("side").agg(total=pl.col("score").sum())
    for row in (entries["row"][0], entries["row"][-1]):
        own = entries.filter(pl.col("row") == row).join(totals, on="side")
        if (
            own.height > 1
            and own["score"].abs().sum()
            and ((2 * own["score"] - own["total"]).abs() < 1e-6).all()
        ):
            return entries.filter(pl.col("row") != row)
    return entries


def _check_zeros(columns: Columns, entries: pl.DataFrame, players: int) -> None:
    """A full grid with many zeros may be using them for those who stayed away."""
    scores = entries["score"]
    full = entries.height == players * rows_in(entries)
    if (
        full
        and columns.options.absent is None
        and players > 2
        and 5 * (scores == 0).sum() > len(scores)
        and (scores > 3).any()
    ):
        cause = (
            "Every player has a score in every match, and many are 0, which may mean that they did not play."
        )
        row = entries["row"][(scores == 0).arg_max() or 0]
        absent, played = advice.option("absent", 0), advice.option("absent", "none")
        raise columns.refusal(cause, f"If it does, use {absent}. If 0 is a score, use {played}.", row)
