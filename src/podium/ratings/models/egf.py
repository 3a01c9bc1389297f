"""European Go ratings (GoR), in the 2021 edition and the one before it."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np

from podium.compiled import Floats, formula, writable
from podium.history.grades import CLASS_WEIGHTS
from podium.history.history import History
from podium.ratings import gor
from podium.ratings.model import Model
from podium.ratings.run import Periods, Run, duel_rows, is_newcomer, period_player, period_seats, player_at
from podium.settings import About

_FLOORS = (-900.0, 100.0)  # by edition
_GRADES_FOR_A_RESET = 2


class EgfSettings(NamedTuple):
    edition: Annotated[int, gor.EDITION] = 0
    initial: Annotated[float, gor.UNGRADED] = 100.0
    max_loss: Annotated[
        float, About("The most that one event can cost, before its class weight", 0, unbounded="off")
    ] = 100.0


class EgfExtra(NamedTuple):
    rows: gor.GoRows
    weight: Floats  # by match


def prepare(history: History, periods: Periods) -> EgfExtra:
    weight = np.ones(len(history))
    if "class" in history.matches.columns:
        classes = history.matches["class"].replace_strict(CLASS_WEIGHTS, default=1.0)
        weight = writable(classes.to_numpy(), np.float64)
    return EgfExtra(gor.read_go_rows(history), weight)


@formula
def age(run: Run, match: int, row: int) -> None:
    """A declared grade sets a newcomer's rating, and resets that of a player who has leapt ahead."""
    player, grade = player_at(run, row), run.extra.rows.grade[row]
    if math.isnan(grade):
        return
    if (is_newcomer(player) and math.isnan(player.grade)) or grade >= player.grade + _GRADES_FOR_A_RESET:
        player.rating = max(run.extra.rows.nominal[row], _FLOORS[run.settings.edition])
    if not player.grade >= grade:
        player.grade = grade


@formula
def update(run: Run, match: int) -> None:
    upper, lower, result = duel_rows(run, match)
    _tally(run, match, upper, player_at(run, lower), result)
    _tally(run, match, lower, player_at(run, upper), 1 - result)


@formula
def _tally(run: Run, match: int, row: int, opponent: Any, result: float) -> None:
    player, stones = player_at(run, row), run.extra.rows.stones[row]
    change = gor.game_change(player.rating, opponent.rating, stones, result, run.settings.edition)
    player.pending += run.extra.weight[match] * change
    player.weight = max(player.weight, run.extra.weight[match])


@formula
def settle(run: Run, period: int) -> None:
    for seat in period_seats(run, period):
        player = period_player(run, seat)
        if player.weight:
            change = max(player.pending, -run.settings.max_loss * player.weight)
            player.rating = max(player.rating + change, _FLOORS[run.settings.edition])
            player.pending = player.weight = 0.0


MODEL = Model(
    name="egf",
    purpose="European Go ratings, with handicaps, event classes and grades. Rates an event at once.",
    settings=EgfSettings(),
    period="event",
    duels_only=True,
    go=True,
    player_fields=(("grade", "f8"), ("pending", "f8"), ("weight", "f8")),  # grade: the highest declared
    prepare=prepare,
    age=age,
    age_column="reset",
    compare=gor.compare,
    update=update,
    settle=settle,
    remarks=gor.remarks,
)
