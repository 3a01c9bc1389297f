"""One match's results, from the ways in which a caller may give them to stored lines."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from podium.compiled import frozen
from podium.errors import InputError, LimitError, choose_from, quoted
from podium.history import assemble
from podium.history.grades import parse_grade
from podium.history.limits import MAX_HANDICAP, MAX_PLAYERS_A_MATCH, MAX_SCORE, MAX_SEAT
from podium.history.names import name_key
from podium.league import values
from podium.league.players.people import People, reading_order
from podium.store.matches import Line

Side: TypeAlias = str | Sequence[str]  # a player, or a team's players
# Sides in finishing order, or each side's score, or rows of the plain layout
Results: TypeAlias = Iterable[Side] | Mapping[Any, Any] | Iterable["Mapping[str, Any] | Result"]


class Result(NamedTuple):
    """A row of the plain layout."""

    player: str
    place: float | None = None
    score: float | None = None
    winner: bool | None = None
    team: str | None = None
    seat: int | None = None
    handicap: float | None = None
    grade: str | None = None
    player_id: str | None = None


def read(
    results: Results | None, places: Mapping[Any, Any] | None = None, winner: Side | None = None
) -> list[Result]:
    """Checked rows. With a `winner`, the order of plain names says nothing."""
    if (
        (results is None) == (places is None)
        or isinstance(results, str)
        or not isinstance(results or (), Iterable)
    ):
        cure = 'Give names in finishing order, scores as in {"Ann": 10, "Bo": 7}, or places in the same way.'
        raise InputError("A match needs one list of results.", cure)
    if places is not None:
        rows = _rows_of_sides(dict(places).items(), "place")
    elif isinstance(results, Mapping):
        rows = _rows_of_sides(results.items(), "score")
    else:
        given: list[Any] = [row._asdict() if isinstance(row, Result) else row for row in results or ()]
        if all(isinstance(row, Mapping) for row in given):
            rows = given
        else:
            rows = _rows_of_sides(((side, None if winner else at) for at, side in enumerate(given)), "place")
    if not rows:
        raise InputError("The match has no players.", "Name at least one.")
    if len(rows) > MAX_PLAYERS_A_MATCH:
        cause = f"The match has {len(rows):,} players, and the limit is {MAX_PLAYERS_A_MATCH:,}."
        raise LimitError(cause, "Split it.")
    checked = [_checked(row) for row in rows]
    return _with_winners(checked, _members(winner)) if winner else checked


def _members(side: Any) -> list[Any]:
    if isinstance(side, Mapping) or side in ([], ()):
        raise InputError(
            f"{quoted(side)} is neither a player nor a team.", "Give a name, or a list of names."
        )
    return list(side) if isinstance(side, list | tuple | set | frozenset) else [side]


def _rows_of_sides(sides: Iterable[tuple[Any, Any]], column: str) -> list[Any]:
    rows, teams = [], 0
    for side, value in sides:
        members = _members(side)
        teams += len(members) > 1
        team = f"Team {teams}" if len(members) > 1 else None
        rows += [{"player": player, column: value, "team": team} for player in members]
    return rows


def _checked(row: Mapping[str, Any]) -> Result:
    for name in row.keys() - Result._fields:
        raise InputError(f"A result has no field {quoted(name)}.", choose_from(str(name), Result._fields))
    player_id = values.text(row.get("player_id"), "player_id")
    player = values.name(player_id if row.get("player") is None else row["player"], "player's name")
    grade, seat = values.text(row.get("grade"), "grade"), row.get("seat")
    if grade is not None and parse_grade(grade) is None:
        raise InputError(f"{quoted(grade)} is not a Go grade.", "Give 30k to 1k, 1d to 9d or 1p to 9p.")
    return Result(
        player,
        values.number(row.get("place"), f"place for {player}", -MAX_SCORE, MAX_SCORE),
        values.number(row.get("score"), f"score for {player}", -MAX_SCORE, MAX_SCORE),
        None if row.get("winner") is None else values.flag(row["winner"], "winner"),
        values.text(row.get("team"), "team"),
        None if seat is None else int(values.number(seat, "seat", 0, MAX_SEAT, whole=True) or 0),
        values.number(row.get("handicap"), "handicap", -MAX_HANDICAP, MAX_HANDICAP),
        grade,
        player_id,
    )


def _with_winners(rows: list[Result], winners: list[Any]) -> list[Result]:
    keys = {name_key(str(name)): name for name in winners}
    for key in keys.keys() - {name_key(row.player) for row in rows}:
        raise InputError(f"The winner {quoted(keys[key])} is not among the players.", "List them as well.")
    teams = {row.team for row in rows if row.team and name_key(row.player) in keys}
    return [row._replace(winner=name_key(row.player) in keys or row.team in teams) for row in rows]


def resolve(
    rows: Sequence[Result], players: Sequence[int], people: People, lowest_wins: bool
) -> tuple[Line, ...]:
    """Work out sides and places by the same rules as for a file."""
    members = [people.member(player) for player in players]
    number = {member: at for at, member in enumerate(sorted(set(members), key=reading_order))}
    teams = {"": -1}

    def column(name: str, sign: int = 1) -> Any:
        given = (getattr(row, name) for row in rows)
        return frozen(np.array([math.nan if value is None else sign * value for value in given]), np.float64)

    table = assemble.Rows(
        frozen(np.array([number[member] for member in members]), np.int32),
        np.arange(len(number), dtype=np.int32),
        np.array([teams.setdefault(name_key(row.team or ""), len(teams)) for row in rows], np.int32),
        *(column("place"), column("score", -1 if lowest_wins else 1), column("winner"), column("seat")),
    )
    grouping = assemble.Grouping(*(frozen(np.array(part), np.int32) for part in ([0], [len(rows)], [])))
    done = assemble.assemble(table, grouping, np.zeros(1), np.ones(1, np.bool_), len(rows))
    if done.fault != assemble.FINE:
        raise _explain(done.fault, rows[done.faulty_row])
    order, first_row = done.source_row.tolist(), done.arrays.first_row.tolist()
    lines = tuple(
        Line(
            players[at],
            side,
            place,
            rows[at].score,
            rows[at].seat,
            rows[at].team,
            rows[at].handicap,
            rows[at].grade,
        )
        for side, place in enumerate(done.arrays.place.tolist())
        for at in order[first_row[side] : first_row[side + 1]]
    )
    for at, line in zip(order, lines, strict=True):
        if rows[at].winner and line.place > 1:
            raise InputError(
                f"{quoted(rows[at].player)} is the winner, but not placed first.", "Correct one."
            )
    return lines


def _explain(fault: int, row: Result) -> InputError:
    player = quoted(row.player)
    if fault == assemble.TWICE:
        return InputError(f"{player} is in the match twice.", "Name each player once, by one of their names.")
    if fault == assemble.TEAM_DIFFERS:
        return InputError(
            f"The members of team {quoted(row.team)} have different results.", "Give each the team's."
        )
    if fault == assemble.BLANK:
        return InputError(f"{player} has no result, while others have one.", "Give one, or leave them out.")
    return InputError("The match has no result.", "Give places, scores or the winner.")
