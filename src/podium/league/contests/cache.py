"""What a process remembers about the contests of a league that it has open."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from podium.league.contests.state import Loaded
from podium.league.session import Session
from podium.league.transaction import Transaction

_T = TypeVar("_T")
_kept: WeakKeyDictionary[Session, dict[Hashable, Any]] = WeakKeyDictionary()

_REST = 10  # times as long as the work took


def of(tx: Transaction) -> dict[Hashable, Any]:
    return _kept.setdefault(tx.session, {})


def basis(tx: Transaction, contest: Loaded) -> Hashable:
    """It changes with anything that bears on a contest, except further matches."""
    return contest.heading.state, tx.head.epoch, tx.head.players_token


def until_changed(tx: Transaction, contest: Loaded, what: str, asked: Hashable, work: Callable[[], _T]) -> _T:
    """The last answer of this kind, if the same was asked and the league has not changed since."""
    if tx.writing:  # what it sees may yet be rolled back
        return work()
    key, stamp = (contest.id, what), (basis(tx, contest), tx.head.last_entry, asked)
    kept: tuple[Hashable, _T] | None = of(tx).get(key)
    if kept is None or kept[0] != stamp:
        kept = of(tx)[key] = stamp, work()
    return kept[1]


class _Answer(NamedTuple):
    basis: Hashable
    last_match: int
    rest_until: float
    value: Any


class Throttled(Generic[_T]):
    """A costly answer that all threads share. It may lag behind new matches, and behind nothing else."""

    def __init__(self) -> None:
        self._working = threading.Lock()
        self._answer: _Answer | None = None

    def get(self, basis: Hashable, last_match: int, work: Callable[[], _T]) -> _T:
        answer = self._answer
        if not (answer and answer.basis == basis and self._will_do(answer, last_match)):
            with self._working:
                if self._answer is None or self._answer is answer or self._answer.basis != basis:
                    began, value, ended = time.monotonic(), work(), time.monotonic()
                    self._answer = _Answer(basis, last_match, ended + _REST * (ended - began), value)
                answer = self._answer
        found: _T = answer.value
        return found

    def _will_do(self, answer: _Answer, last_match: int) -> bool:
        return (
            answer.last_match == last_match or time.monotonic() < answer.rest_until or self._working.locked()
        )
