"""Stored matches as the engine's History: all of them in bulk, or a few without delay."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from podium.compiled import Ints, frozen, writable
from podium.errors import quoted
from podium.history.assemble import FINE, Grouping, Rows, assemble
from podium.history.build import MICROSECONDS_A_DAY
from podium.history.history import History
from podium.history.matches import group_matches
from podium.history.origin import Origin
from podium.history.roster import Roster
from podium.league.errors import ConflictError
from podium.league.players.people import People, reading_order
from podium.league.transaction import Transaction
from podium.store import frames
from podium.store.frames import Frames
from podium.store.matches import COUNTS, UNDATED, Match, Scope

# The store's name for each of these columns of the plain layout
MATCH_DETAILS = {"game": "game", "event": "event", "round": "round", "class": "event_class"}
_LINE_DETAILS = ("team", "seat", "score", "handicap", "grade")


class Played(NamedTuple):
    history: History  # an error in it gives the number of the match for the row
    ids: Ints  # of the members, by their number in the history
    last_played: int


def load(tx: Transaction, scope: Scope, stored: Frames | None = None) -> Played | None:
    """The matches that count, in playing order, or None if there are none."""
    stored = stored or frames.read_all(tx.connection, tx.head.last_match)
    chosen = stored.matches.filter(_counting(scope))
    if chosen.is_empty():
        return None
    lines = stored.results
    if chosen.height < stored.matches.height:
        lines = lines.filter(pl.col("match").is_in(chosen["id"].implode()))
    lines = lines.select("match", "player", "side", "place", *(n for n in _LINE_DETAILS if lines[n].count()))
    if renamed := tx.settings.renamed:
        chosen = chosen.with_columns(pl.col("game").replace(renamed))
    table = _in_playing_order(chosen)

    match_of_line, people = lines["match"].to_numpy(), tx.people
    sizes = np.bincount(match_of_line)
    stop = sizes.cumsum()[table["match"].to_numpy()]
    start = stop - sizes[table["match"].to_numpy()]
    members = people.member_of[lines["player"].to_numpy()]
    ids = people.in_order[np.bincount(members, minlength=len(people.member_of))[people.in_order] > 0]
    number = np.zeros(len(people.member_of), np.int32)
    number[ids] = np.arange(len(ids))

    columns = {name: lines[name].to_numpy() for name in ("side", "place", "score", "seat") if name in lines}
    if "score" in columns and "lowest_wins" in table:
        lowest = np.repeat(chosen["lowest_wins"].to_numpy(), sizes[sizes > 0])
        columns["score"] = np.where(lowest, -columns["score"], columns["score"])
    times = table["date"].to_physical().to_numpy() if "date" in table else np.full(table.height, np.nan)
    rated = table["rated"].to_numpy() if "rated" in table else np.ones(table.height)
    origin = Origin(tx.session.database.name, lines["match"])
    parts = number[members], columns, (start, stop), times, rated
    history = _assembled(*parts, people.roster(ids), table, lines, origin)
    return Played(history, ids, int(chosen["played_at"].to_numpy().max()))


def _counting(scope: Scope) -> list[pl.Expr]:
    conditions = [pl.col("status") == COUNTS]
    if scope.game is not None:
        conditions.append(pl.col("game").is_in(scope.titles))
    if scope.span is not None:
        conditions.append(pl.col("played_at").is_between(*scope.span, closed="left"))
    return conditions


def _in_playing_order(matches: pl.DataFrame) -> pl.DataFrame:
    """The match-wide columns of the plain layout, as far as any match uses them."""
    if not matches["played_at"].is_sorted():
        matches = matches.sort("played_at", maintain_order=True)
    table = matches.select(
        pl.col("id").alias("match"),
        pl.when(pl.col("played_at") != UNDATED).then("played_at").cast(pl.Datetime("us")).alias("date"),
        *(pl.col(name).alias(plain) for plain, name in MATCH_DETAILS.items() if matches[name].count()),
        *([] if matches["rated"].all() else ["rated"]),
        *(["lowest_wins"] if matches["lowest_wins"].any() else []),
    )
    return group_matches(table, Origin()).table


def of_matches(matches: Sequence[Match], people: People) -> Played:
    """What `load` would make of a few dated matches that are in playing order, in a fraction of its time."""
    lines = [line for match in matches for line in match.lines]
    seated = [people.member(line.player) for line in lines]
    members = sorted(set(seated), key=reading_order)
    number = {member.id: at for at, member in enumerate(members)}

    details = {name: [getattr(line, name) for line in lines] for name in _LINE_DETAILS}
    details = {name: found for name, found in details.items() if found.count(None) < len(lines)}
    columns: dict[str, Any] = {"side": [line.side for line in lines], "place": [line.place for line in lines]}
    if "seat" in details:
        columns["seat"] = np.array(details["seat"], float)
    if "score" in details:
        signs = [-1 if match.lowest_wins else 1 for match in matches for _ in match.lines]
        columns["score"] = np.array(details["score"], float) * signs
    table: dict[str, list[Any]] = {"match": [match.id for match in matches]}
    for plain, name in MATCH_DETAILS.items():
        if any(found := [getattr(match, name) for match in matches]):
            table[plain] = found

    bounds = np.cumsum([0, *(len(match.lines) for match in matches)])
    history = _assembled(
        [number[member.id] for member in seated],
        columns,
        (bounds[:-1], bounds[1:]),
        np.array([match.played_at for match in matches]),
        np.array([match.rated for match in matches]),
        Roster([member.name for member in members]),
        pl.DataFrame(table),
        pl.DataFrame(details),
        Origin(),
    )
    return Played(history, np.array(list(number), np.int32), matches[-1].played_at)


def _assembled(
    players: Any,
    columns: dict[str, Any],
    bounds: tuple[Any, Any],
    times: Any,
    rated: Any,
    roster: Roster,
    matches: pl.DataFrame,
    lines: pl.DataFrame,
    origin: Origin,
) -> History:
    numbers = (frozen(columns.get(name, ()), np.float64) for name in ("place", "score", "winner", "seat"))
    everyone = np.arange(len(roster), dtype=np.int32)
    rows = Rows(frozen(players, np.int32), everyone, writable(columns["side"], np.int32), *numbers)
    grouping = Grouping(*(frozen(part, np.int32) for part in (*bounds, np.empty(0))))
    largest = int((grouping.stop - grouping.start).max())
    done = assemble(rows, grouping, times / MICROSECONDS_A_DAY, rated.astype(np.bool_), largest)
    if done.fault != FINE:  # stored places are resolved, so only a merge can have spoilt a match
        name = roster.names[players[done.faulty_row]]
        match = matches["match"][
            int(np.argmax((grouping.start <= done.faulty_row) & (done.faulty_row < grouping.stop)))
        ]
        raise ConflictError(f"{quoted(name)} would be in match {match} twice.", "Take back the merge first.")
    return History(done.arrays, roster, matches, lines, done.source_row, origin)
