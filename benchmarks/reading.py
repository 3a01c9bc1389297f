"""From a file of a million matches to the leaderboard, against a bare read plus the rating from a frame."""

import sys
import tempfile
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

import podium
from benchmarks.timing import best_of, made_up_league, print_table

MATCHES = 1_000_000


def league(size, players=5000):
    day = pl.lit(date(2020, 1, 1)) + pl.duration(days=pl.col("match") // 500)
    return made_up_league(MATCHES, size, players).select("match", day.alias("date"), "player", "place")


def side_by_side(plain, size, name, result):
    seats = [plain.gather_every(size, seat) for seat in range(size)]
    columns = {"Date": seats[0]["date"]}
    for seat, rows in enumerate(seats, 1):
        columns[name.format(seat)] = rows["player"]
        if result:
            columns[result.format(seat)] = 10 - rows["place"]
    return pl.DataFrame(columns)


def layouts():
    two, four = league(2), league(4)
    yield "plain, 2 players", two, two
    yield "plain, 4 players", four, four
    yield (
        "plain, 4 players, dates as 31/12/2020",
        four,
        four.with_columns(pl.col("date").dt.to_string("%d/%m/%Y")),
    )
    yield "names and scores, 2 players", two, side_by_side(two, 2, "Player {}", "Score {}")
    yield "names and scores, 4 players", four, side_by_side(four, 4, "Player {}", "Score {}")
    ranked = side_by_side(two.sort("match", "place"), 2, "{}", None)
    yield "winner and loser", two, ranked.rename({"1": "Winner", "2": "Loser"})
    winners = four.sort("match", "place")["player"].gather_every(4)
    yield (
        "4 players and a winner",
        four,
        side_by_side(four, 4, "Player {}", None).with_columns(Winner=winners),
    )
    in_order = side_by_side(four.sort("match", "place"), 4, "Place {}", None)
    yield "4 names in finishing order", four, in_order
    boards = side_by_side(two, 2, "{}", None).rename({"1": "White", "2": "Black"})
    chess = two["place"].gather_every(2).replace_strict({1: "1-0", 2: "0-1"})
    yield "white, black and 1-0", two, boards.with_columns(Result=chess)
    club = league(4, players=12).with_columns(pl.col("player").str.replace("Player number ", "Ann-"))
    grid = club.pivot("player", index=["match", "date"], values="place")
    grid = grid.rename(lambda name: f"{name} place" if name.startswith("Ann") else name)
    yield "a column for each of 12 players", club, grid


def measure(path):
    for name, plain, saved in layouts():
        saved.write_csv(path)
        jobs = (
            lambda: pl.read_csv(path),
            lambda plain=plain: podium.rate(plain, "elo").leaderboard,
            lambda: podium.rate(path, "elo").leaderboard,
        )
        # The three take turns, so that a busy spell on the machine slows them alike.
        rounds = [[best_of(job, repeats=1) for job in jobs] for _ in range(3)]
        bare, rating, whole = map(min, zip(*rounds, strict=True))
        yield name, f"{bare:.2f}", f"{rating:.2f}", f"{whole:.2f}", f"{whole / (bare + rating):.1f}"


def notebook(matches=1_250_000, players=50_000):
    """An analyst's steps, on doubles in a shuffled pandas frame with integer ids, categories and a zone."""
    random = np.random.default_rng(0)
    who = (
        random.integers(players, size=(matches, 1)) + random.integers(1, players // 5, (matches, 4)).cumsum(1)
    ) % players
    won = random.normal(size=players)[who] @ [1, 1, -1, -1] + random.normal(0, 2, matches) > 0
    table = pd.DataFrame(
        {
            "match": random.permutation(matches).repeat(4),
            "date": pd.date_range("2024-01-01", periods=matches, freq="50s", tz="Europe/Berlin").repeat(4),
            "player": who.ravel(),
            "team": pd.Categorical.from_codes(np.tile([0, 0, 1, 1], matches), ["sun", "moon"]),
            "winner": np.column_stack([won, won, ~won, ~won]).ravel(),
        }
    )
    games, new = table.iloc[:-40_000].sample(frac=1, random_state=0), table.iloc[-40_000:]
    history = podium.read(games)
    ratings = podium.rate(history)
    steps = {
        "`read`": lambda: podium.read(games),
        "`rate` that history under `auto`": lambda: podium.rate(history),
        "`rate` it under `batch`": lambda: podium.rate(history, "batch"),
        "`evaluate` `auto`, `elo` and `plackett-luce`": lambda: podium.evaluate(
            history, ["auto", "elo", "plackett-luce"]
        ),
        "`features`, from the frame": lambda: podium.features(games),
        "`predict` 10,000 fixtures": lambda: podium.predict(ratings, new.drop(columns="winner")),
        "Continue with 10,000 results": lambda: podium.rate(new, start=ratings),
    }
    return [(name, f"{best_of(step, repeats=2):.1f}") for name, step in steps.items()]


if __name__ == "__main__" and sys.argv[1:] == ["notebook"]:
    print_table(["Step", "Seconds"], notebook())
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        header = ["Layout", "`polars.read_csv` (s)", "Rating a frame (s)", "From the CSV (s)", "Ratio"]
        print_table(header, measure(Path(folder) / "results.csv"))
