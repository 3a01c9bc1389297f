"""Change a subject so that the change is logged, can be undone, and shows whose rank it moves.

A subject is a match, a player, an import or the settings. Each kind can be read as plain values and
written back, and the log keeps the values that differ.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import polars as pl

from podium.league.boards import standings
from podium.league.settings import Board
from podium.league.transaction import Transaction
from podium.league.wording import describe
from podium.store.log import Entry, Values

_MOST_TO_REPLAY_IN_TURN = 20_000  # matches; a longer replay would keep other writers waiting


@dataclass(frozen=True)
class Kind:
    name: str
    read: Callable[[Transaction, int], Values]
    write: Callable[[Transaction, int, Values], None]  # refuses values that would spoil the league


@dataclass
class Outcome:
    """What a change did or, in a preview, would do."""

    entry: int | None = None  # its number in the log; None if there was nothing to change
    summary: str = "Nothing changed."
    # Everyone whose rank it moves, then those whose rating alone. A step of a larger transaction has None.
    moves: pl.DataFrame | None = None
    new_players: list[str] = field(default_factory=list)
    near_misses: dict[str, list[str]] = field(default_factory=dict)
    board: str | None = None  # in words, the one that the moves are on, after a change of the settings


def edit(
    tx: Transaction,
    action: str,
    kind: Kind,
    subject: int,
    new: Values,
    undoes: int | None = None,
    steps: int = 0,
) -> Entry | None:
    """Give some of a subject's fields new values. Changing nothing logs nothing.

    `steps` counts the entries just before this one that belong to it, and are undone with it.
    """
    old = current(tx, kind, subject)
    after = differing(old, new)
    if not after:
        return None
    kind.write(tx, subject, old | after)
    before = {name: old[name] for name in after}
    return tx.log(action, kind.name, subject, before, after | ({"steps": steps} if steps else {}), undoes)


def current(tx: Transaction, kind: Kind, subject: int) -> Values:
    return as_logged(kind.read(tx, subject))


def as_logged(given: Values) -> Values:
    """With lists for tuples."""
    values: Values = json.loads(json.dumps(given))
    return values


def differing(old: Values, new: Values) -> Values:
    return {name: value for name, value in as_logged(new).items() if value != old[name]}


@contextmanager
def watching(
    tx: Transaction, board: Callable[[], Board] | None = None, outcome: Outcome | None = None
) -> Iterator[Outcome]:
    """Report on the enclosed change by its last log entry, and by its effect on a board."""
    board = board or tx.board
    outcome, first = outcome or Outcome(), tx.head
    before = None if tx.nested else _ranks(tx, board())
    yield outcome
    if tx.head.last_entry > first.last_entry:
        outcome.entry, outcome.summary = tx.head.last_entry, describe(tx, tx.entry(tx.head.last_entry))
    if before is None:
        return
    watched = board()
    if tx.head.settings != first.settings:
        outcome.board = watched.game or watched.season or "all matches"

    def compare(tx: Transaction) -> None:
        outcome.moves = _moves(before, _ranks(tx, watched))

    # New matches or rules may yet fail to rate, which must refuse the change. A correction cannot.
    corrects = (tx.head.last_match, tx.head.settings) == (first.last_match, first.settings)
    if corrects and not tx.previewing and first.last_match > _MOST_TO_REPLAY_IN_TURN:
        tx.rating_later = True
        tx.afterwards.append(compare)
    else:
        compare(tx)


def apply(tx: Transaction, action: str, kind: Kind, subject: int, new: Values) -> Outcome:
    with watching(tx) as outcome:
        edit(tx, action, kind, subject, new)
    return outcome


def _ranks(tx: Transaction, board: Board) -> pl.DataFrame:
    table = standings.table_of(tx, board)
    ids = {player.name: player.id for player in tx.people.players.values()}
    return table.select(
        "player", "rank", "rating", id=pl.Series([ids[n] for n in table["player"]], dtype=pl.Int64)
    )


def _moves(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    both = after.join(before, "id", "full", suffix="_before", maintain_order="left_right")
    rank, rating = pl.col("rank"), pl.col("rating")
    moved = rank.ne_missing(pl.col("rank_before"))
    changed = both.filter(moved | rating.ne_missing(pl.col("rating_before")))
    return changed.sort(~moved, maintain_order=True).select(
        pl.coalesce("player", "player_before"),
        "rank_before",
        rank.alias("rank_after"),
        "rating_before",
        rating.alias("rating_after"),
        (rating - pl.col("rating_before")).alias("change"),
    )
