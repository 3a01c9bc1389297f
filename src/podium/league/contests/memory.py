"""What a process remembers about the contests of a league that it has open."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from podium.league.contests.state import Loaded
from podium.league.session import Session
from podium.league.transaction import Transaction

_T = TypeVar("_T")
_kept: WeakKeyDictionary[Session, dict[Hashable, Any]] = WeakKeyDictionary()


def of(tx: Transaction) -> dict[Hashable, Any]:
    return _kept.setdefault(tx.session, {})


def until_changed(tx: Transaction, contest: Loaded, what: str, asked: Hashable, work: Callable[[], _T]) -> _T:
    """The last answer of this kind, if the same was asked and the league has not changed since."""
    if tx.writing:  # what it sees may yet be rolled back
        return work()
    key, stamp = (contest.id, what), (tx.head.last_entry, asked)
    kept: tuple[Hashable, _T] | None = of(tx).get(key)
    if kept is None or kept[0] != stamp:
        kept = of(tx)[key] = stamp, work()
    return kept[1]
