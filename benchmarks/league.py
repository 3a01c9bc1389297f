"""Recording, reading and importing in a small league and a large one.

python -m benchmarks.league record|import|read [--model M] [--matches N]
"""

import argparse
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import polars as pl

import podium
from benchmarks.timing import best_of, made_up_league, print_table

PLAYERS, TABLE = 500, 4
SMALL = 1000


def dated(matches, seed=0):
    """A match every half minute, from 2020 on."""
    table = made_up_league(matches, TABLE, PLAYERS, seed)
    return table.with_columns(date=pl.datetime(2020, 1, 1) + pl.duration(seconds=30 * pl.col("match")))


def filled(folder, matches, model):
    league = podium.League.create(folder / f"{model}-{matches}.podium", model=model, time_zone="UTC")
    league.import_results(dated(matches))
    return league


def record(folder, model, matches, count):
    """The two leagues take turns, so that both meet the same machine."""
    new = made_up_league(count, TABLE, PLAYERS, seed=1)
    games = [dict(part.select("player", "place").rows()) for part in new.partition_by("match")]
    leagues = [filled(folder, size, model) for size in (SMALL, matches)]
    both, cpu = np.zeros((2, 2, count))
    for at, places in enumerate(games):
        for which, league in enumerate(leagues):
            began, used = time.perf_counter(), time.process_time()
            assert league.record(places=places).changes
            cpu[which, at] = time.process_time() - used
            league.leaderboard(top=10)
            both[which, at] = time.perf_counter() - began
    rows = [
        [f"{size:,}", *(f"{1000 * x:,.2f}" for x in (t.mean(), np.median(t), t.max(), np.median(used)))]
        for size, t, used in zip((SMALL, matches), both, cpu, strict=True)
    ]
    print_table(["Matches", "Mean, ms", "Median, ms", "Worst, ms", "CPU of a record, ms"], rows)
    print(f"\nRatio of the means under {model}: {both[1].mean() / both[0].mean():.2f}")


def bare_insert(path, table):
    """The same rows into a league's own tables and indexes, from ready-made tuples of integers."""
    podium.League.create(path).close()
    numbered = table.with_columns(pl.col("player").rank("dense"), pl.col("date").dt.epoch("us"))
    matches = numbered.select("match", "date").unique("match", maintain_order=True).rows()
    results = numbered.sort("match", "player").select("match", "player", "place", side="place").rows()
    with closing(sqlite3.connect(path)) as bare:
        bare.executescript("PRAGMA synchronous = FULL; PRAGMA cache_size = -65536")

        def insert():
            columns = "id, played_at, status, rated, lowest_wins"
            bare.executemany(f"INSERT INTO matches ({columns}) VALUES (?, ?, 0, 1, 0)", matches)
            bare.executemany(
                'INSERT INTO results ("match", player, place, side) VALUES (?, ?, ?, ?)', results
            )
            bare.commit()

        return both_clocks(insert)


def both_clocks(work):
    """Seconds on the wall, and of CPU, which other programs disturb less."""
    began = np.array([time.perf_counter(), time.process_time()])
    work()
    return [time.perf_counter(), time.process_time()] - began


def import_(folder, model, matches, _):
    table, file = dated(matches), folder / "results.csv"
    table.write_csv(file)
    filled(folder, SMALL, model).close()  # compiles
    rate = both_clocks(lambda: podium.rate(file, model).leaderboard)
    bare = bare_insert(folder / "bare.podium", table)
    with podium.League.create(folder / "league.podium", model=model, time_zone="UTC") as league:
        whole = both_clocks(lambda: league.import_results(file))
    rows = [
        [model, clock, *(f"{x[at]:.1f}" for x in (rate, bare, whole)), f"{(whole / (rate + bare))[at]:.2f}"]
        for at, clock in enumerate(("Wall", "CPU"))
    ]
    print_table(["Model", "Clock", "podium.rate, s", "Bare insert, s", "Import, s", "Ratio"], rows)


def read(folder, model, matches, _):
    leagues, name = [filled(folder, size, model) for size in (SMALL, matches)], "Player number 7"
    calls = {
        "Top of the board": lambda league: league.leaderboard(top=10),
        "A player's record": lambda league: league.player(name),
        "Head-to-heads, last 100": lambda league: league.head_to_heads(name, last=100),
        "Head-to-heads, all": lambda league: league.head_to_heads(name),
        "Explain a match": lambda league: league.explain(500),
        "Latest 50 matches": lambda league: league.matches(),
        "A player's latest 50": lambda league: league.matches(player=name),
        "Void and undo the last": lambda league: (league.void(league.matches(limit=1)[0, 0]), league.undo()),
        "Void and undo the first": lambda league: (league.void(1), league.undo()),
    }
    rows = (
        [label, *(f"{1000 * best_of(lambda: call(league)):,.1f}" for league in leagues)]  # noqa: B023
        for label, call in calls.items()
    )
    print_table(["Call", f"{SMALL:,} matches, ms", f"{matches:,}, ms"], rows)


if __name__ == "__main__":
    parts = {"record": record, "import": import_, "read": read}
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=parts)
    parser.add_argument("--model", default="auto")
    parser.add_argument("--matches", type=int, default=1_000_000)
    parser.add_argument("--count", type=int, default=10_000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts[given.part](Path(scratch), given.model, given.matches, given.count)
