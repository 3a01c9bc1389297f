"""What was known of each player as each match began, for use as the inputs of another model."""

import numpy as np
import polars as pl

from podium.compiled import Ints, index, kernel
from podium.history.history import History
from podium.history.start import RatingList
from podium.ratings.loop import Trace, pre_match_trace
from podium.ratings.model import Model
from podium.ratings.predict import forecast_unplayed
from podium.ratings.ratings import Ratings
from podium.ratings.replay import check_shape, replay_into
from podium.ratings.state import state_before
from podium.ratings.win_chances import win_chances


def played_features(history: History, model: Model, start: RatingList | None) -> pl.DataFrame:
    """A row for each row of `history.arrays`, from earlier matches alone."""
    first = state_before(model, history, start)[0]
    trace = replay_into(pre_match_trace(history.arrays), model, history, first, range(len(history))).trace
    games = np.empty(len(history.arrays.player), np.int32)
    _count_games(history.arrays.player, first.players["games"].copy(), games)
    return _features(history, model, trace, games)


def unplayed_features(ratings: Ratings, fixtures: History) -> pl.DataFrame:
    """The same for matches to come, each from the ratings as they stand."""
    model, state = ratings.model, ratings.replay.state
    check_shape(model, fixtures)
    if "date" not in fixtures.matches.columns:
        fixtures.arrays.day[:] = state.league["last_day"][0]
    return _features(fixtures, model, *forecast_unplayed(model, state, ratings.roster, fixtures))


def _features(history: History, model: Model, trace: Trace, games: Ints) -> pl.DataFrame:
    arrays, side = history.arrays, history.side_of_row
    sizes = np.diff(arrays.first_row)
    mean = np.add.reduceat(trace.before, arrays.first_row[:-1]) / sizes
    others = np.add.reduceat(mean, arrays.first_side[:-1])[history.match_of_side] - mean
    opponents = np.diff(arrays.first_side)[history.match_of_side] - 1
    columns = {
        "rating_before": trace.before,
        **({"deviation_before": trace.deviation} if "deviation" in model.shows else {}),
        "games_before": games,
        **({"team_rating_before": mean[side]} if "team" in history.table.columns else {}),
        "opponent_rating_before": (others / np.where(opponents, opponents, np.nan))[side],
        "win_chance": win_chances(arrays.first_side, trace.strength, trace.variance, model.link)[side],
    }
    return pl.DataFrame(columns, nan_to_null=True)


@kernel
def _count_games(player: Ints, so_far: Ints, games: Ints) -> None:
    for row in range(len(player)):
        games[row] = so_far[index(player[row])]
        so_far[index(player[row])] += 1
