"""Matches and their results, a few at a time. `frames` moves them in bulk."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
import sqlalchemy as sa

from podium.store import bulk, direct, frames
from podium.store.schema.league import matches, results, titles

# A match counts, or was voided, or came with an import that was undone and so may be imported again.
COUNTS, VOID, WITHDRAWN = range(3)
UNDATED = -(2**62)  # `played_at` before every date


class Line(NamedTuple):
    """One player's result."""

    player: int
    side: int
    place: int
    score: float | None = None
    seat: int | None = None
    team: str | None = None
    handicap: float | None = None
    grade: str | None = None


class Match(NamedTuple):
    id: int
    played_at: int = UNDATED
    instant: int | None = None
    game: str | None = None
    event: str | None = None
    round: str | None = None
    event_class: str | None = None
    rated: bool = True
    lowest_wins: bool = False
    note: str | None = None
    status: int = COUNTS
    reference: str | None = None
    source: int | None = None
    label: str | None = None
    fingerprint: int | None = None
    lines: tuple[Line, ...] = ()  # best first


class Scope(NamedTuple):
    """The matches of one game, or of a stretch of time, or both, or all."""

    game: str | None = None
    span: tuple[int, int] | None = None  # from the first time up to, but without, the second
    other_names: tuple[str, ...] = ()  # under which matches of the game were entered

    @property
    def titles(self) -> list[str]:
        return [] if self.game is None else [self.game, *self.other_names]

    def holds(self, match: Match) -> bool:
        in_span = self.span is None or self.span[0] <= match.played_at < self.span[1]
        return in_span and (self.game is None or match.game in self.titles)

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        found: list[sa.ColumnElement[bool]] = [] if self.game is None else [matches.c.game.in_(self.titles)]
        if self.span:
            found.append(matches.c.played_at.between(self.span[0], self.span[1] - 1))
        return found


_BY_REFERENCE = sa.select(matches.c.id).where(matches.c.reference == sa.bindparam("reference"))
_BY_IDS = matches.select().where(matches.c.id.in_(sa.bindparam("ids")))
_LINES = results.select().where(results.c.match.in_(sa.bindparam("ids"))).order_by("side", "player")
_TITLE = sa.select(titles.c.name).where(titles.c.key == sa.bindparam("key"))


def add(connection: sa.Connection, *new: Match) -> None:
    _put(connection, new)
    for match in new:
        if match.id % frames.SHELF == 0:
            frames.shelve(connection, frames.shelf_of(match.id))


def replace(connection: sa.Connection, *changed: Match) -> None:
    """Their shelves are dropped, so that many changes pay for one `frames.shelve_missing`."""
    for ids in bulk.batches([match.id for match in changed]):
        connection.execute(results.delete().where(results.c.match.in_(ids)))
    _put(connection, changed)
    frames.unshelve(connection, {frames.shelf_of(match.id) for match in changed})


def _put(connection: sa.Connection, whole: Sequence[Match]) -> None:
    direct.put(connection, matches, [match[:-1] for match in whole])
    direct.put(connection, results, [(match.id, *line) for match in whole for line in match.lines])


def read(connection: sa.Connection, ids: Sequence[int]) -> list[Match]:
    """Those of these matches that exist, in the order asked for."""
    found: dict[int, Sequence[Any]] = {}
    lines = defaultdict(list)
    for batch in bulk.batches(ids):
        found |= {row.id: row for row in connection.execute(_BY_IDS, {"ids": batch})}
        for match, *line in connection.execute(_LINES, {"ids": batch}):
            lines[match].append(Line._make(line))
    return [Match._make([*found[id_], tuple(lines[id_])]) for id_ in ids if id_ in found]


def with_reference(connection: sa.Connection, reference: str) -> int | None:
    number: int | None = direct.value(connection, _BY_REFERENCE, reference=reference)
    return number


def with_references(connection: sa.Connection, references: Sequence[str]) -> list[Match]:
    if len(references) == 1:  # the direct way
        number = with_reference(connection, references[0])
        return [] if number is None else read(connection, [number])
    queries = (
        sa.select(matches.c.id).where(matches.c.reference.in_(some)) for some in bulk.batches(references)
    )
    return read(connection, [number for query in queries for number in connection.scalars(query)])


def added_after(connection: sa.Connection, last: int, scope: Scope, limit: int) -> Sequence[int]:
    query = sa.select(matches.c.id).where(
        matches.c.id > last, matches.c.status == COUNTS, *scope.conditions()
    )
    return connection.scalars(query.order_by(matches.c.id).limit(limit)).all()


