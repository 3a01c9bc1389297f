"""How a player's strength starts and moves between matches.

Strength is lasting skill, which wanders, plus form, which fades. Form that is gone within days helps a
forecast but would make a leaderboard jump, so a rating holds only a share of it. A record holds the
normal belief about the pair (rating, form): two means, `deviation`, `form_variance` and `covariance`.
"""

import math
from typing import Any

import numpy as np

from podium.compiled import formula
from podium.history.arrays import rows_of_match
from podium.ratings.models.auto.traits import TRAITS
from podium.ratings.run import Run, is_newcomer, player_at
from podium.ratings.state import fill_unknown

PLAYER_FIELDS = (("form", "f8"), ("form_variance", "f8"), ("covariance", "f8"), ("aged_day", "f8"))
LEAGUE_FIELDS = (
    ("level", "f8"),  # where the first players started
    ("pool", "f8"),  # the running mean rating of those who play
    ("pool_weight", "f8"),
    ("field", "f8"),  # the mean rating of the match in hand, newcomers aside
)

DAYS_A_GAME = 2.0  # playing changes a player too, so each game counts as some time
_POOL_MEMORY = 400  # appearances, or ten matches' worth
_FOUNDING = 20  # appearances, until which a newcomer is partly one of the first players
_LEARNING_DELAY = 2.5  # games
_RUST_DAYS = 200
_FLEETING_DAYS = 10.0  # form that lasts this long is half shown


def begin(players: Any, league: Any, settings: Any) -> None:
    for trait in TRAITS:
        trait.write(league, 0.0)
    league["level"] = league["pool"] = settings.initial
    players["aged_day"] = np.nan
    unknown = league["spread"] * np.hypot(1, league["form"])
    fill_unknown(players["deviation"], unknown / np.sqrt(1 + players["experience"] / 10))


@formula
def shown_share(league: Any) -> float:
    """How much of form is in a rating."""
    return float(1 / (1 + (_FLEETING_DAYS / league.form_days) ** 2))


@formula
def strength(player: Any, hidden: float) -> tuple[float, float]:
    """The mean and variance of the rating together with the `hidden` share of form."""
    variance = player.deviation**2 + hidden * (2 * player.covariance + hidden * player.form_variance)
    return player.rating + hidden * player.form, variance


@formula
def age(run: Run, match: int, row: int) -> None:
    league, player, day = run.league[0], player_at(run, row), run.arrays.day[match]
    if row == rows_of_match(run.arrays, match).start:
        _size_up_field(run, match)
    if is_newcomer(player):
        _start(player, league)
    elif not player.form_variance:  # in the start table, and so to be taken at its word in this match
        player.form_variance = min(league.form * league.spread, player.deviation / 2) ** 2
        player.covariance = shown_share(league) * player.form_variance
    else:
        _pass_time(player, league, day - player.aged_day if day > player.aged_day else 0.0)
    player.aged_day = day


@formula
def _size_up_field(run: Run, match: int) -> None:
    league, total, known = run.league[0], 0.0, 0
    for row in rows_of_match(run.arrays, match):
        if not is_newcomer(player_at(run, row)):
            total += player_at(run, row).rating
            known += 1
    if known:
        league.pool_weight = min(league.pool_weight + known, max(_POOL_MEMORY, 10 * known))
        league.pool += (total - known * league.pool) / league.pool_weight
    league.field = (total + league.pool / 2) / (known + 0.5)


@formula
def _start(player: Any, league: Any) -> None:
    """Newcomers tend to be weaker than those who stayed, and to resemble the company they first keep."""
    handicap = league.newcomer * league.spread * min(1.0, league.pool_weight / _FOUNDING)
    player.rating = league.level + handicap + league.company * (league.field - league.pool)
    player.form_variance = (league.form * league.spread) ** 2
    player.covariance = shown_share(league) * player.form_variance
    player.deviation = math.sqrt(league.spread**2 + shown_share(league) * player.covariance)


@formula
def _pass_time(player: Any, league: Any, days: float) -> None:
    kept = math.exp(-(days + DAYS_A_GAME) / league.form_days)
    shown = shown_share(league)
    lost = shown * (1 - kept)
    fresh_form = (league.form * league.spread) ** 2 * (1 - kept * kept)
    wandered = (league.drift * league.spread) ** 2 * (days + DAYS_A_GAME) * (1 / 365)
    variance = player.deviation**2 - 2 * lost * player.covariance + lost * lost * player.form_variance
    player.deviation = math.sqrt(variance + shown * shown * fresh_form + wandered)
    player.covariance = kept * (player.covariance - lost * player.form_variance) + shown * fresh_form
    player.form_variance = kept * kept * player.form_variance + fresh_form
    learnt = league.learning / (player.experience + _LEARNING_DELAY)
    rusted = league.rust * (days / (days + _RUST_DAYS)) ** 2
    player.rating += league.spread * (learnt - rusted) - lost * player.form
    player.form *= kept


@formula
def observe(player: Any, hidden: float, shift: float, shrink: float) -> None:
    """Take in evidence about strength. It bears on the rating and on form as far as each goes with it."""
    variance = player.deviation**2
    with_rating = variance + hidden * player.covariance
    with_form = player.covariance + hidden * player.form_variance
    player.rating += with_rating * shift
    player.form += with_form * shift
    player.form_variance -= with_form**2 * shrink
    player.covariance -= with_rating * with_form * shrink
    player.deviation = math.sqrt(max(variance - with_rating**2 * shrink, 1e-12 * variance))
