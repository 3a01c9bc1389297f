"""The log of who changed what and when."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from podium.store import bulk, direct
from podium.store.schema.league import edits, log

Values: TypeAlias = dict[str, Any]  # a subject's fields, as JSON can hold them


class Entry(NamedTuple):
    id: int
    at: int
    who: str
    action: str
    kind: str
    subject: int
    undoes: int | None
    # The fields that it changed
    before: Values
    after: Values


_ENTRIES = sa.select(log, edits.c.before, edits.c.after).outerjoin(edits).order_by(log.c.id.desc())


def append(connection: sa.Connection, *entries: Entry) -> None:
    direct.put(connection, log, [entry[:-2] for entry in entries])
    edited = [entry for entry in entries if entry.before or entry.after]
    if edited:
        direct.put(connection, edits, [(e.id, json.dumps(e.before), json.dumps(e.after)) for e in edited])


def latest(
    connection: sa.Connection,
    before: int,
    limit: int | None,
    about: tuple[str, Sequence[int]] | None = None,
    edited: bool = False,
) -> list[Entry]:
    """Newest first. `about` is a kind of subject and the ids of some; `edited` keeps entries with values."""
    query = _ENTRIES.where(log.c.id < before).limit(limit)
    if edited:
        query = query.where(edits.c.entry.is_not(None))
    if about:
        query = query.where(log.c.kind == about[0], log.c.subject.in_(about[1]))
    return _entries(connection, query)


def subjects(connection: sa.Connection, kind: str, among: Sequence[int]) -> set[int]:
    """Those of these subjects that have an entry."""
    of_kind = sa.select(log.c.subject).where(log.c.kind == kind)
    queries = (of_kind.where(log.c.subject.in_(some)) for some in bulk.batches(among))
    return {subject for query in queries for subject in connection.scalars(query)}


def read(connection: sa.Connection, numbers: Sequence[int]) -> list[Entry]:
    return [
        e for some in bulk.batches(numbers) for e in _entries(connection, _ENTRIES.where(log.c.id.in_(some)))
    ]


def _entries(connection: sa.Connection, query: sa.Select[*tuple[Any, ...]]) -> list[Entry]:
    return [
        Entry._make([*row[:-2], json.loads(row.before or "{}"), json.loads(row.after or "{}")])
        for row in connection.execute(query)
    ]


def redact(connection: sa.Connection, entry: Entry, clean: Callable[[Values], Values]) -> None:
    """Take personal details out of an entry's values. The entry itself stays as it is."""
    old = entry.before, entry.after
    if (new := [json.dumps(clean(values)) for values in old]) != list(map(json.dumps, old)):
        direct.put(connection, edits, [(entry.id, *new)])


def rename_authors(connection: sa.Connection, rename: Callable[[str], str]) -> None:
    for who in connection.scalars(sa.select(log.c.who).distinct()).all():
        if rename(who) != who:
            connection.execute(log.update().where(log.c.who == who).values(who=rename(who)))
