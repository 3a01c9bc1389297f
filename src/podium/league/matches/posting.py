"""Take a stream of matches from programs. Each is its `results`, with keywords of `League.record`.

A match is on the disk before its sender hears of it. Rating it would take twice as long again, so
posted matches are rated a thousand at a time, or as soon as a board is read.
"""

import contextvars
import queue
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import groupby
from typing import Any, NamedTuple, Unpack

from podium.errors import InputError, LimitError
from podium.league.league import League
from podium.league.matches import recording
from podium.league.matches.recording import Details, Draft, Recorded
from podium.league.matches.results import read
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store.errors import StoreError

MAX_BATCH = 10_000  # other writers wait meanwhile
_MOST_A_COMMIT = 64


class _Letter(NamedTuple):
    who: str
    match: Mapping[str, Any]
    answer: Future[Recorded]


class Postbox:
    """Records single matches in a thread of its own. Those that are waiting share one commit."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._waiting: queue.SimpleQueue[_Letter] = queue.SimpleQueue()
        self._writer = ThreadPoolExecutor(1, "postbox")

    def post(self, who: str, match: Mapping[str, Any]) -> Future[Recorded]:
        self._waiting.put(letter := _Letter(who, match, Future()))
        self._writer.submit(contextvars.copy_context().run, self._empty)  # which says how to word a cure
        return letter.answer

    def _empty(self) -> None:
        taken = [self._waiting.get() for _ in range(min(self._waiting.qsize(), _MOST_A_COMMIT))]
        if wanted := [letter for letter in taken if letter.answer.set_running_or_notify_cancel()]:
            self._store(wanted)

    def _store(self, letters: Sequence[_Letter]) -> None:
        try:
            with _posting(self._league) as tx:
                done: list[Recorded] = []
                for tx.who, own in groupby(letters, lambda letter: letter.who):
                    done += recording.record_drafts(tx, [_draft(tx, **letter.match) for letter in own])
        except Exception as error:
            # One bad match must not fail the others. After a StoreError, the commit may have gone through.
            for letter in letters:
                if len(letters) == 1 or isinstance(error, StoreError):
                    letter.answer.set_exception(error)
                else:
                    self._store([letter])
        else:
            for letter, recorded in zip(letters, done, strict=True):
                letter.answer.set_result(recorded)


def record_all(league: League, batch: Sequence[Mapping[str, Any]]) -> list[Recorded]:
    """In this order, all or nothing."""
    if len(batch) > MAX_BATCH:
        raise LimitError(f"A batch takes at most {MAX_BATCH:,} matches.", "Split it, or import a file.")
    drafts = []
    with _posting(league) as tx:
        for at, match in enumerate(batch):
            try:
                drafts.append(_draft(tx, **match))
            except InputError as error:
                cure = f"{error.cure} None of the batch was stored."
                raise type(error)(error.cause, cure, source=f"Item {at} of the batch, from 0") from None
        return recording.record_drafts(tx, drafts)


def with_id(league: League, reference: str) -> list[dict[str, Any]]:
    """The match that its sender gave this id, if any. Unlike `League.match`, it never goes by number."""
    number = league.read(lambda tx: matches.with_reference(tx.connection, reference.strip()))
    return [] if number is None else [league.match(number)]


@contextmanager
def _posting(league: League) -> Iterator[Transaction]:
    with league.transaction() as tx:
        tx.rating_later = True
        yield tx


def _draft(tx: Transaction, results: Any, id: str | None = None, **details: Unpack[Details]) -> Draft:
    return recording.draft(tx, read(results), id, details)
