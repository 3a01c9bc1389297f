"""Correct, backdate, void and restore a match."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from podium import advice, progress
from podium.errors import InputError, quoted
from podium.league import edits
from podium.league.boards import rating
from podium.league.edits import Kind, Outcome
from podium.league.errors import ConflictError
from podium.league.matches import results
from podium.league.matches.recording import Details, with_details
from podium.league.matches.results import Result, Results, Side
from podium.league.players.enrolment import enrol
from podium.league.players.people import People
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store.log import Values
from podium.store.matches import COUNTS, VOID, Line, Match, Scope


def _read(tx: Transaction, number: int) -> Values:
    return tx.match(number)._asdict()


def _write(tx: Transaction, number: int, values: Values) -> None:
    match = _checked(tx, values)
    if match._replace(note=None) != tx.match(number)._replace(note=None):
        tx.change_the_past()
    tx.rewrite(match)


def _checked(tx: Transaction, values: Values) -> Match:
    match = Match(**values)._replace(lines=tuple(map(Line._make, values["lines"])))
    if match.status == COUNTS:
        people = tx.people
        members = Counter(people.member(line.player).name for line in match.lines)
        if len(members) < len(match.lines):  # two of its players have been merged since
            cause = f"{quoted(members.most_common(1)[0][0])} would be in match {match.id} twice."
            raise ConflictError(cause, "Take back the merge first.")
        rating.check_rateable(tx, match)
    return match


MATCH = Kind("match", _read, _write)


def correct(
    tx: Transaction,
    match: int | str,
    result: Results | None = None,
    /,
    *,
    places: Mapping[Any, Any] | None = None,
    winner: Side | None = None,
    only: bool = False,
    **details: Unpack[Details],
) -> Outcome:
    """Change a match's results, its date or other details, given as for `record`. The rest stays.

    Scores for just some of its players change those scores. With `only`, the others did not play.
    """
    old = tx.match(match)
    with edits.watching(tx) as outcome:
        new, rows = with_details(tx, old, details), None
        if "lowest_wins" not in details and new.game != old.game:
            rule = tx.settings.lowest_wins(new.game)
            new = new._replace(lowest_wins=rule) if rule != tx.settings.lowest_wins(old.game) else new
        if result is not None or places is not None:
            rows = results.read(result, places, winner)
            rows = rows if only else _with_the_others(old, tx.people, rows)
        elif winner:
            rows = results.read(_as_rows(old, tx.people), None, winner)
        else:
            new = _scored(tx, new._replace(lowest_wins=old.lowest_wins), new.lowest_wins)
        if rows is not None:
            ids, outcome.new_players, outcome.near_misses = enrol(tx, [(r.player, r.player_id) for r in rows])
            ids, rows = _carry_over(old, tx.people, ids, rows)
            new = new._replace(lines=results.resolve(rows, ids, tx.people, new.lowest_wins))
        edits.edit(tx, "correct", MATCH, old.id, new._asdict())
    return outcome


def set_scoring(tx: Transaction, scope: Scope, lowest_wins: bool) -> int:
    """Correct which score is best in many matches. Gives how many changed."""
    wrong = matches.read(tx.connection, matches.scored_otherwise(tx.connection, scope, lowest_wins))
    with progress.task("Correcting matches", slow=len(wrong) > 1000):
        edit_all(tx, "correct", [(match, _scored(tx, match, lowest_wins)._asdict(), None) for match in wrong])
    return len(wrong)


def edit_all(tx: Transaction, action: str, changes: Sequence[tuple[Match, Values, int | None]]) -> None:
    """`edits.edit` for many matches at once. Each comes with its new values and the entry that they undo."""
    changed, logged = [], []
    for match, new, undoes in changes:
        old = edits.as_logged(match._asdict())
        if after := edits.differing(old, new):
            changed.append(_checked(tx, old | after))
            logged.append((match.id, undoes, {name: old[name] for name in after}, after))
    if changed:
        tx.rewrite(*changed)
        tx.change_the_past()
        tx.log_all(action, MATCH.name, logged)


def void(tx: Transaction, match: int | str) -> Outcome:
    """Stop counting a match. It stays in the league, and can be restored."""
    return edits.apply(tx, "void", MATCH, tx.match(match).id, {"status": VOID})


def restore_match(tx: Transaction, match: int | str) -> Outcome:
    """Count a voided match again."""
    return edits.apply(tx, "restore", MATCH, tx.match(match).id, {"status": COUNTS})


def _as_rows(match: Match, people: People) -> list[Result]:
    """The match without its places."""
    return [Result(people.member(line.player).name, score=line.score, team=line.team) for line in match.lines]


def _scored(tx: Transaction, match: Match, lowest_wins: bool) -> Match:
    """Places that followed from the scores are worked out again. Any others were given, and stand."""
    scores = [line.score for line in match.lines if line.score is not None]
    was_by_score = len(scores) == len(match.lines) and scores == sorted(scores, reverse=not match.lowest_wins)
    if was_by_score and scores != sorted(scores, reverse=not lowest_wins):
        rows = [
            row._replace(seat=line.seat, handicap=line.handicap, grade=line.grade)
            for row, line in zip(_as_rows(match, tx.people), match.lines, strict=True)
        ]
        players = [line.player for line in match.lines]
        match = match._replace(lines=results.resolve(rows, players, tx.people, lowest_wins))
    return match._replace(lowest_wins=lowest_wins)


def _with_the_others(old: Match, people: People, rows: list[Result]) -> list[Result]:
    """Results that name only some of a match's players must not drop the rest."""
    stored = {row.player: row for row in _as_rows(old, people)}
    given = {people.member(known.id).name: row for row in rows if (known := people.called(row.player))}
    if len(given) < len(rows) or not given.keys() < stored.keys():
        return rows
    others = [row for name, row in stored.items() if name not in given]
    if all(row.score is not None and row.place is None and not row.team for row in (*rows, *stored.values())):
        return [*rows, *others]
    cure = f"Give everyone's result or, if the others did not play, use {advice.option('only')}."
    raise InputError(f"This leaves {quoted(others[0].player)} out of match {old.id}.", cure)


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
