"""Hand out races to workers.

Workers take the league's turn to write, so no two get the same race. Each process keeps a matchmaker
from its last fit, and tells it of the races that other processes have handed out since.
"""

import time
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from podium.contests.matchmaking import Matchmaker, Tally, races_between_fits
from podium.errors import LimitError
from podium.league import clock, values
from podium.league.contests import cache, field
from podium.league.contests.entries import check_count
from podium.league.contests.field import Field
from podium.league.contests.state import Loaded, load
from podium.league.errors import ConflictError
from podium.league.transaction import Transaction
from podium.prizes.rule import merit
from podium.ratings.models import batch
from podium.store import contests as stored
from podium.store.contests import RaceRow

MAX_SEATS_AT_ONCE = 30_000
MAX_SEATS_AWAITED = 300_000  # it stops a worker that asks and never reports
_PATIENCE = 3600 * clock.SECOND  # after which others take a race's place. Its result is still welcome.


class Seat(NamedTuple):
    seat: int
    player: str
    version: int


class Race(NamedTuple):
    race: int  # its number, which goes back with its result
    seats: list[Seat]

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats]


@dataclass
class _Plan:
    matchmaker: Matchmaker
    position: dict[int, int]  # of each entrant, in the matchmaker
    stamp: Hashable
    seen: int  # the last race that it knows of
    # The match and the race at which a new fit is due
    due_match: int
    due_race: int

    def expect(self, races: Iterable[RaceRow]) -> None:
        for race in races:
            lineup = [self.position.get(player, -1) for player, _ in race.lineup]
            if min(lineup) >= 0 and len(lineup) == self.matchmaker.size:
                self.matchmaker.expect(np.array(lineup))


def next_races(tx: Transaction, contest: Loaded, count: int = 1) -> list[Race]:
    """Races to run, each with its number and with the version of the bot in each seat."""
    contest.check_open()
    state = contest.state
    count = int(values.number(count, "count of races", 1, MAX_SEATS_AT_ONCE // state.size, whole=True) or 1)
    last, now = stored.last_race(tx.connection, contest.id), _now()
    plan = _plan(tx, contest, last)
    entrants = list(plan.position)
    lineups = plan.matchmaker.next(count, np.random.default_rng([contest.id, last]))
    plan.seen = last + count
    rows = [
        RaceRow(contest.id, number, now, [(entrants[at], state.version(entrants[at])) for at in lineup])
        for number, lineup in enumerate(lineups.tolist(), last + 1)
    ]
    stored.write_races(tx.connection, rows)
    return [_named(tx, row) for row in rows]


def hand_out_posted(tx: Transaction, asked: Sequence[tuple[str, int]]) -> list[list[Race]]:
    """For the postbox. Each is a contest's name, and a count of races."""
    return [next_races(tx, load(tx, name), count) for name, count in asked]


def awaited_races(tx: Transaction, contest: Loaded, limit: int | None = None) -> list[Race]:
    """Those that were handed out in the last hour and have no result yet or, with `limit`, the latest."""
    return [_named(tx, row) for row in _awaited(tx, contest, values.count(limit, "limit"))]


def count_awaited(tx: Transaction, contest: Loaded) -> int:
    """How many races are awaited."""
    return stored.count_awaited(tx.connection, contest.id, _now() - _PATIENCE)


def _awaited(tx: Transaction, contest: Loaded, limit: int | None = None) -> list[RaceRow]:
    return stored.awaited_races(tx.connection, contest.id, _now() - _PATIENCE, limit)


def _now() -> int:
    """Unlike the transaction's clock, it leaves the league's head as it is."""
    return int(time.time()) * clock.SECOND


def _named(tx: Transaction, row: RaceRow) -> Race:
    seats = enumerate(row.lineup, 1)
    return Race(row.number, [Seat(at, tx.people.member(id_).name, version) for at, (id_, version) in seats])


def _plan(tx: Transaction, contest: Loaded, last: int) -> _Plan:
    key, stamp = (contest.id, "plan"), cache.basis(tx, contest)
    plan: _Plan | None = cache.of(tx).get(key)
    # A plan that has seen more races than there are was made in a transaction that was rolled back.
    if (
        plan
        and plan.stamp == stamp
        and plan.seen <= last < plan.due_race
        and tx.head.last_match < plan.due_match
    ):
        if plan.seen < last:
            plan.expect(stored.races_after(tx.connection, contest.id, plan.seen))
        return plan
    if (awaited := count_awaited(tx, contest)) * contest.state.size >= MAX_SEATS_AWAITED:
        cure = "Report their results, or wait an hour, after which other races take their place."
        raise LimitError(f"No more races are handed out while {awaited:,} await a result.", cure)
    present = field.load(tx, contest)
    matchmaker, position = _fit(present)
    wait = races_between_fits(present.rows.height // matchmaker.size, len(position), matchmaker.size)
    due = tx.head.last_match + wait, last + wait
    plan = cache.of(tx)[key] = _Plan(matchmaker, position, stamp, last, *due)
    plan.expect(_awaited(tx, contest))
    return plan


def _fit(present: Field) -> tuple[Matchmaker, dict[int, int]]:
    size, active = present.contest.state.size, ~pl.col("entrant").is_in(present.withdrawn)
    check_count(count := len(present.entrants) - len(present.withdrawn))
    if count < size:
        raise ConflictError(f"A race takes {size} teams, and there are {count}.", "Enter more.")
    fitted, rows = present.newest_versions.filter(active), present.rows.filter(active)
    tally = Tally.empty(count, size)
    at = np.searchsorted(fitted["entrant"].to_numpy(), rows["entrant"].to_numpy()).astype(np.int32)
    tally.add(rows["match"].to_numpy(), at, rows["seat"].to_numpy())
    rating, deviation = (fitted[name].to_numpy() for name in ("rating", "deviation"))
    position = {entrant: at for at, entrant in enumerate(fitted["entrant"])}
    return Matchmaker(rating, deviation, _paid_places(present, fitted), tally), position


def _paid_places(present: Field, order_free: pl.DataFrame) -> int:
    """As the official ratings stand."""
    terms, standing = present.contest.state.terms, order_free
    if terms.model != batch.MODEL.name and present.rows.height:
        _, standing = present.races.rate(terms.rating_model(), present.withdrawn)
    rule, merits = terms.prizes().rule, sorted(map(merit, standing["rating"]), reverse=True)
    return len(rule.weigh(merits, rule.settings).leaders) if merits else order_free.height
