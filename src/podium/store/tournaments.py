"""The rows of a tournament."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from podium.store import bulk, direct, frames
from podium.store.matches import WITHDRAWN
from podium.store.schema.league import log, matches
from podium.store.schema.tournaments import entrants, games, tournaments


class Heading(NamedTuple):
    id: int
    key: str
    name: str
    revision: int
    settings: str
    state: str


class EntrantRow(NamedTuple):
    tournament: int
    number: int
    player: int
    known_as: str
    details: str


class GameRow(NamedTuple):
    tournament: int
    round: int
    lowest: int
    match: int | None
    details: str


_ENTRANTS, _GAMES = (
    table.select().where(table.c.tournament == sa.bindparam("tournament")).order_by(*table.primary_key)
    for table in (entrants, games)
)


def heading(connection: sa.Connection, key: str) -> Heading | None:
    row = connection.execute(tournaments.select().where(tournaments.c.key == key)).first()
    return None if row is None else Heading._make(row)


def name_of(connection: sa.Connection, tournament: int) -> str | None:
    named = sa.select(tournaments.c.name).where(tournaments.c.id == tournament)
    return connection.scalars(named).first()


def overview(connection: sa.Connection) -> list[tuple[Heading, int, int]]:
    """Every tournament, newest first, with its number of entrants and the last round that has a game."""
    counted = sa.select(sa.func.count()).where(entrants.c.tournament == tournaments.c.id).scalar_subquery()
    reached = (
        sa.select(sa.func.max(games.c.round)).where(games.c.tournament == tournaments.c.id).scalar_subquery()
    )
    rows = connection.execute(sa.select(tournaments, counted, reached).order_by(tournaments.c.id.desc()))
    return [(Heading._make(row[:-2]), row[-2], row[-1] or 0) for row in rows]


def contents(connection: sa.Connection, tournament: int) -> tuple[list[EntrantRow], list[GameRow]]:
    of_entrants, of_games = (direct.rows(connection, q, tournament=tournament) for q in (_ENTRANTS, _GAMES))
    return list(map(EntrantRow._make, of_entrants)), list(map(GameRow._make, of_games))


def entries_of(connection: sa.Connection, players: Sequence[int]) -> list[EntrantRow]:
    """These players' entries in any tournament, oldest first."""
    queries = (entrants.select().where(entrants.c.player.in_(batch)) for batch in bulk.batches(players))
    return sorted(EntrantRow._make(row) for query in queries for row in connection.execute(query))


def edited_matches(connection: sa.Connection, of: Heading) -> Sequence[int]:
    """The tournament's matches that the league has changed since it was last saved, or has withdrawn."""
    edited = sa.exists().where(log.c.subject == games.c.match, log.c.kind == "match", log.c.id > of.revision)
    changed = sa.select(games.c.match).join(matches).where(sa.or_(edited, matches.c.status == WITHDRAWN))
    return connection.scalars(changed.where(games.c.tournament == of.id)).all()


def with_withdrawn_matches(connection: sa.Connection) -> Sequence[str]:
    """The names of the tournaments whose games are linked to matches of an import that was undone."""
    linked = sa.select(games.c.tournament).join(matches).where(matches.c.status == WITHDRAWN)
    named = sa.select(tournaments.c.name).where(tournaments.c.id.in_(linked))
    return connection.scalars(named.order_by(tournaments.c.id)).all()


def shared_matches(connection: sa.Connection, tournament: int) -> set[int]:
    """Those of a tournament's matches that another tournament, or an import, has too."""
    own = sa.select(games.c.match).where(games.c.tournament == tournament)
    others = sa.select(games.c.match).where(games.c.tournament != tournament)
    elsewhere = sa.or_(matches.c.source.is_not(None), matches.c.id.in_(others))
    return set(connection.scalars(sa.select(matches.c.id).where(matches.c.id.in_(own), elsewhere)))


def write_heading(connection: sa.Connection, new: Heading) -> None:
    direct.put(connection, tournaments, [new])


def write_entrants(
    connection: sa.Connection, changed: Sequence[EntrantRow], gone: Sequence[EntrantRow] = ()
) -> None:
    _delete(connection, entrants, gone)
    direct.put(connection, entrants, changed)


def write_games(connection: sa.Connection, changed: Sequence[GameRow], gone: Sequence[GameRow]) -> None:
    _delete(connection, games, gone)
    direct.put(connection, games, changed)


def delete(connection: sa.Connection, tournament: int) -> None:
    for column in (games.c.tournament, entrants.c.tournament, tournaments.c.id):
        connection.execute(sa.delete(column.table).where(column == tournament))


def update_matches(connection: sa.Connection, ids: Sequence[int], values: Mapping[str, Any]) -> None:
    """Give many matches the same values, as when a round is undone or the event's class changes."""
    for batch in bulk.batches(ids):
        connection.execute(matches.update().where(matches.c.id.in_(batch)).values(**values))
    frames.reshelve(connection, min(ids), max(ids))


def _delete(connection: sa.Connection, table: sa.Table, rows: Sequence[EntrantRow | GameRow]) -> None:
    if rows:
        keys = table.primary_key.columns
        statement = table.delete().where(*(column == sa.bindparam(column.name) for column in keys))
        connection.execute(
            statement, [{column.name: getattr(row, column.name) for column in keys} for row in rows]
        )
