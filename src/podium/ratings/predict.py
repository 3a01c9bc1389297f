"""Win and place chances for a table that has yet to play."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import TypeAlias

import numpy as np
import polars as pl

from podium.compiled import Floats, Ints
from podium.errors import InputError, LimitError, quoted
from podium.history.build import MICROSECONDS_A_DAY, build_history
from podium.history.history import History
from podium.history.names import name_key
from podium.history.near_misses import similar_names
from podium.history.origin import Origin
from podium.history.roster import Roster
from podium.ratings.chances import place_chances
from podium.ratings.loop import Trace, look_ahead, pre_match_trace
from podium.ratings.model import Model
from podium.ratings.replay import new_run
from podium.ratings.run import Periods
from podium.ratings.state import State, first_state

Sides: TypeAlias = Iterable[str | Iterable[str]]  # a list in the list is a team

MAX_SIDES = 5000
_NO_PERIOD_ENDS = Periods(np.zeros(1, np.int32), np.zeros(0, np.int32), np.zeros(0, np.int32))


def predict(
    model: Model,
    state: State,
    roster: Roster,
    sides: Sides,
    seats: Sequence[int] | None = None,
    day: float = math.nan,
    handicaps: Sequence[int] | None = None,
) -> pl.DataFrame:
    """A row a side: side, rating, games, win, draw (for two sides, in a game with draws), place_1 ...

    Draws need a `state` from a traced replay. A name that the roster lacks plays as a newcomer.
    """
    teams = as_teams(sides)
    history = _planned_match(teams, seats, handicaps, state.league["last_day"][0] if math.isnan(day) else day)
    trace, games = forecast_unplayed(model, state, roster, history)
    chances = place_chances(trace.strength, trace.variance, model.link)
    starts, sizes = history.arrays.first_row[:-1], np.diff(history.arrays.first_row)
    return pl.DataFrame(
        {
            "side": [" & ".join(_as_known(name, roster) for name in team) for team in teams],
            "rating": np.add.reduceat(trace.before, starts) / sizes,
            "games": np.minimum.reduceat(games, starts).astype(np.int64),
            **_wins_and_draws(chances[:, 0], state),
            **{f"place_{place + 1}": column for place, column in enumerate(chances.T)},
        }
    )


def forecast_unplayed(model: Model, state: State, roster: Roster, fixtures: History) -> tuple[Trace, Ints]:
    """Forecasts from one state, each as if its match came next, and each row's games so far."""
    players = first_state(model, fixtures.roster)[0].players
    ids = fixtures.roster.ids or [None] * len(players)
    found = [roster.find(name, key) for name, key in zip(fixtures.roster.names, ids, strict=True)]
    for name, key, number in zip(fixtures.roster.names, ids, found, strict=True):
        if number is None and key is None and roster.has_namesakes(name):
            cure = "Give this one's player_id, or add it in brackets as the leaderboard does."
            raise InputError(f"Several players are called {quoted(name)}.", cure)
    known = [at for at, number in enumerate(found) if number is not None]
    players[known] = state.players[[found[at] for at in known]]
    copies = players[fixtures.arrays.player]
    arrays = fixtures.arrays._replace(player=np.arange(len(copies), dtype=np.int32))
    apart = replace(fixtures, arrays=arrays, matches=fixtures.matches.drop("event", strict=False))
    extra = model.prepare(apart, _NO_PERIOD_ENDS)
    trace = pre_match_trace(arrays)
    look_ahead(
        model, new_run(model, arrays, State(copies, state.league.copy()), _NO_PERIOD_ENDS, extra), trace
    )
    return trace, copies["games"]


def as_teams(sides: Sides) -> list[list[str]]:
    if hasattr(sides, "columns") or isinstance(sides, Mapping):
        cause = "This forecasts one match, from a list of its sides."
        raise InputError(cause, "For a table of fixtures, use podium.predict(ratings, fixtures).")
    teams = [
        [str(name) for name in side]
        if isinstance(side, Iterable) and not isinstance(side, str)
        else [str(side)]
        for side in ([] if isinstance(sides, str) else sides)
    ]
    if len(teams) < 2 or not all(teams):
        raise InputError("A forecast needs two or more sides, each with a player.", "List who plays whom.")
    if len(teams) > MAX_SIDES:
        raise LimitError(f"A forecast takes at most {MAX_SIDES:,} sides.", "Leave out the weakest.")
    seen = set()
    for name in (name for team in teams for name in team):
        if name_key(name) in seen:
            raise InputError(f"{quoted(name)} is at the table twice.", "Name each player once.")
        seen.add(name_key(name))
    return teams


def check_spelling(sides: Sides, roster: Roster) -> None:
    """A stranger may be a newcomer, but a near miss is more likely a slip."""
    for name in (name for team in as_teams(sides) for name in team if roster.find(name) is None):
        if close := similar_names(name, roster.names):
            cure = f"Did you mean {quoted(close[0])}? For a newcomer, use a name that is not like any other."
            raise InputError(f"Nobody is called {quoted(name)}.", cure)


def _planned_match(
    teams: list[list[str]], seats: Sequence[int] | None, handicaps: Sequence[int] | None, day: float
) -> History:
    """The match as a history, with made-up places that keep the sides in the order given."""
    side = [at for at, team in enumerate(teams) for _ in team]
    table = pl.DataFrame({"player": [name for team in teams for name in team], "team": side, "place": side})
    for column, values in (("seat", seats), ("handicap", handicaps)):
        if values is not None:
            if len(values) != len(teams) or not all(isinstance(value, Real) for value in values):
                raise InputError(
                    f"Cannot read the {column}s.", f"Give a number for each of the {len(teams)} sides."
                )
            if column == "seat" and min(values) < 1:
                raise InputError(f"There is no seat {min(values)}.", "Number the seats from 1.")
            table = table.with_columns(pl.Series(column, values, pl.Float64).gather(side))
    if not math.isnan(day):
        table = table.with_columns(date=pl.lit(round(day * MICROSECONDS_A_DAY)).cast(pl.Datetime("us")))
    return build_history(table.with_columns(match=1), Origin())


def _as_known(name: str, roster: Roster) -> str:
    number = roster.find(name)
    return name if number is None else roster.names[number]


def _wins_and_draws(first_place: Floats, state: State) -> dict[str, Floats]:
    """Davidson's draws: their odds follow sqrt(p (1 - p)), at the rate that this league has shown."""
    league = state.league[0]
    if len(first_place) > 2 or not league["draws"]:
        return {"win": first_place}
    # Two even, decided games are assumed, so that one early draw does not promise draws for ever.
    odds = league["draws"] / (league["evenness"] + 1) * math.sqrt(first_place.prod())
    return {"win": first_place / (1 + odds), "draw": np.full(2, odds / (1 + odds))}
