"""Plan who sits where."""

import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

import polars as pl

from podium.errors import InputError, SettingError, quoted
from podium.history.names import name_key, tidy_name
from podium.tournaments.tables import Review, plan_rounds, review, table_sizes


class Plan(NamedTuple):
    table: pl.DataFrame
    review: Review


def schedule(players: int | Iterable[str], table: int, rounds: int, **options: Any) -> pl.DataFrame:
    """Seat players at tables for some rounds: a frame of round, table, seat and player.

    `players` is a count or a list of names. A bye has no table and no seat. The options are `seed`, `apart`
    (groups of players to keep apart) and `smallest` (the fewest players who can make a table).
    """
    return plan(players, table, rounds, **options).table


def plan(
    players: int | Iterable[str],
    table: int,
    rounds: int,
    *,
    seed: int = 0,
    apart: Iterable[Iterable[int | str]] = (),
    smallest: int | None = None,
) -> Plan:
    """A schedule, and how well it avoids repeats and shares out seats."""
    table, rounds, seed = _whole(table, "table"), _whole(rounds, "rounds"), _whole(seed, "seed")
    smallest = None if smallest is None else _whole(smallest, "smallest")
    if isinstance(players, Iterable) and not isinstance(players, str):
        names = pl.Series([tidy_name("" if name is None else str(name)) for name in players], dtype=pl.String)
    else:
        count = _whole(players, "players")
        table_sizes(count, table, smallest)  # refuses a huge count before it takes any memory
        names = pl.int_range(1, count + 1, eager=True)
    numbers = _numbered(names)
    groups = [_members(group, numbers) for group in apart]
    seatings = plan_rounds(range(len(names)), table, rounds, seed=seed, apart=groups, smallest=smallest)
    rows: list[tuple[int, int | None, int | None, int]] = []
    for number, (tables, byes) in enumerate(seatings, 1):
        for at, seated in enumerate(tables, 1):
            rows += [(number, at, seat, player) for seat, player in enumerate(seated, 1)]
        rows += [(number, None, None, player) for player in byes]
    frame = pl.DataFrame(rows, dict.fromkeys(("round", "table", "seat", "player"), pl.Int64), orient="row")
    return Plan(frame.with_columns(player=names.gather(frame["player"])), review(seatings, groups))


def _whole(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise SettingError(f"{quoted(value)} is no value for {name}.", "Give a whole number.") from None


def _numbered(names: pl.Series) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for number, name in enumerate(map(str, names)):
        if not name:
            raise InputError(f"Player {number + 1} has no name.", "Give one, or leave the player out.")
        if numbers.setdefault(name_key(name), number) != number:
            raise InputError(f"{quoted(name)} is listed twice.", "Tell namesakes apart, as with an initial.")
    return numbers


def _members(group: Iterable[int | str], numbers: dict[str, int]) -> list[int]:
    names = (
        list(map(str, group)) if isinstance(group, Iterable) and not isinstance(group, str) else [str(group)]
    )
    if len(names) < 2:
        raise SettingError("A group to keep apart needs two or more players.", "List each group's members.")
    for name in names:
        if name_key(name) not in numbers:
            raise InputError(
                f"{quoted(name)} is to be kept apart, but is not playing.", "Check the spelling."
            )
    return [numbers[name_key(name)] for name in names]
