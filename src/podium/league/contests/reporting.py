"""Take the result of a race."""

from collections.abc import Mapping
from typing import Any

from podium.errors import InputError, quoted
from podium.league import values
from podium.league.contests.state import Loaded
from podium.league.errors import ConflictError, NotFoundError
from podium.league.matches import recording, results
from podium.league.matches.recording import Recorded
from podium.league.matches.results import Result, Results, Side
from podium.league.transaction import Transaction
from podium.store import contests as stored
from podium.store.contests import RaceRow


def record(
    tx: Transaction,
    contest: Loaded,
    result: Results | None = None,
    /,
    *,
    places: Mapping[Any, Any] | None = None,
    winner: Side | None = None,
    lowest_wins: bool = False,
    race: int | None = None,
    id: str | None = None,
    versions: Mapping[str, int | str] | None = None,
) -> Recorded:
    """Record a race, whose results are given as for `League.record`.

    The number of a `race` that was handed out settles its seats and versions, and makes retries safe. For
    any other race, an `id` makes them safe, and `versions` names those that are no longer the newest.
    """
    rows, state = results.read(result, places, winner), contest.state
    teams = [row.team for row in rows if row.team]
    if len(rows) < 2 or len(set(teams)) < len(teams):
        raise InputError("A race takes two or more entrants, each on their own.", "Give a row an entrant.")
    issued = None if race is None else _issued(tx, contest, race)
    if issued is None:
        raced = _named_versions(tx, contest, rows, versions or {})
    elif id is not None or versions:
        raise InputError("A race's number settles its id and its versions.", "Give the number alone.")
    else:
        id, rows = f"contest-{contest.id}-race-{issued.number}", _seated(tx, issued, rows)
        raced = dict(issued.lineup)

    game, season = state.board or (None, None)
    recorded = recording.record(tx, rows, id=id, event=contest.name, game=game, lowest_wins=lowest_wins)
    if recorded.repeated:
        return recorded
    contest.check_open()
    if season and not tx.board(game, season).scope.holds(tx.match(recorded.match)):
        raise ConflictError(f"Today is outside the season {quoted(season)}.", "Change the season's days.")
    late = {player: version for player, version in raced.items() if version != state.version(player)}
    stored.add_late(tx.connection, contest.id, recorded.match, late)
    if issued:
        stored.write_races(tx.connection, [issued._replace(match=recorded.match)])
    return recorded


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
        names = ", ".join(quoted(people.players[member].name) for member in list(seats)[:10])
        cure = "Give a result for each of them, with last place for a bot that failed."
        raise ConflictError(f"Race {issued.number} is between {names}{', ...' * (len(seats) > 10)}.", cure)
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
