"""Ratings within an event, from the models: MacMakko's running ones, and what the EGF will make of it."""

from functools import lru_cache

import numpy as np
import polars as pl

from podium.compiled import Floats
from podium.history.build import build_history
from podium.history.origin import Origin
from podium.history.start import build_rating_list
from podium.ratings.ratings import Ratings
from podium.ratings.registry import find_model
from podium.tournaments.errors import TournamentError
from podium.tournaments.event import Event, Round
from podium.tournaments.played_games import plain_table, played_games, split_ratings
from podium.tournaments.starts import start_ratings

_DECIMALS = 4  # the correction settles to this, so players with equal records stay level


def running_ratings(event: Event, rounds: int, k: float | None = None) -> Floats:
    """Each entrant's rating after some rounds. With `k=0` it is not corrected."""
    starts = tuple(zip(event.index, start_ratings(event).tolist(), strict=True))
    return _running(
        starts, event.rounds[:rounds], event.rules.edition, event.rules.k if k is None else k
    ).copy()


@lru_cache(maxsize=8)  # a hall asks for the same standings over and over, and a desk for the last round's
def _running(
    starts: tuple[tuple[int, float], ...], rounds: tuple[Round, ...], edition: str, k: float
) -> Floats:
    """The model sees neither names nor grades, so nothing but ratings and results can move it."""
    ratings, games, origin = dict(starts), played_games(rounds), Origin("The tournament")
    if games.is_empty():
        return np.array(list(ratings.values()), float)
    history = build_history(games.select("match", "round", "place", "handicap", player="number"), origin)
    listed = build_rating_list(pl.DataFrame(starts, ["player", "rating"], orient="row"), origin)
    board = Ratings(history, find_model("macmakko", {"edition": edition, "k": k}), listed).leaderboard
    ratings |= zip(map(int, board["player"]), board["rating"], strict=True)
    return np.array(list(ratings.values())).round(_DECIMALS)


def rating_changes(event: Event) -> pl.DataFrame:
    """Each player's EGF rating before and after the event, best first. The unrated start at their grade's."""
    games = plain_table(event)
    if games.is_empty() or not event.rules.two_player:
        raise TournamentError("No game for two has been played.", "The EGF rates only those.")
    table, start = split_ratings(games, event.name)
    model = find_model("egf", {"edition": event.rules.edition})
    changes = Ratings(build_history(table, Origin(event.name)), model, start).changes
    totals = changes.group_by("player", maintain_order=True).agg(
        games=pl.len(), before=pl.col("before").first(), after=pl.col("after").last()
    )
    return totals.with_columns(change=pl.col("after") - pl.col("before")).sort("after", descending=True)
