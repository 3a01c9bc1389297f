"""A row a match, with a column for each player ("Ann, Bo"), or several ("Ann place, Ann kart, Bo place")."""

import re

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.formats.headers import parse_header
from podium.formats.layouts.columns import Column, Columns, listed
from podium.formats.layouts.details import date_column
from podium.formats.layouts.entries import finish
from podium.formats.layouts.grid import is_result, read_grid
from podium.formats.layouts.match_results import with_verdict
from podium.formats.layouts.verdicts import Sides, verdict_columns
from podium.formats.reading import Reading
from podium.formats.values.words import flag_of, outcome_of
from podium.formats.vocabulary import NOT_NAMES
from podium.history.names import name_key

_FIELDS = ("place", "score", "result", "seat", "team")
_ROWS_JUDGED = 2000
_GAP = re.compile(r"[\s_.:(),-]+|(?<=[a-z])(?=[A-Z])")

_Players = dict[str, dict[str, Column]]  # each player's columns, by role; "" for one that may be any result


def recognise(columns: Columns) -> Reading | None:
    if any(c.textual and not c.header.plural for c in columns.having("player")):
        return None  # then the numbers are each player's figures
    players = _with_fields(columns) or _bare(columns)
    if len(players) < 2:
        return None
    _check_not_slots(columns, players)
    cells = {
        name: {role: columns.take(column) for role, column in own.items()} for name, own in players.items()
    }
    entries, kind = read_grid(columns, cells)
    entries = with_verdict(columns, entries, Sides([], []))
    if _names_elsewhere(columns, players, entries):
        return None
    return finish(columns, entries, f"a column of {kind} for each player", list(players))


def _with_fields(columns: Columns) -> _Players:
    players: _Players = {}
    spelling: dict[str, str] = {}
    for column in columns.all:
        if not column.header.role or column.header.side:
            for name, role in _owner_and_field(column.title):
                if role in ("seat", "team") or is_result(column):
                    players.setdefault(spelling.setdefault(name_key(name), name), {}).setdefault(role, column)
                    break
    players = {name: own for name, own in players.items() if own.keys() - {"seat", "team"}}
    return players if len(players) > 1 else {}


def _owner_and_field(title: str) -> list[tuple[str, str]]:
    """The ways to read a header as a name with a field after or before it."""
    title = title[:300].rstrip(") ")
    gaps = list(_GAP.finditer(title))
    halves = [(title[: gap.start()], title[gap.end() :]) for gap in gaps]
    found = []
    for name, rest in [*halves, *((right, left) for left, right in reversed(halves))]:
        field = parse_header(rest)
        name = re.sub(r"['’][sS]?$", "", name)
        if (
            field.role in _FIELDS
            and not field.side
            and may_be_name(name)
            and parse_header(name).side not in ("home", "away", "winner", "loser", "opponent")
        ):
            found.append((name, field.role))
    return found


def may_be_name(title: str) -> bool:
    header = parse_header(title)
    if header.side in ("winner", "loser") or not re.search(r"[^\W\d_]", title) or "%" in title:
        return False
    if title.startswith("("):  # a column without a header
        return False
    return (header.role == "player" and bool(header.side)) or (
        not header.role and header.words.isdisjoint(NOT_NAMES)
    )


def _bare(columns: Columns) -> _Players:
    date = date_column(columns)
    named = [
        c for c in columns.all if c is not date and ((c.chosen and not c.header.role) or may_be_name(c.title))
    ]
    found = [c for c in named if c.chosen or (is_result(c) and not _counts_up(c))]
    flags = [
        c for c in found if len(c.sample) > 5 and set(c.sample) <= {"0", "1"} and not c.cells.has_nulls()
    ]
    numbers = [c for c in found if c.numeric and c not in flags]
    if len(numbers) > 1:  # beside scores, a full column of yes and no, or of 0 and 1, is about the match
        found = [c for c in found if c.chosen or c in numbers]
        _check_scales(columns, found)
    elif len(worded := [c for c in found if c.mostly(lambda cell: outcome_of(cell) is not None)]) > 1:
        found = worded
    return {column.title: {"": column} for column in found}


