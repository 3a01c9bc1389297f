"""Take matches from a program, singly or in batches. A match is `results` and keywords of `record`."""

from collections.abc import Mapping, Sequence
from typing import Any

from podium.errors import InputError, LimitError, ModelError
from podium.league import recording
from podium.league.league import League
from podium.league.recording import Change, Recorded
from podium.league.transaction import Transaction
from podium.store import matches

MAX_BATCH = 10_000  # other writers wait meanwhile


def record_one(league: League, match: Mapping[str, Any]) -> tuple[Recorded, list[Change] | None]:
    """Also gives the rating changes, unless the model would have to replay the league for them."""
    with league.transaction() as tx:
        done, live = _record(tx, **match), tx.board().live
    return done, done.changes if live else None


def record_all(league: League, batch: Sequence[Mapping[str, Any]]) -> list[Recorded]:
    """All or nothing."""
    if len(batch) > MAX_BATCH:
        raise LimitError(f"A batch takes at most {MAX_BATCH:,} matches.", "Split it, or import a file.")
    done: list[Recorded] = []
    # As a step of a larger transaction, the matches are rated together at its end.
    with league.transaction(), league.transaction() as tx:
        for at, match in enumerate(batch):
            try:
                done.append(_record(tx, **match))
            except (InputError, ModelError) as error:
                cure = f"{error.cure} None of the batch was stored."
                raise type(error)(error.cause, cure, source=f"Item {at} of the batch, from 0") from None
    return done


def _record(tx: Transaction, results: Any, **details: Any) -> Recorded:
    return recording.record(tx, results, **details)


def with_id(league: League, reference: str) -> list[dict[str, Any]]:
    """The match that its sender gave this id, if any. Unlike `League.match`, it never goes by number."""
    number = league.read(lambda tx: matches.with_reference(tx.connection, reference.strip()))
    return [] if number is None else [league.match(number)]
