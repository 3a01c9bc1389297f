"""Begin, nest and end transactions."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from podium.league.boards import rating
from podium.league.players.people import People
from podium.league.transaction import Transaction
from podium.store import frames, head
from podium.store.database import Database

_T = TypeVar("_T")

_MOST_UNRATED = 1000  # matches, which bounds what the next reader has to catch up on


class _Open(threading.local):
    transaction: Transaction | None = None


class Session:
    """An open league, shared by all threads. A thread's calls join the transaction that it has open."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.people: People | None = None
        self._open = _Open()

    @contextmanager
    def writing(self, who: str, *, preview: bool = False) -> Iterator[Transaction]:
        if self._open.transaction:
            with _step(self._open.transaction, who, preview) as tx:
                yield tx
            return
        with self.database.write(keep=not preview) as connection:
            first = head.read(connection)
            tx = self._open.transaction = Transaction(self, connection, first, True, who, preview)
            try:
                yield tx
                if tx.head != first and not preview:
                    if tx.rewritten:
                        frames.shelve_missing(connection, tx.head.last_match)
                    due = tx.head.last_match // _MOST_UNRATED > first.last_match // _MOST_UNRATED
                    if (due or not tx.rating_later) and (board := tx.board()).live:
                        rating.up_to_date(tx, board)
                    head.write(connection, tx.head)
            finally:
                self._open.transaction = None
        if tx.erased and not preview:
            self.database.forget_deleted()
        for work in tx.afterwards:
            self.read(work)

    def read(self, work: Callable[[Transaction], _T]) -> _T:
        """Run `work` on a snapshot. If it needs a stale board, run it again with the right to renew that."""
        if self._open.transaction:
            return work(self._open.transaction)
        try:
            with self.database.read() as connection:
                return work(Transaction(self, connection, head.read(connection)))
        except rating.Stale as stale:
            replayed = stale.replayed
        with self.writing("") as tx:
            tx.replayed = replayed
            return work(tx)


@contextmanager
def _step(tx: Transaction, who: str, preview: bool) -> Iterator[Transaction]:
    """One step of a larger transaction. If it fails, the steps before it stand."""
    outer, first = (tx.who, tx.previewing, tx.nested), tx.head
    tx.who, tx.previewing, tx.nested = who, tx.previewing or preview, not preview
    savepoint, kept = tx.connection.begin_nested(), False
    try:
        yield tx
        kept = not preview
    finally:
        tx.who, tx.previewing, tx.nested = outer
        if kept:
            savepoint.commit()
        else:
            tx.head = first
            tx.rated.clear()
            savepoint.rollback()
