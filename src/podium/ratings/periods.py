"""Which matches a model rates together."""

import numpy as np
import polars as pl

from podium.errors import ModelError
from podium.history.history import History
from podium.history.origin import first_true
from podium.history.rounds import round_number
from podium.ratings.model import Model
from podium.ratings.run import Periods

NO_PERIODS = Periods(*(np.zeros(0, np.int32) for _ in range(3)))


def find_periods(model: Model, history: History) -> Periods:
    """An event, else a date, else the single match; or the rounds of events. Each ends at its last match."""
    if model.period == "match":
        return NO_PERIODS
    matches = pl.DataFrame({"match": np.arange(len(history), dtype=np.int32)}).with_columns(
        event=event_labels(history), day=pl.Series(history.arrays.day, nan_to_null=True).floor()
    )
    if model.period == "round":
        periods = _rounds(matches, history, model)
    else:
        without_event = pl.col("event").is_null()
        periods = (
            matches.filter(pl.Series(history.arrays.rated))
            .group_by(
                "event",
                pl.when(without_event).then(pl.col("day").fill_null(pl.col("match"))).alias("day"),
            )
            .agg("match", end=pl.col("match").max())
            .sort("end")
        )
    first = np.append(0, periods["match"].list.len().cum_sum().to_numpy())
    ended_before = np.searchsorted(periods["end"].to_numpy(), np.arange(len(history) + 1))
    members = periods["match"].explode().drop_nulls().to_numpy()
    return Periods(*(part.astype(np.int32) for part in (first, members, ended_before)))


def event_labels(history: History) -> pl.Series:
    if "event" not in history.matches.columns:
        return pl.repeat(None, len(history), dtype=pl.String, eager=True)
    return history.matches["event"].cast(pl.String)


def _rounds(matches: pl.DataFrame, history: History, model: Model) -> pl.DataFrame:
    cure = "Give each game its round's number in a round column, or use the model egf."
    if "round" not in history.matches.columns:
        raise history.origin.error(None, f"The model {model.name} needs rounds.", cure, ModelError)
    rounds = history.matches.select(round_number(pl.col("round"))).to_series()
    rated = pl.Series(history.arrays.rated)
    if (match := first_true(rounds.is_null() & rated)) is not None:
        raise history.error(match, "This game has no round number.", cure, ModelError)
    return (
        matches.with_columns(rounds)
        .filter(rated)
        .group_by("event", "round")
        .agg("match", end=pl.col("match").max())
        .sort("round")
        # A postponed game holds up its round, and so the rounds after it.
        .with_columns(pl.col("end").cum_max().over("event"))
        .sort("end", "round")
    )


def period_of_match(periods: Periods, matches: int) -> np.ndarray:
    """Each match's period, or -1 for an unrated one."""
    period = np.full(matches, -1, np.int32)
    period[periods.match] = np.repeat(np.arange(len(periods.first) - 1), np.diff(periods.first))
    return period