def latest(
    connection: sa.Connection,
    scope: Scope,
    players: Sequence[int] | None,
    before: Match | None,
    limit: int | None,
    voided: bool,
) -> Sequence[int]:
    """Newest first, going on from the match `before`."""
    when = matches.c.played_at, matches.c.id
    query = sa.select(matches.c.id).where(*scope.conditions()).order_by(*map(sa.desc, when)).limit(limit)
    if not voided:
        query = query.where(matches.c.status == COUNTS)
    if players is not None:
        query = query.where(_played_by(players))
    if before is not None:
        query = query.where(sa.tuple_(*when) < (before.played_at, before.id))
    return connection.scalars(query).all()


def in_rounds(
    connection: sa.Connection, players: Sequence[int], span: tuple[int, int] | None, open_ended: bool
) -> Sequence[int]:
    """These players' matches that have a round, and may belong to an event at this time.

    The games of an event without a last day are dated whenever they are entered.
    """
    query = sa.select(matches.c.id).where(
        matches.c.round.is_not(None), matches.c.status != WITHDRAWN, _played_by(players)
    )
    if span:
        when = matches.c.played_at
        entered_later = [sa.and_(matches.c.instant.is_not(None), when >= span[0])] * open_ended
        query = query.where(sa.or_(*Scope(span=span).conditions(), when == UNDATED, *entered_later))
    return connection.scalars(query.order_by(matches.c.id)).all()


def shared_by(connection: sa.Connection, one: Sequence[int], other: Sequence[int]) -> int | None:
    """A match that counts, in which somebody from each of these groups played."""
    query = sa.select(matches.c.id).where(_played_by(one), _played_by(other), matches.c.status == COUNTS)
    return connection.execute(query.limit(1)).scalar()


def _played_by(players: Sequence[int]) -> sa.Exists:
    return sa.exists().where(results.c.match == matches.c.id, results.c.player.in_(players))


def players_in_void(connection: sa.Connection) -> set[int]:
    """Everyone in a match that no longer counts."""
    void = sa.select(matches.c.id).where(matches.c.status != COUNTS)
    return set(connection.scalars(sa.select(results.c.player).where(results.c.match.in_(void)).distinct()))


def scored_otherwise(connection: sa.Connection, scope: Scope, lowest_wins: bool) -> Sequence[int]:
    """The matches that have scores, and take the other end for the best."""
    scored = sa.exists().where(results.c.match == matches.c.id, results.c.score.is_not(None))
    chosen = matches.c.status != WITHDRAWN, matches.c.lowest_wins != lowest_wins, scored, *scope.conditions()
    return connection.scalars(sa.select(matches.c.id).where(*chosen).order_by(matches.c.id)).all()


def count_by_title(connection: sa.Connection) -> list[tuple[str, int]]:
    query = sa.select(matches.c.game, sa.func.count()).where(matches.c.status == COUNTS).group_by("game")
    return [(game, count) for game, count in connection.execute(query) if game is not None]


def any_dated(connection: sa.Connection) -> bool:
    dated = sa.exists().where(matches.c.played_at > UNDATED, matches.c.status == COUNTS)
    return bool(connection.scalar(sa.select(dated)))


def change_status(connection: sa.Connection, first: int, last: int, old: int, new: int) -> None:
    chosen = matches.c.id.between(first, last), matches.c.status == old
    connection.execute(matches.update().where(*chosen).values(status=new))
    frames.reshelve(connection, first, last)


def instants(connection: sa.Connection) -> pl.DataFrame:
    """The id and instant of each match that has one."""
    query = sa.select(matches.c.id, matches.c.instant).where(matches.c.instant.is_not(None))
    return bulk.read_frame(connection, query)


def move(connection: sa.Connection, played_at: dict[int, int]) -> None:
    """Give matches new times, by id."""
    if played_at:
        update = matches.update().where(matches.c.id == sa.bindparam("match"))
        connection.execute(update, [{"match": id_, "played_at": at} for id_, at in played_at.items()])
        frames.reshelve(connection, min(played_at), max(played_at))


def title(connection: sa.Connection, key: str) -> str | None:
    name: str | None = direct.value(connection, _TITLE, key=key)
    return name


def add_title(connection: sa.Connection, key: str, name: str) -> None:
    direct.put(connection, titles, [(key, name)])


def all_titles(connection: sa.Connection) -> list[str]:
    return [name for _, name in sorted(map(tuple, connection.execute(titles.select())))]


def any_withdrawn(connection: sa.Connection, first: int, last: int) -> bool:
    withdrawn = sa.exists().where(matches.c.id.between(first, last), matches.c.status == WITHDRAWN)
    return bool(connection.scalar(sa.select(withdrawn)))
