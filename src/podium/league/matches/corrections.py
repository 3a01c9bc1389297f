"""Correct, backdate, void and restore a match."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from podium import advice, progress
from podium.errors import InputError, quoted
from podium.league import edits, seasons
from podium.league.boards import rating
from podium.league.edits import Kind, Outcome
from podium.league.errors import ConflictError
from podium.league.matches import results
from podium.league.matches.recording import Details, with_details
from podium.league.matches.rescoring import rescored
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

    Scores for just some of its players change those scores, or their teams', and a marked winner stays.
    With `only`, the others did not play.
    """
    old = tx.match(match)
    with edits.watching(tx) as outcome:
        new, rows = with_details(tx, old, details), None
        if "lowest_wins" not in details and new.game != old.game:
            rule = tx.settings.lowest_wins(new.game)
            new = new._replace(lowest_wins=rule) if rule != tx.settings.lowest_wins(old.game) else new
        scores = {}
        if result is not None or places is not None:
            rows = results.read(result, places, winner)
            if len(rows) < len(old.lines) and not only:
                winner = [row.player for row in rows if row.winner]
                scores, rows = _new_scores(old, tx.people, rows), None
        if rows is None:
            new = rescored(new._replace(lowest_wins=old.lowest_wins), tx.people, new.lowest_wins, scores)
            rows = results.read(_as_rows(new, tx.people), None, winner) if winner else None
        if rows is not None:
            ids, outcome.new_players, outcome.near_misses = enrol(tx, [(r.player, r.player_id) for r in rows])
            ids, rows = _carry_over(old, tx.people, ids, rows)
            new = new._replace(lines=results.resolve(rows, ids, tx.people, new.lowest_wins))
        verdicts = _edit(tx, "correct", old, new)
    outcome.summary += verdicts
    return outcome


def _edit(tx: Transaction, action: str, old: Match, new: Match) -> str:
    """Gives a sentence on each finished season to which the change gives another winner."""
    over = [] if tx.nested else filter(tx.settings.is_over, tx.settings.seasons)
    touched = [name for name in over if any(map(tx.board(season=name).scope.holds, (old, new)))]
    before = [seasons.read_season(tx, name) for name in touched]
    edits.edit(tx, action, MATCH, old.id, new._asdict())
    after = ((was, seasons.read_season(tx, was.season)) for was in before)
    return "".join(
        f" The winner changes: {now.verdict}" for was, now in after if set(now.leaders) != set(was.leaders)
    )


def set_scoring(tx: Transaction, scope: Scope, lowest_wins: bool) -> int:
    """Correct which score is best in many matches. Gives how many changed."""
    wrong = matches.read(tx.connection, matches.scored_otherwise(tx.connection, scope, lowest_wins))
    with progress.task("Correcting matches", slow=len(wrong) > 1000):
        edit_all(tx, "correct", [(m, rescored(m, tx.people, lowest_wins)._asdict(), None) for m in wrong])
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
    return _set_status(tx, "void", tx.match(match), VOID)


def restore_match(tx: Transaction, match: int | str) -> Outcome:
    """Count a voided match again."""
    return _set_status(tx, "restore", tx.match(match), COUNTS)


def _set_status(tx: Transaction, action: str, match: Match, status: int) -> Outcome:
    with edits.watching(tx) as outcome:
        verdicts = _edit(tx, action, match, match._replace(status=status))
    outcome.summary += verdicts
    return outcome


def _as_rows(match: Match, people: People) -> list[Result]:
    """The match without its places."""
    return [Result(people.member(line.player).name, score=line.score, team=line.team) for line in match.lines]


def _new_scores(old: Match, people: People, rows: list[Result]) -> dict[int, float | None]:
    """By position among the lines. Results for just some of a match's players must not drop the rest."""
    position = {people.member(line.player).id: at for at, line in enumerate(old.lines)}
    only, given = f"if the others did not play, use {advice.option('only')}", {}
    for row in rows:
        known = people.by_external_id.get(row.player_id or "") or people.called(row.player)
        if not known or (at := position.get(people.member(known.id).id)) is None:
            cause = f"{quoted(row.player)} is not in match {old.id}."
            raise InputError(cause, f"Check the spelling, give everyone's result or, {only}.")
        given[at] = row
    teams = {(row.team, old.lines[at].side) for at, row in given.items() if row.team}
    scores_alone = all(
        row.score is not None and {row.place, row.seat, row.handicap, row.grade} == {None} for row in rows
    )
    scored = any(line.score is not None for line in old.lines)
    if not (scores_alone and scored) or len(given) < len(rows) or len(teams) > len(dict(teams)):
        left_out = next(people.players[member] for member, at in position.items() if at not in given)
        cause = f"This leaves {quoted(left_out.name)} out of match {old.id}."
        raise InputError(cause, f"Give everyone's result or, {only}.")
    return {at: row.score for at, row in given.items()}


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
