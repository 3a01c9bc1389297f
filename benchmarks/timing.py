"""What the benchmarks share: a stopwatch, made-up leagues, and Markdown output."""

import os
import time

import numpy as np
import polars as pl

os.environ["PODIUM_PROGRESS"] = "0"


def best_of(work, repeats=3):
    """The shortest of several runs, in seconds. With two or more, compiling and caches drop out."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def made_up_league(matches, size, players=5000, seed=0):
    """The plain layout with text names: fixed skills, as much luck, and nobody twice in a match."""
    random = np.random.default_rng(seed)
    steps = random.integers(1, players // size, (matches, size), dtype=np.int32)
    seated = (random.integers(0, players, (matches, 1), dtype=np.int32) + steps.cumsum(1, np.int32)) % players
    performance = random.standard_normal(players, np.float32)[seated]
    performance += random.standard_normal(seated.shape, np.float32)
    place = sum(performance[:, [other]] >= performance for other in range(size))
    names = pl.Series([f"Player number {number}" for number in range(players)])
    match = np.repeat(np.arange(1, matches + 1), size)
    return pl.DataFrame({"match": match, "player": names.gather(seated.ravel()), "place": place.ravel()})


def print_table(header, rows):
    for row in (header, ["---"] * len(header)):
        print("| " + " | ".join(row) + " |")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
