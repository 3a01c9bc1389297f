"""MacMakko against McMahon when some players understate their grade.

python -m benchmarks.macmakko_simulation [EVENTS]

Forty made-up players meet for five rounds. Their true strengths are normal about 1700 with deviation 400, a
rating misses the truth by a normal 70, and an honest grade is the rating's. Six players, drawn from below the
top ten, declare four grades less. Games follow the EGF's win chance at the true strengths. Each system runs
with its defaults, on the same fields.
"""

import sys
from dataclasses import replace

import numpy as np

from benchmarks.timing import print_table
from podium.tournaments.event import Entrant
from podium.tournaments.grades import grade_of_step, strength
from podium.tournaments.reports.standings import rank
from podium.tournaments.steps import entries, results, rounds
from tests.tournaments.made_up import event_of

PLAYERS, ROUNDS, CHEATS, GRADES_LOWER = 40, 5, 6, 4
CASES = [
    ("McMahon", "mcmahon", {}, "honest"),
    ("McMahon", "mcmahon", {}, "understated"),
    ("MacMakko", "macmakko", {}, "honest"),
    ("MacMakko", "macmakko", {}, "understated"),
    ("MacMakko", "macmakko", {}, "understated, and unrated"),
    ("MacMakko, `bar=auto`", "macmakko", {"bar": "auto"}, "understated"),
]


def field(seed, conduct):
    random = np.random.default_rng(seed)
    truth = np.sort(random.normal(1700, 400, PLAYERS).clip(300, 2700))[::-1]
    ratings = (truth + random.normal(0, 70, PLAYERS)).round().tolist()
    cheats = random.choice(np.arange(10, PLAYERS), CHEATS, replace=False)
    entrants = [
        Entrant(f"P{n}", grade=grade_of_step(strength(r)[0]), rating=r) for n, r in enumerate(ratings)
    ]
    for at in cheats if conduct != "honest" else ():
        rating = None if "unrated" in conduct else ratings[at]
        entrants[at] = replace(
            entrants[at], grade=grade_of_step(entrants[at].grade_step - GRADES_LOWER), rating=rating
        )
    return truth, entrants, cheats


def play(system, settings, conduct, seed):
    truth, entrants, cheats = field(seed, conduct)
    event = entries.register(event_of(system, rounds=ROUNDS, seed=seed, **settings), entrants).event
    luck = np.random.default_rng([seed, 1])
    for _ in range(ROUNDS):
        event, outcomes = rounds.pair(event, force=True).event, {}
        for game in event.rounds[-1].games:
            white, black = truth[np.array(game.players) - 1]
            black += 100 * game.handicap - 50 if game.handicap else 0
            chance = 1 / (1 + ((3300 - white) / (3300 - black)) ** 7)
            outcomes[game.table] = "white" if luck.random() < chance else "black"
        event = results.enter_outcomes(event, outcomes).event
    ranking = rank(event, ROUNDS)
    wins, place = ranking.figures["wins"], np.argsort(ranking.order)
    return (
        100 * wins[cheats].mean() / ROUNDS,
        100 * (wins[cheats] >= ROUNDS - 1).mean(),
        abs(place - np.arange(PLAYERS)).mean(),
        100 * (place[0] == 0),
        100 * (wins[ranking.order[0]] < ROUNDS - 1),
    )


def rows(events):
    for label, system, settings, conduct in CASES:
        runs = np.array([play(system, settings, conduct, seed) for seed in range(events)])
        errors = runs.std(axis=0) / np.sqrt(events)
        cells = (
            f"{mean:.{n}f} ± {error:.{n}f}"
            for mean, error, n in zip(runs.mean(axis=0), errors, (0, 0, 2, 0, 0), strict=True)
        )
        yield label, conduct, *cells


if __name__ == "__main__":
    header = ["System", "The six", "They win, %", "They win 4 or 5, %", "Mean rank error"]
    print_table(
        [*header, "Strongest is first, %", "First has under 4 wins, %"],
        rows(int(sys.argv[1]) if sys.argv[1:] else 300),
    )
