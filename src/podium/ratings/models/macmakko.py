"""MacMakko: running EGF ratings, corrected after each round by the Guido correction."""

import math
from typing import Annotated, NamedTuple

import numpy as np
import polars as pl

from podium.compiled import Floats, Ints, formula
from podium.errors import ModelError
from podium.history.history import History
from podium.ratings import gor
from podium.ratings.model import Model
from podium.ratings.periods import event_labels
from podium.ratings.run import Periods, Run, do_nothing, duel_rows, is_newcomer, player_at
from podium.settings import About

_SETTLED = 1e-7  # well inside the 0.0001 that is promised
_MOST_STEPS = 1000


class MacMakkoSettings(NamedTuple):
    edition: Annotated[int, gor.EDITION] = 0
    initial: Annotated[float, gor.UNGRADED] = 100.0
    k: Annotated[
        float, About("How often the correction is applied", 0, _MOST_STEPS, whole=True, unbounded="settled")
    ] = math.inf


class Events(NamedTuple):
    """An entry is one player in one event. An event's entries are numbered consecutively."""

    rows: gor.GoRows
    entry_of_row: Ints
    # By period, which here is a round
    first_round: Ints
    next_round: Ints
    first_entry: Ints
    end_entry: Ints
    # By entry
    player: Ints
    origin: Floats  # the start rating; NaN until the first game
    corrected: Floats
    guess: Floats
    running: Floats
    pending: Floats


def prepare(history: History, periods: Periods) -> Events:
    event = event_labels(history).rank("dense").fill_null(0).to_numpy().astype(np.int64)
    players = len(history.roster)
    entries, entry_of_row = np.unique(
        event[history.match_of_row] * players + history.arrays.player, return_inverse=True
    )
    event_of_round = event[periods.match[periods.first[:-1]]]
    rounds = (
        pl.DataFrame({"event": event_of_round})
        .with_row_index("round")
        .select(first=pl.col("round").first().over("event"), next=pl.col("round").shift(-1).over("event"))
        .fill_null(0)
    )
    numbers = (
        entry_of_row,
        *(column.to_numpy() for column in rounds),
        np.searchsorted(entries, event_of_round * players),
        np.searchsorted(entries, (event_of_round + 1) * players),
        entries % players,
    )
    ratings = np.full((4, len(entries)), np.nan)
    return Events._make(
        [
            gor.read_go_rows(history),
            *(part.astype(np.int32) for part in numbers),
            *ratings,
            np.zeros(len(entries)),
        ]
    )


@formula
def age(run: Run, match: int, row: int) -> None:
    events, player = run.extra, player_at(run, row)
    entry = events.entry_of_row[row]
    if math.isnan(events.origin[entry]):
        if is_newcomer(player) and not math.isnan(events.rows.nominal[row]):
            player.rating = events.rows.nominal[row]
        events.origin[entry] = events.corrected[entry] = player.rating


@formula
def settle(run: Run, this_round: int) -> None:
    events = run.extra
    entries = range(events.first_entry[this_round], events.end_entry[this_round])
    for entry in entries:
        events.guess[entry] = events.corrected[entry]
    _play_round(run, this_round, events.guess)
    if math.isinf(run.settings.k):
        # Half steps reach the same fixed point, and do not swing about it as whole steps can.
        steps = 0
        while _correct(run, this_round, 0.5) > _SETTLED:
            steps += 1
            if steps == _MOST_STEPS:
                raise ModelError(
                    "The MacMakko correction did not settle.", "Fix its count with the setting k."
                )
    else:
        for _ in range(int(run.settings.k)):
            _correct(run, this_round, 1.0)
    for entry in entries:
        if not math.isnan(events.origin[entry]):
            run.players[events.player[entry]].rating += events.guess[entry] - events.corrected[entry]
            events.corrected[entry] = events.guess[entry]


@formula
def _correct(run: Run, this_round: int, share: float) -> float:
    """Move the guess towards origin + replay(guess) - guess. Returns how far it was from there."""
    events = run.extra
    entries = range(events.first_entry[this_round], events.end_entry[this_round])
    for entry in entries:
        events.running[entry] = events.guess[entry]
    past_round = events.first_round[this_round]
    while True:
        _play_round(run, past_round, events.running)
        if past_round == this_round:
            break
        past_round = events.next_round[past_round]
    furthest = 0.0
    for entry in entries:
        if not math.isnan(events.origin[entry]):
            distance = events.origin[entry] + events.running[entry] - 2 * events.guess[entry]
            events.guess[entry] += share * distance
            furthest = max(furthest, abs(distance))
    return furthest


@formula
def _play_round(run: Run, period: int, ratings: Floats) -> None:
    """Apply a round's games to all of its players at once."""
    events, edition = run.extra, run.settings.edition
    for member in range(run.periods.first[period], run.periods.first[period + 1]):
        upper, lower, result = duel_rows(run, run.periods.match[member])
        one, other, stones = events.entry_of_row[upper], events.entry_of_row[lower], events.rows.stones[upper]
        events.pending[one] += gor.game_change(ratings[one], ratings[other], stones, result, edition)
        events.pending[other] += gor.game_change(ratings[other], ratings[one], -stones, 1 - result, edition)
    for entry in range(events.first_entry[period], events.end_entry[period]):
        ratings[entry] += events.pending[entry]
        events.pending[entry] = 0.0


MODEL = Model(
    name="macmakko",
    purpose="Running Go ratings that correct themselves after each round, to rank a tournament by.",
    settings=MacMakkoSettings(),
    period="round",
    duels_only=True,
    go=True,
    prepare=prepare,
    age=age,
    age_column="reset",
    compare=gor.compare,
    update=do_nothing,
    settle=settle,
    recalibrates=True,
    remarks=gor.remarks,
)
