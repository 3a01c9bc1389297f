"""Record a match."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, TypedDict, Unpack

from podium.errors import InputError, choose_from, quoted
from podium.history.grades import CLASS_WEIGHTS
from podium.league import clock, values
from podium.league.boards import rating, trails
from podium.league.errors import ConflictError
from podium.league.matches import results
from podium.league.matches.results import Results, Side
from podium.league.players.enrolment import Enrolled, enrol
from podium.league.settings import Board
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store.matches import COUNTS, Match


class Details(TypedDict, total=False):
    """What can be said of a match besides its results."""

    date: clock.When | None  # without a time zone, it is in the league's
    game: str | None
    event: str | None
    round: int | str | None
    event_class: str | None
    note: str | None
    rated: bool
    lowest_wins: bool  # unless it is given, as the game's rules say


class Draft(NamedTuple):
    match: Match  # without its number
    enrolled: Enrolled


class Change(NamedTuple):
    player: str
    team: str | None
    place: int
    score: float | None
    before: float
    after: float
    change: float


@dataclass(frozen=True)
class Recorded:
    match: int  # its number in the league
    date: datetime | None
    repeated: bool  # its id was known with the same result, so nothing was added
    new_players: list[str]
    near_misses: dict[str, list[str]]  # for a new player, the members with much the same name
    _changes: Callable[[], list[Change]] = field(repr=False)
    void: bool = False  # it is a repeat of a match that no longer counts

    @functools.cached_property
    def changes(self) -> list[Change]:
        """Each player's change on the overall board, best first. Some models replay to answer this."""
        return self._changes()


def record(
    tx: Transaction,
    result: Results | None = None,
    /,
    *,
    places: Mapping[Any, Any] | None = None,
    winner: Side | None = None,
    id: str | None = None,
    **details: Unpack[Details],
) -> Recorded:
    """Record a match, played now unless it has a `date`.

    Give names in finishing order, a mapping of names to scores, `places` as such a mapping, names and a
    `winner`, or rows of the plain layout. A list or tuple in the place of a name is a team.
    An `id` makes retries safe: the same match again counts once, and another is a ConflictError.
    """
    return record_drafts(tx, [draft(tx, results.read(result, places, winner), id, details)])[0]


def draft(tx: Transaction, rows: Sequence[results.Result], id: str | None, details: Details) -> Draft:
    """Check a match, and add its new players."""
    match = with_details(tx, Match(0), details)
    enrolled = enrol(tx, [(row.player, row.player_id) for row in rows])
    match = match._replace(lines=results.resolve(rows, enrolled.ids, tx.people, match.lowest_wins))
    if (reference := values.text(id, "id")) is not None:
        match = match._replace(reference=reference, fingerprint=_fingerprint(match))
    if "lowest_wins" not in details and tx.settings.lowest_wins(match.game):  # a rule that may change
        match = match._replace(lowest_wins=True, lines=results.resolve(rows, enrolled.ids, tx.people, True))
    if details.get("date") is None:
        match = match._replace(played_at=clock.wall_clock(tx.now(), tx.settings.zone), instant=tx.now())
    return Draft(match, enrolled)


def record_drafts(tx: Transaction, drafts: Sequence[Draft]) -> list[Recorded]:
    """Number and store those that are no repeats, with as few statements for many as for one."""
    references = [match.reference for match, _ in drafts if match.reference is not None]
    known = {match.reference: match for match in matches.with_references(tx.connection, references)}
    new: dict[int, Match] = {}  # by position among the drafts
    for at, (match, _) in enumerate(drafts):
        if match.reference is None or match.reference not in known:
            new[at] = known[match.reference] = match._replace(id=tx.head.last_match + len(new) + 1)
            rating.check_rateable(tx, new[at])
    if new:
        matches.add(tx.connection, *new.values())
        tx.head = tx.head._replace(last_match=tx.head.last_match + len(new))
        tx.log_each("record", "match", [match.id for match in new.values()])
    return [
        _added(tx, new[at], enrolled) if at in new else _repeated(tx, known[match.reference], match)
        for at, (match, enrolled) in enumerate(drafts)
    ]


