"""Time the pairing of made-up fields against rustworkx: python -m benchmarks.pairing [PLAYERS...]"""

import random
import sys
import time

import numpy as np
import rustworkx

from benchmarks.timing import best_of, print_table
from podium.tournaments.pairing.criteria import CRITERIA
from podium.tournaments.pairing.field import Field
from podium.tournaments.pairing.solve import combine, price, solve
from podium.tournaments.steps import entries, rounds
from tests.tournaments.made_up import event_of, field, with_results

ROUNDS = (1, 5)
SLOWEST_PEER_RUN = 1000  # players


def by_rustworkx(cost):
    """Seconds to build the graph of all pairs and match it, and the total cost."""
    began = time.perf_counter()
    a, b = np.triu_indices(len(cost), 1)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(cost)))
    graph.add_edges_from(
        list(zip(a.tolist(), b.tolist(), (cost.max() + 1 - cost[a, b]).tolist(), strict=True))
    )
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return time.perf_counter() - began, sum(int(cost[pair]) for pair in pairs)


def measure(event):
    number = event.paired + 1
    seconds = best_of(lambda: rounds.pair(event))
    players = Field(event, number, event.index)
    solution = solve(players)
    ignored = ", ".join(solution.ignored) or "none"
    if len(players) > SLOWEST_PEER_RUN:
        return number, f"{seconds:.3f}", "", "", ignored
    everyone = np.arange(len(players))
    cost = combine([price(players, c, everyone) for c in CRITERIA if c.name not in solution.ignored])
    peer, total = by_rustworkx(cost)
    assert total == sum(int(cost[pair]) for pair in solution.pairs)
    return number, f"{seconds:.3f}", f"{peer:.2f}", f"{peer / seconds:.0f}", ignored


def rows(sizes):
    for players in sizes:
        for system in ("mcmahon", "macmakko", "swiss"):
            dice = random.Random(players)
            event = entries.register(event_of(system, rounds=10), field(dice, players)).event
            for number in range(1, max(ROUNDS) + 1):
                if number in ROUNDS:
                    yield system, players, *measure(event)
                event = with_results(rounds.pair(event).event, dice)


if __name__ == "__main__":
    header = ["System", "Players", "Round", "Podium, s", "rustworkx, s", "Ratio", "Criteria left out"]
    print_table(header, rows([int(size) for size in sys.argv[1:]] or [1000, 2000]))
