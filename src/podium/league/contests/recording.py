"""Take the results of races."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from podium import advice
from podium.errors import InputError, quoted
from podium.history.names import name_key
from podium.league import values
from podium.league.contests.state import Loaded, load
from podium.league.errors import ConflictError, NotFoundError
from podium.league.matches import recording
from podium.league.matches.posting import check_each
from podium.league.matches.recording import Draft, Recorded
from podium.league.matches.results import Result, Results, Side, read
from podium.league.transaction import Transaction
from podium.prizes.payout import some_of
from podium.store import contests as stored
from podium.store.contests import RaceRow


class _Report(NamedTuple):
    """A race's result, checked but not yet stored."""

    draft: Draft
    issued: RaceRow | None  # if it was handed out
    versions: dict[int, int]  # by player, as far as they are known


def record(tx: Transaction, contest: Loaded, result: Results | None = None, /, **details: Any) -> Recorded:
    """Record a race. Its results, `places`, `winner` and `lowest_wins` are given as for `League.record`.

    Bots that crashed are named in `failed`, and share the last place.
    The number of a `race` that was handed out settles its seats and versions, and makes retries safe. For
    any other race, an `id` makes them safe, and `versions` names those that are no longer the newest.
    """
    return _store(tx, contest, [_report(tx, contest, result, **details)])[0]


def record_all(tx: Transaction, contest: Loaded, races: Iterable[Mapping[str, Any]]) -> list[Recorded]:
    """Record many, all or nothing. Each is `results` and keywords of `record`."""
    return _store(tx, contest, check_each(races, lambda race: _report(tx, contest, **race)))


def record_posted(tx: Transaction, posted: Sequence[tuple[str, Mapping[str, Any]]]) -> list[Recorded]:
    """For the postbox. Each is a contest's name, and a race as for `record_all`."""
    recorded = []
    for name, own in itertools.groupby(posted, lambda one: one[0]):
        contest = load(tx, name)
        recorded += _store(tx, contest, [_report(tx, contest, **race) for _, race in own])
    return recorded


def _store(tx: Transaction, contest: Loaded, reports: Sequence[_Report]) -> list[Recorded]:
    tx.rating_later = True  # on the league's own board, which the contest does not read
    recorded = recording.record_drafts(tx, [report.draft for report in reports])
    state, finished = contest.state, []
    season = state.board and state.board[1] and tx.board(*state.board)
    for (draft, issued, versions), done in zip(reports, recorded, strict=True):
        if done.repeated:
            continue
        contest.check_open()
        if season and not season.scope.holds(draft.match):
            raise ConflictError("Today is outside the season that the contest counts.", "Change its days.")
        late = {player: version for player, version in versions.items() if version != state.version(player)}
        if late:
            stored.add_late(tx.connection, contest.id, done.match, late)
        if issued:
            finished.append(issued._replace(match=done.match))
    stored.write_races(tx.connection, finished)
    return recorded


def _report(
    tx: Transaction,
    contest: Loaded,
    results: Results | None = None,
    *,
    places: Mapping[Any, Any] | None = None,
    winner: Side | None = None,
    lowest_wins: bool = False,
    failed: str | Iterable[str] = (),
    race: int | None = None,
    id: str | None = None,
    versions: Mapping[str, int | str] | None = None,
) -> _Report:
    rows = _rows(results, places, winner, [failed] if isinstance(failed, str) else list(failed), lowest_wins)
    raced = _named_versions(tx, contest, rows, versions) if versions else {}
    issued = None if race is None else _issued(tx, contest, race)
    if issued:
        if id is not None:
            raise InputError("A race's number is its id.", "Give the number alone.")
        id, rows = f"contest-{contest.id}-race-{issued.number}", _seated(tx, issued, rows)
        handed_out = {tx.people.member(player).id: version for player, version in issued.lineup}
        for member, _ in raced.items() - handed_out.items():
            who = f"version {handed_out[member]} of {quoted(tx.people.players[member].name)}"
            raise ConflictError(f"Race {issued.number} is for {who}.", "Record it without its number.")
        raced = dict(issued.lineup)
    game = contest.state.board and contest.state.board[0]
    draft = recording.draft(tx, rows, id, {"event": contest.name, "game": game, "lowest_wins": lowest_wins})
    return _Report(draft, issued, raced)


