"""Time schedules and Swiss tables: python -m benchmarks.schedules"""

import subprocess
import sys
from functools import partial

import numpy as np

from benchmarks.timing import best_of, print_table
from podium.library.schedule import plan
from podium.tournaments.tables import SwissRound, review

TIGHT = "9/3/4 15/3/7 16/4/5 20/4/5 24/4/7 28/4/9 32/4/9 64/4/21 25/5/6"
OTHERS = "12/4/3 13/4/4 22/4/5 21/3/10 36/4/11 40/4/13 30/5/6 32/4/10 33/3/16 200/8/10 2000/4/100"


def fixed(case, seeds):
    times, reviews = [], []
    for seed in range(seeds):
        work = partial(plan, *map(int, case.split("/")), seed=seed)
        times.append(best_of(lambda work=work: reviews.append(work().review), 1))
    return case, seeds, max(summary.repeats for summary in reviews), f"{max(times):.3f}"


def swiss(players):
    """A made-up event of five rounds at tables of four, with places drawn by lot."""
    random, scores, played, times = np.random.default_rng(0), dict.fromkeys(range(players), 0), [], []
    for _ in range(5):
        times.append(best_of(lambda: played.append(SwissRound(scores, 4, played).seat()), 1))
        for table in played[-1].tables:
            for points, player in enumerate(random.permutation(table).tolist()):
                scores[player] += points
    return players, review(played).repeats, f"{max(times):.2f}"


if __name__ == "__main__":
    plan(15, 3, 7), SwissRound({0: 0, 1: 0}, 2).seat()  # load everything first
    print_table(
        ["Players / table / rounds", "Seeds", "Most repeats", "Slowest, seconds"],
        [fixed(case, seeds) for cases, seeds in ((TIGHT, 30), (OTHERS, 3)) for case in cases.split()],
    )
    print()
    print_table(["Players", "Repeats", "Slowest round, seconds"], map(swiss, (32, 61, 200, 1000, 2000)))
    command = [sys.executable, "-m", "podium", "schedule", "--players=28", "--table=4", "--rounds=9"]
    seconds = best_of(lambda: subprocess.run(command, check=True, capture_output=True))
    print(f"\nThe whole command for 28/4/9: {seconds:.2f} s")
