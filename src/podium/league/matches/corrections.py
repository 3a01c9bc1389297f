"""Correct, backdate, void and restore a match."""

from collections.abc import Mapping
from typing import Any, Unpack

from podium.league import edits
from podium.league.boards import rating
from podium.league.edits import Kind, Outcome
from podium.league.matches import histories, results
from podium.league.matches.recording import Details, with_details
from podium.league.matches.results import Result, Results, Side
from podium.league.players.enrolment import enrol
from podium.league.players.people import People
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store.log import Values
from podium.store.matches import COUNTS, VOID, Line, Match


def _read(tx: Transaction, number: int) -> Values:
    return tx.match(number)._asdict()


def _write(tx: Transaction, number: int, values: Values) -> None:
    match = Match(**values)._replace(lines=tuple(map(Line._make, values["lines"])))
    if match.status == COUNTS:
        histories.of_matches([match], tx.people)  # two of its players may have been merged since
        rating.check_rateable(tx, match)
    if match._replace(note=None) != tx.match(number)._replace(note=None):
        tx.change_the_past()
    matches.replace(tx.connection, match)


MATCH = Kind("match", _read, _write)


def correct(
    tx: Transaction,
    match: int | str,
    result: Results | None = None,
    /,
    *,
    places: Mapping[Any, Any] | None = None,
    winner: Side | None = None,
    **details: Unpack[Details],
) -> Outcome:
    """Change a match's results, its date or other details, given as for `record`. The rest stays."""
    old = tx.match(match)
    with edits.watching(tx) as outcome:
        new, rows = with_details(tx, old, details), None
        if result is not None or places is not None:
            rows = results.read(result, places, winner)
        elif winner:
            rows = results.read(_as_rows(old, tx.people), None, winner)
        elif new.lowest_wins != old.lowest_wins and _ranked_by_score(old):
            rows = _as_rows(old, tx.people)
        if rows is not None:
            ids, outcome.new_players, outcome.near_misses = enrol(tx, [(r.player, r.player_id) for r in rows])
            ids, rows = _carry_over(old, tx.people, ids, rows)
            new = new._replace(lines=results.resolve(rows, ids, tx.people, new.lowest_wins))
        edits.edit(tx, "correct", MATCH, old.id, new._asdict())
    return outcome


def void(tx: Transaction, match: int | str) -> Outcome:
    """Stop counting a match. It stays in the league, and can be restored."""
    return edits.apply(tx, "void", MATCH, tx.match(match).id, {"status": VOID})


def restore_match(tx: Transaction, match: int | str) -> Outcome:
    """Count a voided match again."""
    return edits.apply(tx, "restore", MATCH, tx.match(match).id, {"status": COUNTS})


def _as_rows(match: Match, people: People) -> list[Result]:
    """The match without its places."""
    return [Result(people.member(line.player).name, score=line.score, team=line.team) for line in match.lines]


def _ranked_by_score(match: Match) -> bool:
    scores = [line.score for line in match.lines if line.score is not None]
    return len(scores) == len(match.lines) and scores == sorted(scores, reverse=not match.lowest_wins)


def _carry_over(
    old: Match, people: People, ids: list[int], rows: list[Result]
) -> tuple[list[int], list[Result]]:
    """Among the same players, seats, handicaps and grades stay unless the new results give some."""
    lines = {people.member(line.player).id: line for line in old.lines}
    same = [lines[member] for player in ids if (member := people.member(player).id) in lines]
    if not len(same) == len(ids) == len(old.lines):
        return ids, rows
    kept = [name for name in ("seat", "handicap", "grade") if all(getattr(row, name) is None for row in rows)]
    rows = [
        row._replace(**{name: getattr(line, name) for name in kept})
        for row, line in zip(rows, same, strict=True)
    ]
    return [line.player for line in same], rows
