"""Time the matching against rustworkx, on made-up fields: python -m benchmarks.matching [PLAYERS...]"""

import sys
import time
from itertools import product, starmap

import numpy as np
import rustworkx

from benchmarks.timing import best_of, print_table
from podium.tournaments.matching import min_cost_matching

SLOWEST_PEER_RUN = 1000  # players; all pairs of 2,000 take rustworkx about a minute


def _grouped(score, random):
    """Score groups with a convex gap, clubmates apart, fold seeding inside a group, and a few rematches."""
    players = len(score)
    first, end = np.searchsorted(score, score), np.searchsorted(score, score, "right")
    from_middle = 2 * np.arange(players) - (first + end - 1)
    gap = score[:, None] - score
    club = random.integers(0, max(2, players // 12), players)
    fold = np.where(gap == 0, (from_middle[:, None] + from_middle) ** 2, 0)
    met = (random.random((players, players)) < 20 / players) & (abs(gap) <= 1)
    return 10**15 * (met | met.T) + 10**9 * (gap**2 + 9 * (club[:, None] == club)) + fold


def mcmahon(players, seed=0):
    """Thirty small score groups."""
    random = np.random.default_rng(seed)
    return _grouped(np.sort(random.normal(22, 7, players).clip(5, 34).astype(np.int64)), random)


def swiss(players, seed=0):
    """A few large score groups, with clubs and countries apart, fold seeding and colours."""
    random = np.random.default_rng(seed)
    score = np.sort(random.binomial(5, 0.5, players))
    country = random.choice(5, players, p=[0.6, 0.1, 0.1, 0.1, 0.1])
    colour = random.integers(-1, 2, players)
    return (
        10 * _grouped(score, random) + 10**10 * (country[:, None] == country) + (colour[:, None] * colour > 0)
    )


def rating_gaps(players, seed=0):
    """Squared gaps between ratings, where each player has already met some near neighbours."""
    random = np.random.default_rng(seed)
    rating = np.sort(random.normal(15000, 6000, players).astype(np.int64))
    apart = abs(np.arange(players)[:, None] - np.arange(players))
    met = (random.random((players, players)) < 0.2) & (apart <= 5)
    return 10**15 * (met | met.T) + (rating[:, None] - rating) ** 2


def one_fold(players, seed=0):
    """The worst kind found: one fold by rating across the field, where every greedy choice is wrong."""
    rating = np.sort(np.random.default_rng(seed).integers(0, 10 * players, players))
    return (rating[:, None] + rating - 10 * players) ** 2


def by_rustworkx(cost, kept=None):
    """The total cost of rustworkx's matching on the kept pairs (None if not perfect), and its seconds."""
    began = time.perf_counter()
    a, b = np.nonzero(np.triu(np.ones_like(cost) if kept is None else kept | kept.T, 1))
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(cost)))
    graph.add_edges_from(zip(a.tolist(), b.tolist(), (cost.max() + 1 - cost[a, b]).tolist(), strict=True))
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    total = sum(int(cost[pair]) for pair in pairs) if 2 * len(pairs) == len(cost) else None
    return total, time.perf_counter() - began


def cheapest(cost, count):
    """Each player's cheapest partners."""
    kept = np.zeros(cost.shape, bool)
    np.put_along_axis(kept, cost.argpartition(count, axis=1)[:, :count], True, axis=1)
    return kept


def compare(costs, players):
    cost = costs(players)
    ours = best_of(lambda: min_cost_matching(cost))
    optimum = sum(cost[np.arange(players), min_cost_matching(cost)].tolist()) // 2

    def peer(kept):
        total, seconds = by_rustworkx(cost, kept)
        return f"{seconds:.3f}" + ("" if total == optimum else " (misses)")

    pruned = [peer(cheapest(cost, min(count, players - 1))) for count in (20, 60, 200)]
    return costs.__name__, players, f"{ours:.3f}", peer(None) if players <= SLOWEST_PEER_RUN else "", *pruned


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]] or [300, 1000, 2000]
    print_table(
        ["Costs", "Players", "Podium", "rustworkx, all pairs", "20 cheapest", "60 cheapest", "200 cheapest"],
        starmap(compare, [*product((mcmahon, swiss, rating_gaps), sizes), (one_fold, sizes[0])]),
    )
