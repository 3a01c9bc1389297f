"""List matches, and export them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from podium.errors import InputError
from podium.history.history import History
from podium.history.start import RatingList
from podium.league import clock, values
from podium.league.boards import rating
from podium.league.matches import histories
from podium.league.settings import Board
from podium.league.transaction import Transaction
from podium.league.wording import result_in_words
from podium.ratings.model import Model
from podium.ratings.ratings import Ratings
from podium.store import frames
from podium.store import matches as stored_matches
from podium.store.frames import Frames
from podium.store.matches import COUNTS, Match, Scope

_DATE = pl.Datetime("us")
_RESULT = {"player": pl.String, "team": pl.String, "seat": pl.Int64, "place": pl.Int64}
_RESULT |= {"score": pl.Float64, "handicap": pl.Float64, "grade": pl.String}
_LISTED: dict[str, Any] = {
    "match": pl.Int64,
    "date": _DATE,
    **dict.fromkeys(("id", "game", "event", "round", "event_class", "summary", "note"), pl.String),
    **dict.fromkeys(("rated", "lowest_wins", "void"), pl.Boolean),
    "results": pl.List(pl.Struct(_RESULT)),
}


class Contents(NamedTuple):
    """All that a league's ratings follow from."""

    history: History
    model: Model
    start: RatingList | None


def matches(
    tx: Transaction,
    *,
    player: str | None = None,
    game: str | None = None,
    season: str | None = None,
    since: clock.When | None = None,
    until: clock.When | None = None,
    before: int | None = None,
    limit: int | None = 50,
    voided: bool = False,
) -> pl.DataFrame:
    """Matches, newest first, a row each as `match` gives it. `voided` includes those that do not count.

    `since` and `until` are the first and the last day.
    For the next page, give the last match's number as `before`.
    """
    board, most = tx.board(game, season), values.count(limit, "limit")
    member = None if player is None else tx.people.find(player).id
    last = None if before is None else tx.match(before)
    scope = board.scope
    if since or until:
        start, end = clock.days(
            *(clock.read_day(day, tx.settings.zone) if day else None for day in (since, until))
        )
        first, last_moment = scope.span or (start, end)
        scope = scope._replace(span=(max(start, first), min(end, last_moment)))
    ids = None if member is None or voided or since or until else _from_trail(tx, board, member, last, most)
    if ids is None:
        players = None if member is None else tx.people.ids_of(member)
        ids = stored_matches.latest(tx.connection, scope, players, last, most, voided)
    return pl.DataFrame([_shown(tx, one) for one in stored_matches.read(tx.connection, ids)], _LISTED)


def _from_trail(
    tx: Transaction, board: Board, member: int, before: Match | None, limit: int | None
) -> Sequence[int] | None:
    """The quick way to a player's matches, unless `before` is not among them."""
    played = rating.trail(tx, board, member)["match"][::-1]
    if before is not None:
        if not len(found := np.flatnonzero(played == before.id)):
            return None
        played = played[found[0] + 1 :]
    return [int(match) for match in played[:limit]]


def match(tx: Transaction, match: int | str) -> dict[str, Any]:
    """One match by its number or id: its details, a `summary`, and its `results` best first."""
    return _shown(tx, tx.match(match))


def _shown(tx: Transaction, match: Match) -> dict[str, Any]:
    people = tx.people
    lines = [line._asdict() | {"player": people.member(line.player).name} for line in match.lines]
    fields = match._asdict() | {
        "match": match.id,
        "date": clock.as_datetime(match.played_at),
        "id": match.reference,
        "game": tx.settings.game_of(match.game),
        "summary": result_in_words(people, match.lines),
        "void": match.status != COUNTS,
        "results": [{name: line[name] for name in _RESULT} for line in lines],
    }
    return {name: fields[name] for name in _LISTED}


def history(tx: Transaction, *, game: str | None = None, season: str | None = None) -> History:
    """The matches that count, for any function that takes results."""
    if (found := _history(tx, tx.board(game, season).scope)) is None:
        raise InputError(
            "There are no matches yet.", "Record or import some.", source=tx.session.database.name
        )
    return found


def _history(tx: Transaction, scope: Scope, stored: Frames | None = None) -> History | None:
    if (played := histories.load(tx, scope, stored)) is None:
        return None
    ids = played.history.table["player"].to_numpy()
    names = tx.people.roster(tx.people.member_of).column.gather(ids)
    return replace(played.history, table=played.history.table.with_columns(names))


def ratings(tx: Transaction, *, game: str | None = None, season: str | None = None) -> Ratings:
    """A fresh replay of a board, with its changes and forecasts, to chart or to pay out by."""
    return Ratings(history(tx, game=game, season=season), tx.board(game, season).model, tx.people.start)


def contents(tx: Transaction, game: str | None) -> Contents:
    return Contents(history(tx), tx.board(game).model, tx.people.start)


def export(tx: Transaction, *, game: str | None = None, season: str | None = None) -> pl.DataFrame:
    """The matches that count in the plain layout, in playing order, with resolved places."""
    stored = frames.read_all(tx.connection, tx.head.last_match)
    if (found := _history(tx, tx.board(game, season).scope, stored)) is None:
        return pl.DataFrame(schema={"match": pl.Int64, "date": _DATE, "player": pl.String, "place": pl.Int32})
    table = found.to_frame()
    extras = [stored.matches[name] for name in ("reference", "note") if stored.matches[name].count()]
    table = table.with_columns(column.gather(table["match"] - 1) for column in extras)
    return without_zeros(table, ("score", "handicap"))


def without_zeros(table: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    """Those of these columns that hold only whole numbers as integers: 10, not 10.0."""
    whole = [name for name in names if name in table and (table[name].cast(pl.Float64) % 1 == 0).all()]
    return table.cast(dict.fromkeys(whole, pl.Int64))
