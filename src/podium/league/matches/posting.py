"""Take a stream of matches from programs. Each is its `results`, with keywords of `League.record`.

A match is on the disk before its sender hears of it. Rating it would take twice as long again, so
posted matches are rated a thousand at a time, or as soon as a board is read.
"""

import contextvars
import queue
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, Unpack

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

_Item = TypeVar("_Item")
_T = TypeVar("_T")

# Stores what several senders posted, and gives each an answer
Store = Callable[[Transaction, Sequence[_Item]], Sequence[_T]]


class _Letter(NamedTuple):
    store: Store[Any, Any]
    who: str
    item: Any
    answer: Future[Any]


def record_matches(tx: Transaction, posted: Sequence[Mapping[str, Any]]) -> list[Recorded]:
    return recording.record_drafts(tx, [_draft(tx, **match) for match in posted])


class Postbox:
    """Stores single matches, or other items, in a thread of its own. Those that wait share one commit."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._waiting: queue.SimpleQueue[_Letter] = queue.SimpleQueue()
        self._writer = ThreadPoolExecutor(1, "postbox")

    def post(self, who: str, match: Mapping[str, Any]) -> Future[Recorded]:
        return self.send(who, match, record_matches)

    def send(self, who: str, item: _Item, store: Store[_Item, _T]) -> Future[_T]:
        self._waiting.put(letter := _Letter(store, who, item, Future()))
        self._writer.submit(contextvars.copy_context().run, self._empty)  # which says how to word a cure
        return letter.answer

    def _empty(self) -> None:
        taken = [self._waiting.get() for _ in range(min(self._waiting.qsize(), _MOST_A_COMMIT))]
        wanted = [letter for letter in taken if letter.answer.set_running_or_notify_cancel()]
        for store in dict.fromkeys(letter.store for letter in wanted):
            self._store([letter for letter in wanted if letter.store is store])

    def _store(self, letters: Sequence[_Letter]) -> None:
        try:
            with _posting(self._league) as tx:
                answers: list[Any] = []
                for tx.who, own in groupby(letters, lambda letter: letter.who):
                    answers += letters[0].store(tx, [letter.item for letter in own])
        except Exception as error:
            # One bad item must not fail the others. After a StoreError, the commit may have gone through.
            for letter in letters:
                if len(letters) == 1 or isinstance(error, StoreError):
                    letter.answer.set_exception(error)
                else:
                    self._store([letter])
        else:
            for letter, answer in zip(letters, answers, strict=True):
                letter.answer.set_result(answer)


def record_all(league: League, batch: Sequence[Mapping[str, Any]]) -> list[Recorded]:
    """In this order, all or nothing."""
    if len(batch) > MAX_BATCH:
        raise LimitError(f"A batch takes at most {MAX_BATCH:,} matches.", "Split it, or import a file.")
    with _posting(league) as tx:
        return recording.record_drafts(tx, check_each(batch, lambda match: _draft(tx, **match)))


def check_each(batch: Iterable[_Item], check: Callable[[_Item], _T]) -> list[_T]:
    """An error names the item at fault."""
    checked: list[_T] = []
    for item in batch:
        try:
            checked.append(check(item))
        except InputError as error:
            cure = f"{error.cure} None of the batch was stored."
            raise type(error)(error.cause, cure, source=f"Item {len(checked)} of the batch, from 0") from None
    return checked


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
