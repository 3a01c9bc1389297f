"""A player's trail: a step for each of their matches on a board, in playing order.

Trails answer for a player's record and for a match's changes without a replay.
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from podium.compiled import Ints
from podium.ratings.changes import changes
from podium.ratings.replay import Replay
from podium.store.boards import Part

STEP = np.dtype(
    [
        *((name, "<i4") for name in ("match", "place", "last_place", "sides")),
        *((name, "<f8") for name in ("day", "before", "after")),
        # Before the match: the player's deviation, and their side's forecast, with variance 0 if unrated
        *((name, "<f4") for name in ("deviation", "strength", "variance")),
    ]
)
STEPS_A_PART = 38  # two parts fill a page of SQLite, and a new match rewrites one


def steps_of(done: Replay) -> Any:
    """A step for each row of a traced replay."""
    history, trace, arrays = done.history, done.trace, done.history.arrays
    side, match = history.side_of_row, history.match_of_row
    steps = np.empty(len(side), STEP)
    steps["match"] = history.matches["match"].to_numpy()[match]
    steps["place"] = arrays.place[side]
    steps["last_place"] = arrays.place[arrays.first_side[1:] - 1][match]
    steps["sides"] = np.diff(arrays.first_side)[match]
    steps["day"] = arrays.day[match]
    steps["before"], steps["deviation"] = trace.before, trace.deviation
    steps["after"] = trace.after if done.model.period == "match" else changes(done)["after"].to_numpy()
    steps["strength"], steps["variance"] = trace.strength[side], trace.variance[side]
    return steps


def cut(steps: Any, players: Ints, open_part: Callable[[int], tuple[int, bytes]]) -> Iterator[Part]:
    """The parts that these steps fill. `open_part` gives a player's unfinished one, and its number."""
    narrow = players.astype(np.min_scalar_type(players.max(initial=0)))  # small integers sort by radix
    order = np.argsort(narrow, kind="stable")
    in_order, size = steps.view(f"V{STEP.itemsize}")[order], STEPS_A_PART * STEP.itemsize
    owners, ends = players[order], np.flatnonzero(np.diff(narrow[order])) + 1
    for start, end in zip([0, *ends.tolist()], [*ends.tolist(), len(order)], strict=True):
        player = int(owners[start])
        first, packed = open_part(player)
        packed += in_order[start:end].tobytes()
        matches = unpack(packed)["match"]
        starts = np.arange(0, len(matches), STEPS_A_PART)
        spans = (edge.reduceat(matches, starts).tolist() for edge in (np.minimum, np.maximum))
        for at, (lowest, highest) in enumerate(zip(*spans, strict=True)):
            part = packed[at * size : (at + 1) * size]
            yield Part(player, first + at, lowest, highest, digest(part), part)


def unpack(packed: bytes) -> Any:
    return np.frombuffer(packed, STEP)


def digest(packed: bytes) -> int:
    return int.from_bytes(hashlib.sha256(packed).digest()[:8], signed=True)
