"""An event's played games in the plain layout that ratings are made from."""

from collections.abc import Sequence

import polars as pl

from podium.history.grades import CLASS_WEIGHTS
from podium.history.origin import Origin
from podium.history.start import RatingList, build_rating_list
from podium.tournaments.event import Event, Round

_SCHEMA = {
    "round": pl.Int64,
    "table": pl.Int64,
    "number": pl.Int64,
    "seat": pl.Int64,
    "place": pl.Int64,
    "score": pl.Float64,
    "handicap": pl.Int64,
}


def played_games(rounds: Sequence[Round]) -> pl.DataFrame:
    """A row for each entrant's `number` in each game that was really played, with a `match` for each."""
    rows = [
        (at + 1, game.table, player, seat + 1, place, score, game.handicap if seat else 0)
        for at, one in enumerate(rounds)
        for game in one.games
        if (finish := game.finish)
        for seat, (player, place, score) in enumerate(
            zip(game.players, finish, game.scores or [None] * len(finish), strict=True)
        )
    ]
    table = pl.DataFrame(rows, _SCHEMA, orient="row")
    return table.with_columns(match=(pl.col("seat") == 1).cum_sum().cast(pl.Int64))


def weighted_class(event: Event) -> str | None:
    return event.rules.egf_class if event.rules.egf_class in CLASS_WEIGHTS else None


def plain_table(event: Event) -> pl.DataFrame:
    """The played games with everything that a Go rating goes by, and each player's `rating` beforehand."""
    people = pl.DataFrame(
        [(e.number, e.name, e.pin or None, e.grade or None, e.rating) for e in event.entrants],
        {
            "number": pl.Int64,
            **dict.fromkeys(("player", "player_id", "grade"), pl.String),
            "rating": pl.Float64,
        },
        orient="row",
    )
    day = pl.lit(event.rules.first_day or event.rules.last_day or None, pl.String)
    table = played_games(event.rounds).join(people, "number", maintain_order="left")
    return table.drop("table", "seat", "score").with_columns(
        pl.lit(weighted_class(event), pl.String).alias("class"),
        date=day.str.to_datetime("%Y-%m-%d", time_unit="us"),
        event=pl.lit(event.name),
    )


def split_ratings(table: pl.DataFrame, source: str) -> tuple[pl.DataFrame, RatingList | None]:
    """A plain table's results, without empty columns, and the start ratings of those who have one."""
    rated = (
        table.unique("number", maintain_order=True)
        .drop_nulls("rating")
        .select("player", "player_id", "rating")
    )
    results = table.select(column for column in table.drop("number", "rating") if column.count())
    return results, build_rating_list(rated, Origin(source)) if rated.height else None
