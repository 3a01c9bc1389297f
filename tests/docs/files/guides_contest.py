"""Made-up races of six bots."""

import random
from pathlib import Path

_STRENGTHS = {"Apex": 1640, "Blaze": 1600, "Comet": 1560, "Drift": 1500, "Ember": 1400, "Flash": 1300}


def make_files():
    luck, lines = random.Random(1), ["race,bot,score"]
    for race in range(1, 2001):
        bots = luck.sample(list(_STRENGTHS), 3)
        lines += [f"{race},{bot},{luck.gauss(_STRENGTHS[bot], 200):.0f}" for bot in bots]
    Path("races.csv").write_text("\n".join(lines), encoding="utf-8")
    Path("teams.txt").write_text("\n".join(_STRENGTHS), encoding="utf-8")
