"""All matches as columns.

Turning a million rows into columns takes seconds, so each full run of ids is also kept as one Arrow
table, a shelf. Whatever changes a match renews or drops its shelf, and a missing shelf only costs time.
"""

import itertools
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl
import sqlalchemy as sa

from podium import progress
from podium.store import bulk, direct
from podium.store.schema.cache import shelves
from podium.store.schema.league import matches, results

SHELF = 2048


class Frames(NamedTuple):
    """The two tables' columns, in order of match id."""

    matches: pl.DataFrame
    results: pl.DataFrame

    def between(self, first: int, last: int) -> "Frames":
        def cut(frame: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
            start, stop = ids.to_numpy().searchsorted([first, last + 1]).tolist()
            return frame.slice(start, stop - start)

        return Frames(cut(self.matches, self.matches["id"]), cut(self.results, self.results["match"]))


def shelf_of(match: int) -> int:
    return (match - 1) // SHELF


def _ids_on(shelf: int) -> tuple[int, int]:
    return shelf * SHELF + 1, (shelf + 1) * SHELF


def read_all(connection: sa.Connection, last_match: int, *, shelved: bool = True) -> Frames:
    rows = connection.execute(shelves.select()) if shelved else ()
    ready = {row.shelf: row for row in rows if row.checksum == _checksum(row.matches, row.results)}
    parts = []
    with progress.task("Loading matches", last_match, slow=last_match > 10 * SHELF) as task:
        for is_ready, run in itertools.groupby(range(shelf_of(max(last_match, 1)) + 1), ready.__contains__):
            if is_ready:  # together, as each call to Polars costs more than a shelf does
                packed = zip(*((ready[shelf].matches, ready[shelf].results) for shelf in run), strict=True)
                parts.append(Frames._make(pl.scan_ipc(list(tables)).collect() for tables in packed))
            else:
                for shelf in run:
                    parts.append(_read_rows(connection, *_ids_on(shelf)))
                    task.done = (shelf + 1) * SHELF
    return _joined(parts)


def _joined(parts: Iterable[Frames]) -> Frames:
    return Frames._make(pl.concat(frames, rechunk=True) for frames in zip(*parts, strict=True))


def _read_rows(connection: sa.Connection, first: int, last: int) -> Frames:
    of_matches = matches.select().where(matches.c.id.between(first, last)).order_by("id")
    of_results = results.select().where(results.c.match.between(first, last)).order_by("match", "player")
    return Frames(bulk.read_frame(connection, of_matches), bulk.read_frame(connection, of_results))


def complete(given: Frames) -> Frames:
    """With every column of the tables, in their types."""

    def fill(frame: pl.DataFrame, table: sa.Table) -> pl.DataFrame:
        return frame.select(
            (pl.col(name) if name in frame.columns else pl.lit(None)).cast(kind).alias(name)
            for name, kind in bulk.schema_of(table.c).items()
        )

    return Frames(fill(given.matches, matches), fill(given.results, results))


def add_all(connection: sa.Connection, new: Frames) -> None:
    """Store complete frames of matches with the next ids."""
    new = _joined([new])  # in one piece, as `between` would otherwise copy the ids each time
    first, last = new.matches["id"][0], new.matches["id"][-1]
    with progress.task("Saving matches", last - first + 1) as task:
        for shelf in range(shelf_of(first), shelf_of(last) + 1):
            part = new.between(*_ids_on(shelf))
            bulk.insert_frame(connection, matches, part.matches)
            bulk.insert_frame(connection, results, part.results)
            if _ids_on(shelf)[1] <= last:
                shelve(connection, shelf, part if part.matches.height == SHELF else None)
            task.done += part.matches.height


def shelve(connection: sa.Connection, shelf: int, content: Frames | None = None) -> None:
    content = content or _read_rows(connection, *_ids_on(shelf))
    packed = [frame.write_ipc(None, compression="lz4").getvalue() for frame in content]
    direct.put(connection, shelves, [(shelf, _checksum(*packed), *packed)])


def shelve_missing(connection: sa.Connection, last_match: int) -> None:
    missing = sorted(
        set(range(last_match // SHELF)).difference(connection.scalars(sa.select(shelves.c.shelf)))
    )
    with progress.task("Packing matches", len(missing), slow=len(missing) > 10) as task:
        for task.done, shelf in enumerate(missing):
            shelve(connection, shelf)


def unshelve(connection: sa.Connection, numbers: Iterable[int]) -> None:
    connection.execute(shelves.delete().where(shelves.c.shelf.in_(list(numbers))))


def reshelve(connection: sa.Connection, first: int, last: int) -> None:
    """Renew the shelves that hold these matches."""
    query = sa.select(shelves.c.shelf).where(shelves.c.shelf.between(shelf_of(first), shelf_of(last)))
    for shelf in connection.scalars(query).all():
        shelve(connection, shelf)


def _checksum(one: bytes, other: bytes) -> int:
    """It covers the columns' names too, so a migration that adds one needs no thought for shelves."""
    return zlib.crc32(other, zlib.crc32(one, zlib.crc32(str([matches.c.keys(), results.c.keys()]).encode())))
