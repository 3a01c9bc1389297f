"""Checks on a plain table's values, and on whether its result columns tell one story."""

import numpy as np
import polars as pl

from podium import advice
from podium.compiled import Ints
from podium.errors import quoted
from podium.history.arrays import Arrays
from podium.history.grades import CLASS_WEIGHTS, parse_grade
from podium.history.limits import MAX_SCORE, MAX_SEAT
from podium.history.origin import Origin, first_true

RESULT_COLUMNS = ("place", "score", "winner")

# A column of seats mistaken for places disagrees with the scores half of the time. Tie-breaks,
# penalties and the odd title where the lowest score wins stay well below this share.
_CONFLICT_SHARE = 1 / 3


def check_columns(table: pl.DataFrame, origin: Origin) -> None:
    missing = [name for name in ("match", "player") if name not in table.columns]
    if not set(RESULT_COLUMNS) & set(table.columns):
        missing.append("place, score or winner")
    if missing:
        raise origin.error(
            None,
            f"There is no column for {' and none for '.join(missing)}.",
            "A results table needs the columns match, player, and one of place, score and winner.",
        )
    if table.is_empty():
        raise origin.error(None, "There are no results.", "Add a row for each player in each match.")


def check_values(table: pl.DataFrame, origin: Origin) -> None:
    ranges = {
        "place": (-MAX_SCORE, MAX_SCORE, "Give a number, such as 1 for the winner."),
        "score": (-MAX_SCORE, MAX_SCORE, "Give a finite number."),
        "seat": (0, MAX_SEAT, "Number the seats from 1."),
    }
    for name, (low, high, cure) in ranges.items():
        if name in table.columns:
            column = table[name].cast(pl.Float64) if name == "seat" else table[name]
            least, most = column.min(), column.max()  # these pass over NaN, which counts as blank
            if least is not None and (least < low or most > high):  # type: ignore[operator]
                row = first_true(~column.cast(pl.Float64).fill_nan(None).is_between(low, high)) or 0
                raise origin.error(row, f"The {name} {quoted(table[name][row])} is out of range.", cure)
    check_grades(table, origin)
    if (
        "class" in table.columns
        and (at := first_true(~table["class"].is_in(list(CLASS_WEIGHTS)))) is not None
    ):
        raise origin.error(at, f"{quoted(table['class'][at])} is not an event class.", "Use A, B, C or D.")


def check_grades(table: pl.DataFrame, origin: Origin) -> None:
    if "grade" in table.columns:
        wrong = [text for text in table["grade"].drop_nulls().unique() if parse_grade(text) is None]
        if wrong:
            row = first_true(table["grade"].is_in(wrong)) or 0
            cause = f"{quoted(table['grade'][row])} is not a Go grade."
            raise origin.error(row, cause, "Write grades from 30k to 1k, 1d to 9d or 1p to 9p.")


def check_agreement(table: pl.DataFrame, arrays: Arrays, source_row: Ints, origin: Origin) -> None:
    """Refuse a table whose result columns contradict each other throughout."""
    filled = [name for name in RESULT_COLUMNS if name in table.columns and table[name].count()]
    if len(filled) < 2:
        return
    ranking = "place" if "place" in filled else "winner"
    votes = {}  # by column: the sides that speak against the ranking, and those that bear it out
    if "score" in filled:
        above = np.roll(arrays.score, 1)
        below = arrays.place > np.roll(arrays.place, 1)  # never across matches: each starts at place 1
        if ranking == "winner":  # the losers were ranked by their scores, so only the winner can disagree
            below &= np.roll(arrays.place, 1) == 1
        votes["score"] = below & (arrays.score > above), below & (arrays.score < above)
    if "winner" in filled and ranking == "place":
        won = table["winner"].fill_null(False).to_numpy()[source_row[arrays.first_row[:-1]]]
        votes["winner"] = won & (arrays.place > 1), won & (arrays.place == 1)
    for other, (against, agreeing) in votes.items():
        wrong = np.count_nonzero(against)
        if wrong > 1 and wrong >= _CONFLICT_SHARE * (wrong + np.count_nonzero(agreeing)):
            cure = (
                "If one of them is not the result (it may be the seating), "
                f"use {advice.columns({ranking: None})} or {advice.columns({other: None})}."
            )
            if other == "score":
                cure = f"If the lowest score wins, use {advice.option('lowest_wins')}. {cure}"
            raise origin.error(
                source_row[arrays.first_row[np.argmax(against)]],
                f"The {ranking} column contradicts the {other} column, here and throughout the table.",
                cure,
            )
