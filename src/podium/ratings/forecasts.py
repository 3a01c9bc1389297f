"""A traced replay as a table of the forecasts that were made before each match."""

import itertools

import numpy as np
import polars as pl

from podium.compiled import Floats, Ints, kernel
from podium.errors import LimitError
from podium.history.text import as_type
from podium.ratings.loop import Trace, chance_above
from podium.ratings.replay import Replay

MAX_PAIRS = 400_000_000  # at 48 bytes a row
_PAIRS_A_CHUNK = 5_000_000


def forecasts(done: Replay, matches: slice) -> pl.DataFrame:
    history, arrays = done.history, done.history.arrays
    chosen = np.arange(len(history), dtype=np.int32)[matches]
    chosen = chosen[arrays.rated[chosen]]
    sides = np.diff(arrays.first_side)[chosen].astype(np.int64)
    pairs = sides * (sides - 1) // 2
    if pairs.sum() > MAX_PAIRS:
        cause = f"These matches hold {pairs.sum():,} pairs of sides, and the limit is {MAX_PAIRS:,}."
        raise LimitError(cause, "Ask for some at a time, as in forecasts(slice(0, 100)).")
    # Sides go in the order of their first players' names, which says nothing about the result.
    by_name = np.lexsort((arrays.player[arrays.first_row[:-1]], history.match_of_side)).astype(np.int32)
    labels = history.side_labels()
    if dtype := history.origin.types.get("team" if "team" in history.table.columns else "player"):
        labels = as_type(labels, dtype)
    cuts = np.flatnonzero(np.diff(pairs.cumsum() // _PAIRS_A_CHUNK)) + 1
    chunks = []
    for start, stop in itertools.pairwise([0, *cuts, len(chosen)]):
        count = pairs[start:stop].sum()
        a, b, p = np.empty(count, np.int32), np.empty(count, np.int32), np.empty(count)
        _list_pairs(
            arrays.first_side, chosen[start:stop], by_name, done.trace, done.model.link == "normal", a, b, p
        )
        match = history.matches["match"].gather(history.match_of_side[a])
        chunks.append(pl.DataFrame({"match": match, "a": labels.gather(a), "b": labels.gather(b), "p": p}))
    return pl.concat(chunks)


@kernel
def _list_pairs(
    first_side: Ints, matches: Ints, by_name: Ints, trace: Trace, normal: bool, a: Ints, b: Ints, p: Floats
) -> None:
    pair = 0
    for match in matches:
        for one in range(first_side[match], first_side[match + 1]):
            for other in range(one + 1, first_side[match + 1]):
                a[pair], b[pair] = by_name[one], by_name[other]
                lead = trace.strength[a[pair]] - trace.strength[b[pair]]
                p[pair] = chance_above(lead, trace.variance[a[pair]] + trace.variance[b[pair]], normal)
                pair += 1
