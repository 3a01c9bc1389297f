"""All that a model remembers between matches."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from podium.errors import quoted
from podium.history.grades import parse_grade
from podium.history.history import History
from podium.history.roster import Roster
from podium.history.start import RatingList
from podium.ratings.model import Model

ESTABLISHED_GAMES = 50  # for a player who is listed in a start table without `games`

PLAYER_FIELDS = (
    ("rating", "f8"),
    ("deviation", "f8"),
    ("last_day", "f8"),  # of the last play; NaN before it, or without dates
    ("experience", "i4"),  # rated games, which is what formulas count
    ("games", "i4"),  # all plays, which is what users count
    ("wins", "i4"),
    ("listed", "?"),  # in the start table
)
LEAGUE_FIELDS = (
    ("matches", "i8"),
    ("last_day", "f8"),
    # Among traced matches of two sides: the draws, and the sum of sqrt(p (1 - p)) over the others
    ("draws", "f8"),
    ("evenness", "f8"),
)


@dataclass(frozen=True)
class State:
    players: Any  # NumPy records, by player number
    league: Any  # an array of one NumPy record

    def copy(self) -> "State":
        """As bytes, since NumPy copies records field by field."""
        return State(*(part.view(np.uint8).copy().view(part.dtype) for part in (self.players, self.league)))


def first_state(model: Model, roster: Roster, start: RatingList | None = None) -> tuple[State, Roster]:
    """The state before any match, and the roster with those who are only in the start table added."""
    numbers: list[int] = []
    if start is not None:
        roster, numbers = _enrol(roster, start)
    players = np.zeros(len(roster), np.dtype([*PLAYER_FIELDS, *model.player_fields], align=True))
    league = np.zeros(1, np.dtype([*LEAGUE_FIELDS, *model.league_fields], align=True))
    players["last_day"] = league["last_day"] = np.nan
    given = [name for name in ("rating", *model.shows, "grade") if name in players.dtype.names]  # type: ignore[operator]
    for name in given:
        players[name] = np.nan
    if start is not None:
        table = _with_grades(start, understood=model.go)
        for name in set(given) & set(table.columns):
            players[name][numbers] = table[name].to_numpy()
        players["listed"][numbers] = True
        players["games"][numbers] = table["games"].fill_null(0).to_numpy()
        players["experience"][numbers] = table["games"].fill_null(ESTABLISHED_GAMES).to_numpy()
    fill_unknown(players["rating"], model.settings.initial)
    if model.begin:
        model.begin(players, league, model.settings)
    return State(players, league), roster


def state_before(model: Model, history: History, start: RatingList | None) -> tuple[State, Roster]:
    """`first_state`, where a Go model without a start table takes the ratings that a Go file declares."""
    return first_state(model, history.roster, start or (history.go_start if model.go else None))


def fill_unknown(values: Any, default: Any) -> None:
    np.copyto(values, default, where=np.isnan(values))


def _enrol(roster: Roster, start: RatingList) -> tuple[Roster, list[int]]:
    numbers, ids = [], []
    names: list[str] = []
    for row, (name, player_id) in enumerate(start.table.select("player", "player_id").iter_rows()):
        number = roster.find(name, player_id)
        if number is None and player_id is None and roster.has_namesakes(name):
            raise start.origin.error(
                row, f"Several players are called {quoted(name)}.", "Give this one's player_id."
            )
        if number is None:
            number = len(roster) + len(names)
            names.append(name)
            ids.append(player_id)
        numbers.append(number)
    return roster.extended(names, ids), numbers


def _with_grades(start: RatingList, understood: bool) -> pl.DataFrame:
    """The table with each grade as its step, and the grade's nominal rating where no other is given."""
    table = start.table if understood else start.with_ratings()
    steps, nominal = read_grades(table["grade"])
    return table.with_columns(steps.alias("grade"), pl.col("rating").fill_null(nominal))


def read_grades(grades: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Each validated grade's step and nominal rating."""
    parsed = {text: found for text in grades.drop_nulls().unique() if (found := parse_grade(text))}
    step, nominal = (
        grades.replace_strict(
            {text: found[part] for text, found in parsed.items()}, default=None, return_dtype=pl.Float64
        )
        for part in (0, 1)
    )
    return step, nominal
