"""Read the log, and undo any entry in it."""

from collections.abc import Iterator, Sequence

import polars as pl

from podium import progress
from podium.errors import quoted
from podium.league import edits, values
from podium.league.configuring import LEAGUE
from podium.league.edits import Outcome
from podium.league.errors import ConflictError, NotFoundError
from podium.league.imports.importing import IMPORT
from podium.league.matches.corrections import MATCH, edit_all
from podium.league.players.members import PLAYER
from podium.league.players.starts import STARTS
from podium.league.transaction import Transaction
from podium.league.wording import describe
from podium.store import log as stored_log
from podium.store import matches
from podium.store.log import Entry, Values
from podium.store.matches import COUNTS, VOID

_KINDS = {kind.name: kind for kind in (MATCH, PLAYER, STARTS, LEAGUE, IMPORT)}
_ENTRIES_A_READ = 50
_EARLIER = "To undo an earlier entry, give its number in the log."


def log(
    tx: Transaction,
    *,
    match: int | str | None = None,
    player: str | None = None,
    before: int | None = None,
    limit: int | None = 50,
) -> pl.DataFrame:
    """Who changed what and when, newest first: entry, time, who, action, summary.

    `match` or `player` keeps the entries about one. For the next page, give the last entry as `before`.
    """
    about = None
    if match is not None:
        about = MATCH.name, [tx.match(match).id]
    elif player is not None:
        about = PLAYER.name, tx.people.ids_of(tx.people.find(player).id)
    below = values.count(before, "log entry")
    end = tx.head.last_entry + 1 if below is None else below
    entries = stored_log.latest(tx.connection, end, values.count(limit, "limit"), about)
    rows = [(e.id, e.at, e.who, e.action, describe(tx, e)) for e in entries]
    schema = {"entry": pl.Int64, "time": pl.Int64} | dict.fromkeys(("who", "action", "summary"), pl.String)
    time = pl.col("time").cast(pl.Datetime("us", "UTC")).dt.convert_time_zone(tx.settings.time_zone)
    return pl.DataFrame(rows, schema, orient="row").with_columns(time)


def undo(tx: Transaction, entry: int | None = None) -> Outcome:
    """Take back the latest change that still stands, or the one with this number. Undoing an undo redoes."""
    done = _latest_standing(tx) if entry is None else tx.entry(entry)
    if done.kind == "tournament":
        cause = f"Entry {done.id} is a step of the tournament {quoted(done.after['name'])}."
        raise ConflictError(cause, f"Undo or change it in the tournament. {_EARLIER}")
    with edits.watching(tx) as outcome:
        steps, entries = done.after.get("steps", 0), tx.head.last_entry
        with progress.task("Undoing", slow=steps > 1000):
            _take_back_steps(tx, stored_log.latest(tx.connection, done.id, steps))
        _take_back(tx, done, tx.head.last_entry - entries)
    return outcome


def _take_back(tx: Transaction, done: Entry, steps: int = 0) -> None:
    before, after = done.before, done.after
    if (done.action, done.kind) == ("record", MATCH.name):
        before, after = {"status": VOID}, {"status": COUNTS}
    if not before or done.kind not in _KINDS:
        raise ConflictError(f"Entry {done.id} cannot be undone: {describe(tx, done)}", _EARLIER)
    kind = _KINDS[done.kind]
    _check_stands(done._replace(before=before, after=after), edits.current(tx, kind, done.subject))
    edits.edit(tx, "undo", kind, done.subject, before, undoes=done.id, steps=steps)


def _take_back_steps(tx: Transaction, steps: Sequence[Entry]) -> None:
    """Most are corrections, each of another match, and there may be thousands."""
    corrected = [step for step in steps if step.kind == MATCH.name]
    pairs = list(
        zip(corrected, matches.read(tx.connection, [step.subject for step in corrected]), strict=True)
    )
    for step, match in pairs:
        _check_stands(step, edits.as_logged(match._asdict()))
    edit_all(tx, "undo", [(match, step.before, step.id) for step, match in pairs])
    for step in steps:
        if step.kind != MATCH.name:
            _take_back(tx, step)


def _check_stands(done: Entry, now: Values) -> None:
    if any(now[name] != done.after[name] for name in done.before):
        cause = f"What entry {done.id} changed has been undone, or changed again, since."
        raise ConflictError(cause, "Undo the later entry first, or make the change directly.")


def _latest_standing(tx: Transaction) -> Entry:
    undone = set()
    for entry in _newest_first(tx):
        if entry.id not in undone:
            if entry.undoes is None:
                return entry
            undone.add(entry.undoes)
    raise NotFoundError("There is nothing to undo.", "The log shows what has been done.")


def _newest_first(tx: Transaction) -> Iterator[Entry]:
    for before in range(tx.head.last_entry + 1, 1, -_ENTRIES_A_READ):
        yield from stored_log.latest(tx.connection, before, _ENTRIES_A_READ)