def _added(tx: Transaction, match: Match, enrolled: Enrolled) -> Recorded:
    steps = None if tx.nested or tx.rating_later else rating.rate_newest(tx, tx.board(), match)
    changes = _answer(tx, match, steps)
    return Recorded(match.id, clock.as_datetime(match.played_at), False, *enrolled[1:], changes)


def with_details(tx: Transaction, match: Match, details: Details) -> Match:
    """The match with these details checked and put in. None clears one, except for the date."""
    changed: dict[str, Any] = {}
    given: Mapping[str, Any] = details
    for name, value in given.items():
        if name not in Details.__annotations__:
            raise InputError(f"A match has no {quoted(name)}.", choose_from(name, Details.__annotations__))
        if name == "date":
            if value is not None:
                changed["played_at"], changed["instant"] = clock.read_match_date(value, tx.settings.zone)
        elif name in ("rated", "lowest_wins"):
            changed[name] = values.flag(value, name)
        else:
            limit = [values.MAX_NOTE_LENGTH] if name == "note" else []
            changed[name] = values.text(value, name, *limit)
    if changed.get("game"):
        changed["game"] = tx.title(changed["game"], add=True)
    if changed.get("event_class") not in (None, *CLASS_WEIGHTS):
        raise InputError(f"{quoted(changed['event_class'])} is not an event class.", "Use A, B, C or D.")
    return match._replace(**changed)


def _fingerprint(match: Match) -> int:
    """Of a match as it was sent. It holds players' ids and no free text, so it gives away no name."""
    when = match.played_at if match.instant is None else [match.instant]
    # The numbers of tied sides follow from names, which may change before a retry comes.
    by_player = sorted(match.lines)
    first_of_side = {line.side: line.player for line in reversed(by_player)}
    lines = [line._replace(side=first_of_side[line.side], team=None) for line in by_player]
    sent = (
        when,
        match.game,
        match.event,
        match.round,
        match.event_class,
        match.rated,
        match.lowest_wins,
        lines,
    )
    return trails.digest(json.dumps(sent).encode())


def _repeated(tx: Transaction, stored: Match, sent: Match) -> Recorded:
    if stored.fingerprint != sent.fingerprint:
        raise ConflictError(
            f"The id {quoted(sent.reference)} belongs to match {stored.id}, which had another result.",
            "Give a new match an id of its own, or correct the old one.",
        )
    date, changes = clock.as_datetime(stored.played_at), _answer(tx, stored, None)
    return Recorded(stored.id, date, True, [], {}, changes, stored.status != COUNTS)


def _answer(tx: Transaction, match: Match, steps: dict[int, Any] | None) -> Callable[[], list[Change]]:
    """The changes at once where they are at hand or about to vanish, else a way to get them."""
    if steps is not None or tx.previewing:
        return changes_in(tx, match, steps or steps_in(tx, tx.board(), match)).copy

    def later(tx: Transaction) -> list[Change]:
        now = tx.match(match.id)
        return changes_in(tx, now, steps_in(tx, tx.board(), now)) if now.status == COUNTS else []

    return functools.partial(tx.session.read, later)


def steps_in(tx: Transaction, board: Board, match: Match) -> dict[int, Any]:
    """The step that a match is on each of its members' trails."""
    steps: dict[int, Any] = {}
    for line in match.lines:
        member = tx.people.member(line.player).id
        near = rating.trail(tx, board, member, match.id)
        for step in near[near["match"] == match.id]:
            steps[member] = step
    return steps


def changes_in(tx: Transaction, match: Match, steps: dict[int, Any]) -> list[Change]:
    found, people = [], tx.people
    for line in match.lines:
        if (member := people.member(line.player)).id in steps:
            before, after = (float(steps[member.id][name]) for name in ("before", "after"))
            found.append(
                Change(member.name, line.team, line.place, line.score, before, after, after - before)
            )
    return found
