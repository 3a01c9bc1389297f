"""A traced replay as a table of every rating change."""

import polars as pl

from podium.ratings.periods import period_of_match
from podium.ratings.replay import Replay


def changes(done: Replay) -> pl.DataFrame:
    """A row for each player in each match, in playing order."""
    history, model, trace = done.history, done.model, done.trace
    table = history.to_frame()
    shown = ("match", "date", "game", "event", "round", "player", "player_id", "team", "place", "score")
    table = table.select(name for name in shown if name in table.columns).with_columns(
        before=trace.before, after=trace.after
    )
    number = pl.Series("number", history.arrays.player)
    if model.period != "match":  # a period's whole change falls on the player's last match in it
        period = pl.Series("period", period_of_match(done.run.periods, len(history))[history.match_of_row])
        is_last = pl.DataFrame([period, number]).select(pl.struct(pl.all()).is_last_distinct()).to_series()
        table = table.with_columns(after=pl.when(is_last).then("after").otherwise("before"))
        # An unrated game before the period has ended shows the rating as the row above leaves it.
        if not history.arrays.rated.all():
            rated = pl.col("period") >= 0
            standing = pl.when(rated).then("after").forward_fill().over("number")
            shown_as = (
                pl.coalesce(pl.when(rated).then(name), standing, name) for name in ("before", "after")
            )
            table = table.with_columns(period, number).with_columns(shown_as).drop("period", "number")
    table = table.with_columns(change=pl.col("after") - pl.col("before"))
    if "deviation" in model.shows:
        table = table.with_columns(deviation=trace.deviation)
    if model.age_column:
        table = table.with_columns(pl.Series(model.age_column, trace.aged))
    if model.recalibrates:
        first_rating = pl.Series(done.first.players["rating"][history.arrays.player])
        previous = pl.col("after").shift().over("number").fill_null(first_rating)
        moved = (pl.col("before") - pl.Series(trace.aged) - previous).round(9)
        table = table.with_columns(number).with_columns(recalibration=moved + 0.0).drop("number")
    return table
