"""A number that stands for a match's content. Leagues store these, so the formula must never change."""

from typing import Any

import numpy as np
import polars as pl

from podium.history.distinct import distinct
from podium.history.history import History
from podium.history.names import name_key
from podium.league.clock import SECOND
from podium.league.trails import digest


def fingerprints(history: History, ids: Any) -> pl.Series:
    """`ids` are the league's for the history's players. Neither the order of rows nor a label counts."""
    arrays = history.arrays
    rows = _mix(
        _mix(ids[arrays.player].astype(np.uint64)) + arrays.place[history.side_of_row].astype(np.uint64)
    )
    for salt, name in enumerate(("score", "seat", "handicap"), 1):
        if (column := history.column(name)) is not None:
            numbers = column.cast(pl.Float64).to_numpy() + 0.0  # which also makes -0.0 plain 0.0
            rows = np.where(
                np.isnan(numbers), rows, _mix(rows + _mix(numbers.view(np.uint64) + np.uint64(salt)))
            )
    sides = _mix(np.add.reduceat(rows, arrays.first_row[:-1]))
    prints = np.add.reduceat(sides, arrays.first_side[:-1]) + arrays.rated
    if "date" in history.matches:
        prints += _mix((history.matches["date"].dt.epoch("us").to_numpy() // SECOND).view(np.uint64))
    for name in ("game", "event", "round"):
        if name in history.matches:
            codes, texts = distinct(history.matches[name])
            digests = [digest(f"{name} {key}".encode()) if (key := name_key(text)) else 0 for text in texts]
            prints += np.array(digests, np.int64).view(np.uint64)[codes]
    return pl.Series("fingerprint", prints.view(np.int64))


def _mix(bits: Any) -> Any:
    """The finaliser of SplitMix64. Polars' own hashes may change with any release."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))
