"""Read a column that gives a whole match's result: a winner's name, "H", "1-0", "6-4 3-6 7-5"."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from podium.errors import quoted
from podium.formats.headers import parse_header
from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.seating import split_cell
from podium.formats.values.cells import BLANKS, word
from podium.formats.values.words import DRAWS, outcome_of
from podium.formats.vocabulary import word_set
from podium.history.distinct import distinct
from podium.history.names import name_key
from podium.history.text import as_text

_UNPLAYED = BLANKS | word_set(
    "* v vs vs. nr no_result nc no_contest abandoned cancelled canceled postponed p-p pp void unplayed bye "
    "+/- -/+ -/- +:- -:+ -:- +-- --+ 1-0ff 0-1ff 1f-0f 0f-1f 0f-0f"
)
_DRAWN = DRAWS | word_set("1/2-1/2 ½-½ both")
_POINTS = r"(?:1/2|\d{0,9}½|\d{1,9}(?:\.\d{1,9}|,5)?)"
_SET = re.compile(rf"({_POINTS}) ?[-–—:x] ?({_POINTS})")
_SIGNED = re.compile(r"[-+]?[0-9]{1,9}(?:\.[0-9]+)?")
_ROWS_TRIED = 200
_DRAW, _OPEN, _UNKNOWN = -1, -2, -3  # in place of the winning side


class Sides(NamedTuple):
    """What a result may call the sides, other than by their players' names."""

    labels: list[str]
    aliases: list[tuple[int, pl.Series]]  # further columns of a side, such as its deck or its colour


def verdict_columns(columns: Columns) -> list[Column]:
    """The columns that may say who won, best first."""
    nouns = {column.header.words for column in columns.all if column.header.side not in ("", "winner")}
    named = [
        column
        for column in columns.all
        if column.header.side == "winner"
        and (
            column.header.role in ("player", "player_id", "team", "colour", "seat")
            or column.header.words in nouns
        )
        and column.header.role not in ("score", "place")
    ]
    named.sort(key=lambda column: (column.header.role != "player", column.header.role != "team"))
    found = [
        *named,
        *columns.having("result"),
        *(c for c in columns.having("score") if c.textual or c.mostly(scoreline)),
    ]
    return sorted(found, key=lambda column: not column.chosen)


def find_winners(columns: Columns, entries: pl.DataFrame, sides: Sides, column: Column) -> pl.Series | None:
    """Whether each entry won, null while its match is open. None if the column says no such thing."""
    cells = as_text(column.cells).rechunk()
    meaning = _side_reader(column, sides.labels)
    tried = cells.is_not_null().arg_true().head(_ROWS_TRIED)
    trial = (
        _resolve(cells.head(tried[-1] + 1), entries.filter(pl.col("row") <= tried[-1]), sides, meaning)
        if len(tried)
        else None
    )
    if trial is None or (2 * len(trial[1]) > len(tried) and not column.chosen):
        return None
    won, unknown = _resolve(cells, entries, sides, meaning)
    if unknown:
        cell = f"{quoted(cells[unknown[0]])} under {quoted(column.title)}"
        cause = f"{cell} is no player in this row, nor a result."
        raise columns.refusal(cause, "Correct the cell. For a draw, type draw.", unknown[0])
    columns.take(column)
    return won


def _resolve(
    cells: pl.Series, entries: pl.DataFrame, sides: Sides, meaning: Callable[[str], int]
) -> tuple[pl.Series, list[int]]:
    row, side = entries["row"].to_numpy(), entries["side"].to_numpy()
    winner = np.full(len(cells), _OPEN, np.int32)
    winner[row] = _UNKNOWN
    named = np.flatnonzero((cells.gather(entries["row"]) == entries["player"]).fill_null(False).to_numpy())
    winner[row[named]] = side[named]
    if len(rest := np.flatnonzero(winner == _UNKNOWN)):
        codes, values = distinct(cells.gather(rest))
        winner[rest] = np.array([meaning(value) for value in values])[codes]
    won = winner[row] == side
    vacant = winner >= 0  # an empty seat cannot win
    vacant[row[won]] = False
    winner[vacant] = _UNKNOWN
    unknown: list[int] = []
    for at in np.flatnonzero(winner == _UNKNOWN).tolist():
        first, last = np.searchsorted(row, np.array([at, at + 1], row.dtype)).tolist()
        names = [(int(side[n]), entries["player"][n]) for n in range(first, last)]
        winners = _by_name(cells[at], names) or _by_name(
            cells[at], [(n, alias[at]) for n, alias in sides.aliases]
        )
        won[first:last] = [int(own) in winners for own in side[first:last]]
        if not winners:
            unknown.append(at)
            if len(unknown) > _ROWS_TRIED:
                break
    return pl.Series("winner", won).scatter(np.flatnonzero(winner[row] == _OPEN), None), unknown


