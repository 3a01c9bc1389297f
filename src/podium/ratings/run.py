"""What a model's compiled functions are given, and the small formulas that they share."""

import math
from typing import Any, NamedTuple

from podium.compiled import Floats, Ints, formula, index
from podium.history.arrays import Arrays, rows_of_side

ELO_PER_LOGIT = 400 / math.log(10)

# Rows of `Run.work`. `compare` fills the first two for each side of a match; the rest are scratch.
STRENGTH, VARIANCE, SCRATCH = 0, 1, 2


class Periods(NamedTuple):
    """Matches that are rated together, in the order in which the periods end."""

    first: Ints  # by period, into `match`; one longer than the periods
    match: Ints
    ended_before: Ints  # by match, and one longer: how many periods ended before it


class Run(NamedTuple):
    arrays: Arrays
    players: Any  # a record for each player: PLAYER_FIELDS and the model's own
    league: Any  # one record: LEAGUE_FIELDS and the model's own
    settings: Any
    periods: Periods
    extra: Any  # whatever the model's `prepare` made
    work: Floats


@formula
def player_at(run: Run, row: int) -> Any:
    return run.players[index(run.arrays.player[index(row)])]


@formula
def is_newcomer(player: Any) -> bool:
    return bool(player.experience == 0 and not player.listed)


@formula
def duel_rows(run: Run, match: int) -> tuple[int, int, float]:
    """The two rows of a game between two players, and the first one's result: a win or a draw."""
    side = run.arrays.first_side[match]
    row = run.arrays.first_row[side]
    return row, row + 1, 0.5 if run.arrays.place[side + 1] == 1 else 1.0


@formula
def period_seats(run: Run, period: int) -> range:
    """Both seats of each two-player game in a period, as numbers for `period_player`."""
    return range(2 * run.periods.first[period], 2 * run.periods.first[period + 1])


@formula
def period_player(run: Run, seat: int) -> Any:
    return player_at(run, duel_rows(run, run.periods.match[seat // 2])[0] + seat % 2)


@formula
def mean_rating(run: Run, side: int) -> float:
    rows = rows_of_side(run.arrays, side)
    if len(rows) == 1:
        return float(player_at(run, rows.start).rating)
    total = 0.0
    for row in rows:
        total += player_at(run, row).rating
    return total / len(rows)


@formula
def add_to_side(run: Run, side: int, change: float) -> None:
    for row in rows_of_side(run.arrays, side):
        player_at(run, row).rating += change


@formula
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(min(-x, 700.0)))


@formula
def normal_cdf(x: float) -> float:
    return math.erfc(-x / math.sqrt(2)) / 2


@formula
def normal_density(x: float) -> float:
    return math.exp(-x * x / 2) / math.sqrt(2 * math.pi)


@formula
def elo_expectation(rating: float, opponent: float) -> float:
    return logistic((rating - opponent) / ELO_PER_LOGIT)


@formula
def compare_on_elo_scale(run: Run, match: int) -> None:
    """The forecast of every model in which 400 points are odds of ten to one."""
    first = run.arrays.first_side[match]
    for position in range(run.arrays.first_side[match + 1] - first):
        run.work[STRENGTH, position] = mean_rating(run, first + position) / ELO_PER_LOGIT
        run.work[VARIANCE, position] = 0.5


@formula
def doubt(player: Any) -> float:
    """What a deviation adds to the variance of a logistic forecast. Glicko's g is 1 / sqrt(1 + doubt)."""
    return float(3 * (player.deviation / ELO_PER_LOGIT / math.pi) ** 2)


@formula
def compare_with_deviations(run: Run, match: int) -> None:
    """On the Elo scale, and nearer to even the less certain the ratings are."""
    compare_on_elo_scale(run, match)
    first = run.arrays.first_side[match]
    for position in range(run.arrays.first_side[match + 1] - first):
        rows = rows_of_side(run.arrays, first + position)
        for row in rows:
            run.work[VARIANCE, position] += doubt(player_at(run, row)) / len(rows) ** 2


@formula
def do_nothing(run: Run, at: int) -> None:
    pass


@formula
def leave_as_is(run: Run, match: int, row: int) -> None:
    pass
