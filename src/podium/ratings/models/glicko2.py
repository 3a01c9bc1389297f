"""Mark Glickman's Glicko-2. Step numbers are those of his "Example of the Glicko-2 system"."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np

from podium.compiled import Flags, formula
from podium.history.history import History
from podium.ratings.model import Model
from podium.ratings.periods import event_labels
from podium.ratings.run import (
    ELO_PER_LOGIT,
    Periods,
    Run,
    compare_with_deviations,
    doubt,
    duel_rows,
    logistic,
    period_player,
    period_seats,
    player_at,
)
from podium.ratings.state import fill_unknown
from podium.settings import About


class Glicko2Settings(NamedTuple):
    initial: Annotated[float, About("A new player's rating")] = 1500.0
    deviation: Annotated[
        float, About("A new player's deviation, and the most that absence brings", 1e-6, tunable=True)
    ] = 350.0
    volatility: Annotated[float, About("A new player's volatility", 1e-6, 1, tunable=True)] = 0.06
    tau: Annotated[float, About("How fast volatility may change", 0.01, 10)] = 0.5


def begin(players: Any, league: Any, settings: Glicko2Settings) -> None:
    fill_unknown(players["deviation"], settings.deviation)
    fill_unknown(players["volatility"], settings.volatility)


def prepare(history: History, periods: Periods) -> Flags:
    """For each match, whether others miss its period. One undated game does not age the whole league."""
    return np.asarray(event_labels(history).is_not_null().to_numpy() | ~np.isnan(history.arrays.day))


@formula
def _after_absence(deviation: Any, volatility: Any, missed: Any, most: float) -> Any:
    widened = np.sqrt(deviation**2 + missed * (volatility * ELO_PER_LOGIT) ** 2)
    return np.maximum(deviation, np.minimum(widened, most))


def bring_up_to_date(players: Any, league: Any, settings: Glicko2Settings) -> None:
    missed = league["periods"] - players["periods"]
    players["deviation"] = _after_absence(
        players["deviation"], players["volatility"], missed, settings.deviation
    )


@formula
def age(run: Run, match: int, row: int) -> None:
    player = player_at(run, row)
    missed = run.league[0].periods - player.periods
    player.deviation = _after_absence(player.deviation, player.volatility, missed, run.settings.deviation)
    player.periods += missed


@formula
def update(run: Run, match: int) -> None:
    upper, lower, result = duel_rows(run, match)
    _tally(player_at(run, upper), player_at(run, lower), result)
    _tally(player_at(run, lower), player_at(run, upper), 1 - result)


@formula
def _tally(player: Any, opponent: Any, result: float) -> None:
    """Steps 3 and 4."""
    g = 1 / math.sqrt(1 + doubt(opponent))
    expected = logistic(g * (player.rating - opponent.rating) / ELO_PER_LOGIT)
    player.information += max(g * g * expected * (1 - expected), 1e-12)
    player.surprise += g * (result - expected)


@formula
def settle(run: Run, period: int) -> None:
    """Steps 5 to 8."""
    missable = run.extra[run.periods.match[run.periods.first[period]]]
    run.league[0].periods += missable
    for seat in period_seats(run, period):
        player = period_player(run, seat)
        if player.information:
            variance = (player.deviation / ELO_PER_LOGIT) ** 2
            player.volatility = _new_volatility(player, variance, run.settings.tau)
            variance = 1 / (1 / (variance + player.volatility**2) + player.information)
            player.rating += ELO_PER_LOGIT * variance * player.surprise
            player.deviation = ELO_PER_LOGIT * math.sqrt(variance)
            player.information = player.surprise = 0.0
            player.periods += missable


@formula
def _new_volatility(player: Any, variance: float, tau: float) -> float:
    """The root of Glickman's f, by the Illinois method."""
    spread = variance + 1 / player.information
    excess = (player.surprise / player.information) ** 2 - spread
    start = a = 2 * math.log(player.volatility)
    b = math.log(excess) if excess > 0 else a - tau
    while excess <= 0 and _f(b, start, excess, spread, tau) < 0:
        b -= tau
    f_a, f_b = _f(a, start, excess, spread, tau), _f(b, start, excess, spread, tau)
    for _ in range(100):
        if abs(b - a) <= 1e-6:
            break
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = _f(c, start, excess, spread, tau)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return min(math.exp(a / 2), 1.0)  # unbounded, a run of huge upsets makes it grow without end


@formula
def _f(x: float, start: float, excess: float, spread: float, tau: float) -> float:
    grown = math.exp(x)
    return grown * (excess - grown) / (2 * (spread + grown) ** 2) - (x - start) / tau**2


MODEL = Model(
    name="glicko2",
    purpose="Glickman's Glicko-2, as on many game servers. Two players; rates an event or a day at once.",
    settings=Glicko2Settings(),
    period="event",
    duels_only=True,
    player_fields=(("volatility", "f8"), ("information", "f8"), ("surprise", "f8"), ("periods", "i8")),
    league_fields=(("periods", "i8"),),
    begin=begin,
    prepare=prepare,
    age=age,
    compare=compare_with_deviations,
    update=update,
    settle=settle,
    shows=("deviation", "volatility"),
    bring_up_to_date=bring_up_to_date,
)