def _rows(given: Any, places: Any, winner: Side | None, failed: list[str], lowest_wins: bool) -> list[Result]:
    rows = [] if failed and not (given or places) else read(given, places, winner)
    if failed:
        rows = _with_failed_last(rows, read(failed), lowest_wins)
    teams = [row.team for row in rows if row.team]
    if len(rows) < 2 or len(set(teams)) < len(teams):
        raise InputError("A race takes two or more teams, each on its own.", "Give each team one result.")
    if not any(row.winner for row in rows):
        for row in rows:
            if row.place is None and row.score is None:
                raise InputError(f"{quoted(row.player)} has no result.", f"Give one. {_if_it_crashed()}")
    return rows


def _with_failed_last(rows: list[Result], failed: list[Result], lowest_wins: bool) -> list[Result]:
    """Everyone gets a place, as no score stands for a crash."""
    keys = {name_key(row.player) for row in failed}
    finished = [row for row in rows if name_key(row.player) not in keys]
    marks: list[Any] = [row.place for row in finished]
    if None in marks and all(row.score is not None for row in finished):
        marks = [(row.score or 0) * (1 if lowest_wins else -1) for row in finished]
    elif None in marks and (len(finished) == 1 or any(row.winner for row in finished)):
        marks = [not row.winner for row in finished]
    place = {mark: at for at, mark in enumerate(sorted(set(marks) - {None}), 1)}
    placed = [row._replace(place=place.get(mark)) for row, mark in zip(finished, marks, strict=True)]
    return placed + [row._replace(place=len(place) + 1) for row in failed]


def _if_it_crashed() -> str:
    how = advice.worded("name it in `failed`", terminal="name it with --failed", page="place it last")
    return f"If a bot crashed, {how}."


def _issued(tx: Transaction, contest: Loaded, race: int) -> RaceRow:
    if issued := stored.race(tx.connection, contest.id, values.count(race, "race") or 0):
        return issued
    cure = "Give the number that came with the race, or leave it out."
    raise NotFoundError(f"The contest {quoted(contest.name)} has handed out no race {race}.", cure)


def _seated(tx: Transaction, issued: RaceRow, rows: list[Result]) -> list[Result]:
    people = tx.people
    seats = {people.member(player).id: seat for seat, (player, _) in enumerate(issued.lineup, 1)}
    given = [people.member(found.id).id if (found := people.called(row.player)) else 0 for row in rows]
    if sorted(given) != sorted(seats):
        names = some_of([quoted(people.players[member].name) for member in seats])
        cure = f"Give a result for each of them. {_if_it_crashed()}"
        raise ConflictError(f"Race {issued.number} is between {names}.", cure)
    return [row._replace(seat=row.seat or seats[member]) for row, member in zip(rows, given, strict=True)]


def _named_versions(
    tx: Transaction, contest: Loaded, rows: list[Result], versions: Mapping[str, int | str]
) -> dict[int, int]:
    people, raced = tx.people, {}
    racers = {people.member(found.id).id for row in rows if (found := people.called(row.player))}
    for name, given in versions.items():
        if str(given) == "1" and people.called(name) is None:  # a newcomer
            continue
        if (member := people.find(name).id) not in racers:
            raise InputError(f"{quoted(name)} has a version, but no result.", "Give the versions that raced.")
        newest = contest.state.version(member)
        raced[member] = int(values.number(given, f"version of {name}", 1, newest, whole=True) or newest)
    return raced
