"""List who played in each row of a lineup: empty seats, byes, several names in a cell, and teams."""

import re

import polars as pl

from podium.formats.layouts.columns import Columns
from podium.formats.layouts.entries import stack
from podium.formats.layouts.slots import Lineup, Slot
from podium.formats.values.cells import BLANKS, DASHES, is_one_of, word
from podium.history.names import name_key
from podium.history.text import as_text

_BYES = frozenset({"bye", "(bye)", "freilos"})
_FILLERS = BLANKS | {"x", "0", "empty"}
_JOINERS = {joiner: rf"\s*{re.escape(joiner)}\s*" for joiner in "\n&+/;|,"} | {" and ": r"\s(?i:and|und)\s"}
_PLAINLY_JOINING = "&+/"
_NAMES_JUDGED = 20_000


def list_entries(columns: Columns, lineup: Lineup) -> pl.DataFrame:
    """An entry for each filled seat, with its cells still as text. `side` counts the lineup's sides."""
    parts, present, spellings = [], [], set()
    played = pl.repeat(False, columns.height, eager=True)
    byes = played.clone()
    for at, slot in enumerate(lineup.slots):
        part = {role: columns.take(column) for role, column in slot.values.items()}
        names = as_text(columns.take(slot.names))
        spellings |= spellings_in(names)
        marks = {cell: word(cell) for cell in names.filter(names.str.len_bytes() < 8).unique()}
        empty = _empty_seats(columns, slot, names, marks, optional=at > 1)
        if bye := [cell for cell, text in marks.items() if text in _BYES]:
            byes |= names.is_in(bye).fill_null(False)
        part["player"] = names.clone().scatter(empty.arg_true(), None) if empty.any() else names
        parts.append(part)
        played |= ~empty
        # A result without a name stays in, so that the blank name is reported.
        alone = sum(other.side == slot.side for other in lineup.slots) == 1
        present.append(~empty | _has_result(slot, empty) if alone else ~empty)
    columns.keep_type("player", *(slot.names.cells for slot in lineup.slots))
    if ids := [slot.values["player_id"].cells for slot in lineup.slots if "player_id" in slot.values]:
        columns.keep_type("player_id", *ids)
    if len(present) == 2:  # a duel with one seat empty is a bye too
        byes |= present[0] != present[1]
    entries = stack(parts, [flags & played & ~byes for flags in present])
    if len(lineup.sides) < len(lineup.slots):
        side_of_slot = pl.Series([lineup.sides.index(slot.side) for slot in lineup.slots], dtype=pl.Int32)
        entries = entries.with_columns(side=side_of_slot.gather(entries["side"]))
    plural = any(slot.names.header.plural for slot in lineup.slots)
    return split_names(entries, spellings, plural=plural)


def _empty_seats(
    columns: Columns, slot: Slot, names: pl.Series, marks: dict[str, str], *, optional: bool
) -> pl.Series:
    """ "NA" is somebody's name if it has a result, or sits in one of the two seats that every match fills."""
    empty = names.is_null()
    if dashes := [cell for cell, text in marks.items() if text in DASHES]:
        empty |= names.is_in(dashes)
    if optional and (fillers := [cell for cell, text in marks.items() if text in _FILLERS - DASHES]):
        filled_in = names.is_in(fillers).fill_null(False)
        filled_in &= ~_has_result(slot, filled_in)
        columns.note(f"took {fillers[0]!r} under {slot.names.title} for an empty seat", filled_in.any())
        empty |= filled_in
    return empty


def _has_result(slot: Slot, asked: pl.Series) -> pl.Series:
    """True on those of the rows asked about where the slot has a score or a place."""
    found = pl.repeat(False, len(asked), eager=True)
    if asked.any():
        rows = asked.arg_true()
        for role in {"score", "place"} & slot.values.keys():
            found.scatter(rows.filter(~is_one_of(slot.values[role].cells.gather(rows), _FILLERS)), True)
    return found


def spellings_in(names: pl.Series) -> set[str]:
    """The distinct names, or in a long column those of a sample from all over it."""
    return set(as_text(names.gather_every(1 + len(names) // _NAMES_JUDGED)).drop_nulls().unique().to_list())


def split_names(entries: pl.DataFrame, spellings: set[str], *, plural: bool) -> pl.DataFrame:
    """An entry for each name in "Ann & Bo", if the cells as a whole show that they hold several."""
    text = "".join(spellings).lower()
    seen = [joiner for joiner in _JOINERS if joiner in text.replace(" und ", " and ")]
    patterns = [_JOINERS[joiner] for joiner in seen if _joins(joiner, spellings, plural=plural)]
    if not patterns:
        return entries
    names = pl.col("player").str.replace_all("|".join(patterns), "\n").str.split("\n")
    entries = entries.with_columns(names).drop("player_id", strict=False).explode("player")
    return entries.filter(pl.col("player").ne_missing(""))


def split_cell(cell: str) -> list[str]:
    return re.split("|".join(_JOINERS.values()), cell)


def _joins(joiner: str, spellings: set[str], *, plural: bool) -> bool:
    """Tell "Ann & Bo" from "Trinidad and Tobago" and "Carlsen, Magnus": partners also turn up apart."""
    pattern = re.compile(_JOINERS[joiner])
    groups = [[name_key(name) for name in pattern.split(cell)] for cell in spellings if pattern.search(cell)]
    groups = [group for group in groups if all(group)]
    if not groups:
        return False
    common = 2 * len(groups) >= len(spellings)
    if (
        (common and joiner == "\n")
        or (plural and (common or joiner in ",&\n"))
        or (joiner in _PLAINLY_JOINING and len(groups) == len(spellings))
    ):
        return True
    firsts, others = {group[0] for group in groups}, {name for group in groups for name in group[1:]}
    apart = {name_key(name) for cell in spellings if not pattern.search(cell) for name in split_cell(cell)}
    if joiner == ",":  # first names and surnames recur too, but each in its own position
        apart |= firsts & others
    else:
        partners: dict[str, set[frozenset[str]]] = {}
        for group in groups:
            for name in group:
                partners.setdefault(name, set()).add(frozenset(group))
        apart |= {name for name, pairs in partners.items() if len(pairs) > 1} | (firsts & others)
    known = len((firsts | others) & apart) / len(firsts | others)
    return known > 0.5 and (joiner != " and " or len(groups) > 1)


def with_teams(entries: pl.DataFrame, *, ties_too: bool = False) -> pl.DataFrame:
    """Those who share a side are a team. With `ties_too` they only tie, unless every side is a team."""
    row, side = pl.col("row"), pl.col("side")
    if not entries.select(((row == row.shift()) & (side == side.shift())).any()).item():
        return entries
    team = pl.len().over("row", "side") > 1
    if ties_too:
        team = team.all().over("row")
    return entries.with_columns(team=pl.when(team).then(pl.format("Team {}", side + 1)))
