"""What the league's tests share."""

import polars as pl
from polars.testing import assert_frame_equal

import podium

_RATED = ("player", "rating", "deviation", "games", "wins", "last_played")


def ratings_of(board):
    return board.select(name for name in _RATED if name in board.columns).sort("player")


def assert_equals_replay(league):
    """The live board is exactly `podium.rate` on the export, and nothing else that is cached is wrong."""
    settings, export, live = league.settings(), league.export(), league.leaderboard()
    if export.is_empty():
        assert set(live["player"]) == set(league.start_ratings()["player"])
    else:
        start = league.start_ratings()
        replayed = podium.rate(export, settings.model, start if start.height else None, **settings.settings)
        assert_frame_equal(ratings_of(live), ratings_of(replayed.leaderboard), check_exact=True)
    assert league.check() == []


def sheet(*winners_and_losers, **columns):
    """Duels such as "AB", in which A beat B, numbered from 1. Keywords give a value, or one for each."""
    rows = [
        {"match": at + 1, "player": player, "place": place}
        | {name: value[at] if isinstance(value, list) else value for name, value in columns.items()}
        for at, duel in enumerate(winners_and_losers)
        for place, player in enumerate(duel, 1)
    ]
    return pl.DataFrame(rows)


def duels_in(league):
    """The league's matches in playing order, in the notation of `sheet`."""
    by_match = league.export().group_by("match", maintain_order=True).agg(pl.col("player").str.join())
    return by_match["player"].to_list()