def _counts_up(column: Column) -> bool:
    """Whether it numbers the rows, or long runs of them, as nobody's results would."""
    numbers = column.cells.head(_ROWS_JUDGED).cast(pl.String).cast(pl.Float64, strict=False)
    steps = numbers.diff().drop_nulls()
    if numbers.has_nulls() or len(steps) < 20:
        return False
    rises, falls = (steps == 1).sum(), (steps < 0).sum()
    return rises > max(2, 4 * falls) and not (steps > 1).any()


def _check_not_slots(columns: Columns, players: _Players) -> None:
    """Refuse "rider1" and "rider2" as names while other columns, such as "rider1 name", may say who rode."""
    stems = {re.sub(r"\d+$", "", name_key(name)) for name in players}
    if len(stems) > 1 or any(column.chosen for own in players.values() for column in own.values()):
        return
    first = next(iter(players))
    own = [c for c in columns.all if c.title.startswith(first) and c not in players[first].values()]
    if named := next((c for c in own if c.textual and len(set(c.sample)) > 1), None):
        cause = (
            f"{quoted(first)} may be a player, or a seat whose player is named under {quoted(named.title)}."
        )
        seat, player = advice.columns({"player 1": named.title}), advice.columns({named.title: None})
        raise columns.refusal(
            cause, f"If it is a seat, use {seat}, and so on. If it is a player, use {player}."
        )


def _check_scales(columns: Columns, found: list[Column]) -> None:
    """Refuse a column that is always filled and always far from the others, such as a game's length."""
    spans = {}
    for column in found:
        numbers = pl.Series(column.sample, dtype=pl.String).cast(pl.Float64, strict=False).drop_nulls().sort()
        if len(numbers):
            spans[column] = numbers[0], numbers[-1]
    for column, (low, high) in spans.items():
        if len(spans) > 2 and not column.chosen and len(column.sample) > 4 and not column.cells.has_nulls():
            least = min(span[0] for other, span in spans.items() if other is not column)
            most = max(span[1] for other, span in spans.items() if other is not column)
            if most - least > 1 and (low > most + 1 or high < least - 1):
                title = column.title
                cause = f"The column {quoted(title)} is unlike the other players', and may be no player."
                keep, leave = advice.columns({title: title}), advice.columns({title: None})
                raise columns.refusal(cause, f"If it is a player, use {keep}. If not, use {leave}.")


def _names_elsewhere(columns: Columns, players: _Players, entries: pl.DataFrame) -> bool:
    """Whether the headers are figures ("Kills, Deaths") and some unrecognised column holds the players."""
    date = date_column(columns)
    known = {*columns.used, *(c.title for c in verdict_columns(columns))}
    others = [c for c in columns.all if c.title not in known and c is not date and c.textual]
    others = [c for c in others if not c.mostly(lambda cell: flag_of(cell) is not None)]
    names = {name_key(name) for name in players}
    if others and others[0] is columns.all[0] and others[0].share(names.__contains__) == 1 and not date:
        return True  # a cross-table
    people_stay_away = entries.height < 0.9 * len(players) * columns.height
    if people_stay_away or {"place", "winner"} & set(entries.columns):
        return False
    suspects = [
        c for c in others if c.header.side or (not c.header.role and c.header.words.isdisjoint(NOT_NAMES))
    ]
    unsure = [c for c in suspects if len(set(c.sample)) > 1 and c.share(names.__contains__) < 1]
    if unsure and not any(column.chosen for own in players.values() for column in own.values()):
        first = next(iter(players))
        cause = f"The players may be headers such as {quoted(first)}, or be named under {listed(unsure, 4)}."
        former, latter = advice.columns({unsure[0].title: None}), advice.columns({"player": unsure[0].title})
        raise columns.refusal(cause, f"For the former, use {former}. For the latter, use {latter}.")
    return False