def _by_name(cell: str, names: list[tuple[int, object]]) -> set[int]:
    """The sides that a cell names, in any spelling that counts as the same, alone or in a list."""
    sides: dict[str, set[int]] = {}
    for side, name in names:
        sides.setdefault(name_key(str(name or "")), set()).add(side)
    for parts in ([cell], split_cell(cell), [re.sub(r"(?i)\s+(?:wins?|won)\b.*", "", cell)]):
        found = [sides.get(name_key(part), set()) for part in parts if part.strip()]
        if found and all(len(one) == 1 for one in found):
            return set().union(*found)
    return set()


def _side_reader(column: Column, labels: list[str]) -> Callable[[str], int]:
    """From a cell that is no name to the winning side."""
    initials = [label[:1] for label in labels]
    numbered = "2" in column.sample or len(labels) > 2  # 1, X, 2 or 1, 0, 2
    # Under "Winner", 0 and 1 may count the sides from 0 or say whether the first won, so they stay unread.
    own_view = len(labels) == 2 and column.header.side != "winner" and not numbered
    from_zero = "0" in column.sample and not own_view and not ("2" in column.sample and len(labels) == 2)

    # 1, 0 and -1, or the first side's margin
    signed = (
        len(labels) == 2
        and column.header.side != "winner"
        and any(cell.startswith("-") and _SIGNED.fullmatch(cell) for cell in column.sample)
    )

    def meaning(cell: str) -> int:
        text = word(cell)
        if text in _UNPLAYED:
            return _OPEN
        if signed and _SIGNED.fullmatch(text):
            return int(float(text) < 0) if float(text) else _DRAW
        if len(labels) == 2 and (line := scoreline(cell)):
            return _DRAW if line[0] == line[1] else int(line[0] < line[1])
        if text.isdecimal() and not own_view:
            return _UNKNOWN if from_zero or len(text) > 3 or int(text) > len(labels) else int(text) - 1
        letter = re.fullmatch(r"([a-z])(?:\+.*)?", text)  # "H", and Go's "B+3.5"
        if letter and initials.count(letter[1]) == 1:
            return initials.index(letter[1])
        if own_view and (outcome := outcome_of(text)) is not None:
            return _DRAW if outcome == 0.5 else int(outcome == 0)
        if (
            text in _DRAWN
            or (text == "x" and len(labels) == 2)
            or text.split()[0] in ("draw", "tie", "drawn", "tied")
        ):
            return _DRAW
        header = parse_header(text.removesuffix("s") if text.endswith(" wins") else text)
        for label in (header.side, header.side[:1]):  # "Red" also names the side of "R_fighter"
            if label in labels and header.role in ("player", "team", "seat", "result", "player_id"):
                return labels.index(label)
        return _UNKNOWN

    return meaning


def scoreline(cell: str) -> tuple[float, float] | None:
    """The two sides' scores in "3-1", or the sets that each won in "6-4 3-6 7-5". Asides are passed over."""
    text = re.sub(r"\([^()]*\)|\[|\]|(?i:\b(?:a\.?e\.?t|ot|so|n\.?v)\b\.?)", " ", cell[:200])
    text = re.sub(r"^([\d.]+)\s([\d.]+)$", r"\1-\2", text)  # a list of two in JSON
    sets = [(_points(a), _points(b)) for a, b in _SET.findall(text)]
    if not sets or _SET.sub("", text).strip(" ,;/\n"):
        return None
    return sets[0] if len(sets) == 1 else (sum(a > b for a, b in sets), sum(a < b for a, b in sets))


def _points(text: str) -> float:
    return float(text.replace("1/2", "½").replace("½", ".5").replace(",", "."))


def scores_in(column: Column, entries: pl.DataFrame) -> pl.Series | None:
    """Each entry's score from a column of scorelines. Chess's 1-0 is a result, and gives none."""
    lines = {scoreline(cell) for cell in column.sample}
    if not column.mostly(scoreline) or lines <= {(1, 0), (0, 1), (0.5, 0.5), None}:
        return None
    codes, values = distinct(as_text(column.cells))
    scores = np.array([scoreline(value) or (np.nan, np.nan) for value in values], np.float64)
    return pl.Series(
        "score", scores[codes[entries["row"].to_numpy()], entries["side"].to_numpy()], nan_to_null=True
    )
