"""Put seeded random tournaments through the independent checker: python -m benchmarks.tournament_check [N]

Also pairs each round of the real events in ../shared again, where they are at hand.
"""

import sys
from collections import Counter

from benchmarks.timing import print_table
from podium.formats.go.files import read_event
from tests.support import SHARED
from tests.tournaments.made_up import random_tournament
from tests.tournaments.real import EVENTS, repairing


def random_ones(count):
    events, paired, small, sizes = Counter(), Counter(), Counter(), {}
    for seed in range(count):
        event = random_tournament(seed)  # which raises at the first broken rule
        system = event.rules.system
        events[system] += 1
        paired[system] += len(event.rounds)
        small[system] += sum(len(one.game_of) <= 10 and not event.lots for one in event.rounds)
        sizes.setdefault(system, []).append(len(event.entrants))
    return [
        (s, events[s], f"{min(sizes[s])} to {max(sizes[s])}", paired[s], small[s]) for s in sorted(events)
    ]


def real_ones():
    for name in EVENTS:
        played, ours = repairing(read_event(SHARED / "data/go/opengotha" / f"{name}.xml").event)
        yield name, *(f"{theirs:g} / {mine:g}" for theirs, mine in zip(played, ours, strict=True))


if __name__ == "__main__":
    header = ["System", "Tournaments", "Players", "Rounds", "Rounds also by brute force"]
    print_table(header, random_ones(int(sys.argv[1]) if sys.argv[1:] else 1000))
    if SHARED.is_dir():
        print()
        print_table(["Event", "Rematches, played / Podium", "Gaps", "Squared gaps"], real_ones())
