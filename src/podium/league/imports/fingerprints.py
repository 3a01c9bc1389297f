"""A number that stands for a match's content. Leagues store these, so the formula must never change."""

from typing import Any

import numpy as np
import polars as pl

from podium.history.distinct import distinct
from podium.history.names import name_key
from podium.league.boards.trails import digest
from podium.league.clock import SECOND
from podium.store.frames import Frames
from podium.store.matches import UNDATED


def fingerprints(given: Frames, stand_ins: Any = None) -> pl.Series:
    """`stand_ins` has, by player id, whom to take them for. Neither the order of rows nor a label counts."""
    matches, results = given
    players, places = results["player"].to_numpy(), results["place"].to_numpy()
    players = players if stand_ins is None else stand_ins[players]
    rows = _mix(_mix(players.astype(np.uint64)) + places.astype(np.uint64))
    for salt, name in enumerate(("score", "seat", "handicap"), 1):
        if results[name].count():
            numbers = results[name].cast(pl.Float64).to_numpy() + 0.0  # which also makes -0.0 plain 0.0
            rows = np.where(
                np.isnan(numbers), rows, _mix(rows + _mix(numbers.view(np.uint64) + np.uint64(salt)))
            )
    sizes = sizes_of(given)
    first_row = sizes.cumsum() - sizes
    sides = np.zeros_like(rows)  # a slot for each row; those that no side uses mix to 0
    np.add.at(sides, first_row.repeat(sizes) + results["side"].to_numpy(), rows)
    prints = np.add.reduceat(_mix(sides), first_row) + matches["rated"].to_numpy()
    times = matches["played_at"].to_numpy()
    prints += _mix(np.where(times == UNDATED, 0, times // SECOND).view(np.uint64))
    for name in ("game", "event", "round"):
        if matches[name].count():
            codes, texts = distinct(matches[name])
            digests = [digest(f"{name} {key}".encode()) if (key := name_key(text)) else 0 for text in texts]
            prints += np.array(digests, np.int64).view(np.uint64)[codes]
    return pl.Series("fingerprint", prints.view(np.int64))


def lineups(given: Frames, stand_ins: Any) -> pl.Series:
    """A number that stands for just who played in a match, and when."""
    sizes, players = sizes_of(given), stand_ins[given.results["player"].to_numpy()]
    together = np.add.reduceat(_mix(players.astype(np.uint64)), sizes.cumsum() - sizes)
    return pl.Series("lineup", together + _mix(given.matches["played_at"].to_numpy().view(np.uint64)))


def sizes_of(given: Frames) -> Any:
    """The number of players in each match."""
    return np.bincount(given.results["match"].to_numpy())[given.matches["id"].to_numpy()]


def _mix(bits: Any) -> Any:
    """The finaliser of SplitMix64. Polars' own hashes may change with any release."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))
