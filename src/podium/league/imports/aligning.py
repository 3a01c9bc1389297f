"""Compare short files, where a few agreeing matches are all the evidence. Frames are as in `recognising`."""

import math
from difflib import SequenceMatcher

import numpy as np
import polars as pl

PAIRS = {"at": pl.Int64, "id": pl.Int64, "changed": pl.Boolean}
MANY_PLAYERS = 6

_UNLIKELY = 1 / 1000
# The matches that must agree for each one that does not. A few players often meet to a fixed schedule.
_AMONG_MANY, _AMONG_FEW = 2, 4
_SHORTEST_RUN = 3  # one or two equal results are further games
_LONGEST = 300  # aligning takes quadratic time, and longer files do without it


def alignments(file: pl.DataFrame, earlier: pl.DataFrame, players: int) -> list[pl.DataFrame]:
    """The ways to see a file as an earlier one with rows put in, taken out or edited."""
    lengths, found = [file.height, earlier.height], []
    if min(lengths) >= _SHORTEST_RUN and max(lengths) <= _LONGEST:
        for order in (earlier, _as_last_seen(earlier)):
            pairs = _aligned(file, order)
            agreeing = file.join(pairs.filter(~pl.col("changed")), "at")
            differing = min(lengths) - agreeing.height
            if agreeing.height >= _SHORTEST_RUN and unlikely(agreeing, differing, lengths, players):
                found.append(pairs)
    return found


def _as_last_seen(earlier: pl.DataFrame) -> pl.DataFrame:
    """Where labels are row numbers, they tell where each later match was put into the file."""
    rows = earlier["label"].cast(pl.Int32, strict=False)
    if rows.has_nulls():
        return earlier
    order: list[int] = []
    for at, row in enumerate(rows):
        order.insert(max(row - rows[0], 0), at)
    return earlier[order]


def _aligned(file: pl.DataFrame, earlier: pl.DataFrame) -> pl.DataFrame:
    prints = file["fingerprint"].to_list(), earlier["fingerprint"].to_list()
    ats, ids = file["at"].to_list(), earlier["id"].to_list()
    rows = [
        (at, match, step == "replace")
        for step, start, stop, first, end in SequenceMatcher(None, *prints, autojunk=False).get_opcodes()
        for at, match in zip(ats[start:stop], ids[first:end], strict=False)
    ]
    return pl.DataFrame(rows, PAIRS, orient="row")


def unlikely(agreeing: pl.DataFrame, differing: int, lengths: list[int], players: int) -> bool:
    """Whether unrelated files would hardly agree in these matches, picked from runs of these lengths."""
    count = agreeing.height
    if count < max(1, differing * (_AMONG_MANY if players >= MANY_PLAYERS else _AMONG_FEW)):
        return False
    # A result is one of all the orders of that many players, unless it is seen to be more common.
    orders = np.log(np.arange(players, 0, -1)).cumsum()[agreeing["size"].to_numpy() - 1]
    repeats = agreeing.select(pl.len().over("fingerprint") - 1).to_series().to_numpy()
    surprise = np.minimum(orders, -np.log(np.maximum(repeats / count, _UNLIKELY**2))).sum()
    picks = sum(math.lgamma(n + 1) - math.lgamma(count + 1) - math.lgamma(n - count + 1) for n in lengths)
    return bool(picks - surprise < math.log(_UNLIKELY))
