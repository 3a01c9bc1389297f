"""Compare everything that is cached with the matches, and rebuild it."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from podium import progress
from podium.league.boards import rating
from podium.league.settings import Board, board_of
from podium.league.transaction import Transaction
from podium.store import boards, frames, opening
from podium.store.boards import Rated
from podium.store.frames import Frames


def check(tx: Transaction) -> list[str]:
    """Any damage, and anything cached that a replay contradicts. Empty if all is well."""
    with progress.task("Checking the league"):
        if damage := opening.damage(tx.connection):
            return [f"The file is damaged: {fault}" for fault in damage]
        stored = frames.read_all(tx.connection, tx.head.last_match, shelved=False)
        return list(_missing(tx, stored)) or list(_cache_faults(tx, stored))


def repair(tx: Transaction) -> None:
    """Throw away everything that is cached, and work it out again from the matches."""
    boards.drop_caches(tx.connection)
    tx.rated.clear()
    frames.shelve_missing(tx.connection, tx.head.last_match)
    rating.up_to_date(tx, tx.board())


def _missing(tx: Transaction, stored: Frames) -> Iterator[str]:
    numbers = pl.int_range(1, tx.head.last_match + 1, eager=True)
    for what, present in (("is missing", stored.matches["id"]), ("has no results", stored.results["match"])):
        if len(lost := numbers.filter(~numbers.is_in(present.implode()))):
            yield f"Match {lost[0]} {what} ({len(lost):,} in all)."


def _cache_faults(tx: Transaction, stored: Frames) -> Iterator[str]:
    shelved = frames.read_all(tx.connection, tx.head.last_match)
    if not all(packed.equals(rows) for packed, rows in zip(shelved, stored, strict=True)):
        yield "The packed copy of the matches differs from the matches."
    for rated in boards.read_all(tx.connection):
        game, season = json.loads(rated.key)
        if season is None or season in tx.settings.seasons:
            board = board_of(tx.head.settings, game, season)
            # A board that is known to be stale is never shown as it is.
            if rating.holds(rated, tx, board) and (wrong := _differences(tx, board, rated, stored)):
                name = " in ".join(filter(None, (game, season))) or "all matches"
                yield f"On the board of {name}, a replay differs from the cached {' and '.join(wrong)}."


def _differences(tx: Transaction, board: Board, rated: Rated, stored: Frames) -> list[str]:
    replayed = rating.replay_board(tx, board, stored.between(1, rated.through))
    try:
        leagues = (np.frombuffer(one.league, board.layout[1]) for one in (rated, replayed.rated))
        sound = _equal(rating.read_records(tx, board, rated), replayed.records) and _equal(*leagues)
    except ValueError:  # the bytes are not even whole records
        sound = False
    trails = sorted(replayed.parts()) == boards.read_parts(tx.connection, rated.id)
    return [what for what, same in (("ratings", sound), ("rating histories", trails)) if not same]


def _equal(one: Any, other: Any) -> bool:
    """Field by field, as records have padding, and NaN stands for unknown."""
    if one.dtype.names:
        return all(_equal(one[name], other[name]) for name in one.dtype.names)
    return bool(np.array_equal(one, other, equal_nan=True))
