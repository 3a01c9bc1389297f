"""Contests, the races that they hand out, late results and statements."""

import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
import sqlalchemy as sa

from podium.store import bulk, direct
from podium.store.schema.contests import contests, late_results, races, statements
from podium.store.schema.league import edits, log


class Heading(NamedTuple):
    id: int
    key: str
    name: str
    state: str


class RaceRow(NamedTuple):
    contest: int
    number: int
    issued_at: int
    lineup: Sequence[tuple[int, int]]  # a player and a version for each seat
    match: int | None = None


class StatementRow(NamedTuple):
    contest: int
    revision: int
    entry: int
    statement: str


_HEADING = contests.select().where(contests.c.key == sa.bindparam("key"))
_OWN = races.c.contest == sa.bindparam("contest")
_RACE = races.select().where(_OWN, races.c.number == sa.bindparam("number"))
_RACES_AFTER = races.select().where(_OWN, races.c.number > sa.bindparam("number"))
_AWAITED = races.select().where(_OWN, races.c.match.is_(None), races.c.issued_at >= sa.bindparam("since"))
_COUNT_AWAITED = _AWAITED.with_only_columns(sa.func.count(races.c.number))
_LAST_RACE = sa.select(sa.func.max(races.c.number)).where(_OWN)


def heading(connection: sa.Connection, key: str) -> Heading | None:
    return next(map(Heading._make, direct.rows(connection, _HEADING, key=key)), None)


def headings(connection: sa.Connection) -> list[Heading]:
    """Newest first."""
    return list(map(Heading._make, connection.execute(contests.select().order_by(contests.c.id.desc()))))


def write_heading(connection: sa.Connection, row: Heading) -> None:
    direct.put(connection, contests, [row])


def delete(connection: sa.Connection, contest: int) -> None:
    for column in (races.c.contest, late_results.c.contest, contests.c.id):
        connection.execute(column.table.delete().where(column == contest))


def race(connection: sa.Connection, contest: int, number: int) -> RaceRow | None:
    return next(iter(_races(connection, _RACE, contest=contest, number=number)), None)


def races_after(connection: sa.Connection, contest: int, number: int) -> list[RaceRow]:
    return _races(connection, _RACES_AFTER, contest=contest, number=number)


def awaited_races(connection: sa.Connection, contest: int, since: int, limit: int | None) -> list[RaceRow]:
    """The latest of those without a result that were handed out since a time, oldest first."""
    query = _AWAITED.order_by(races.c.issued_at.desc(), races.c.number.desc()).limit(limit)
    return sorted(map(_race_row, connection.execute(query, {"contest": contest, "since": since})))


def count_awaited(connection: sa.Connection, contest: int, since: int) -> int:
    return int(direct.value(connection, _COUNT_AWAITED, contest=contest, since=since))


def _races(connection: sa.Connection, query: sa.ClauseElement, **values: Any) -> list[RaceRow]:
    return list(map(_race_row, direct.rows(connection, query, **values)))


def _race_row(row: Sequence[Any]) -> RaceRow:
    contest, number, issued_at, lineup, match = row
    return RaceRow(contest, number, issued_at, json.loads(lineup), match)


def last_race(connection: sa.Connection, contest: int) -> int:
    return direct.value(connection, _LAST_RACE, contest=contest) or 0


def write_races(connection: sa.Connection, rows: Sequence[RaceRow]) -> None:
    direct.put(connection, races, [(*row[:3], json.dumps(row.lineup), row.match) for row in rows])


def late(connection: sa.Connection, contest: int) -> pl.DataFrame:
    """Match, player and version."""
    query = sa.select(*late_results.c["match", "player", "version"]).where(late_results.c.contest == contest)
    return bulk.read_frame(connection, query)


def add_late(connection: sa.Connection, contest: int, match: int, versions: dict[int, int]) -> None:
    direct.put(connection, late_results, [(contest, match, *version) for version in versions.items()])


def statement(connection: sa.Connection, contest: int, revision: int) -> StatementRow:
    query = sa.select(*statements.c[StatementRow._fields]).filter_by(contest=contest, revision=revision)
    return StatementRow._make(connection.execute(query).one())


def frozen_races(connection: sa.Connection, contest: int, revision: int) -> bytes:
    query = sa.select(statements.c.races).filter_by(contest=contest, revision=revision)
    return zlib.decompress(connection.execute(query).scalar_one())


def add_statement(connection: sa.Connection, row: StatementRow, text: bytes) -> None:
    connection.execute(statements.insert().values(**row._asdict(), races=zlib.compress(text)))


def edits_since(connection: sa.Connection, entry: int, kind: str) -> list[tuple[int, dict[str, Any]]]:
    """The subject and the old values of each later log entry of a kind, newest first."""
    query = (
        sa.select(log.c.subject, edits.c.before).join(edits).where(edits.c.entry > entry, log.c.kind == kind)
    )
    return [
        (subject, json.loads(old)) for subject, old in connection.execute(query.order_by(log.c.id.desc()))
    ]


def subjects_since(connection: sa.Connection, entry: int, action: str) -> Sequence[int]:
    """What later log entries did this to."""
    return connection.scalars(sa.select(log.c.subject).where(log.c.id > entry, log.c.action == action)).all()
