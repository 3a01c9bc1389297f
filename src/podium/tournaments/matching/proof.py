"""Check a matching against its dual certificate, trusting nothing about how either was found."""

import numpy as np

from podium.tournaments.matching.blossom import Blossom, Numbers, Solution


def prove_optimal(cost: Numbers, solution: Solution) -> None:
    """Feasible duals bound every perfect matching from below, so one that meets the bound is cheapest."""
    partner, duals, blossoms = solution
    everyone = np.arange(len(cost))
    _require(np.array_equal(partner[partner], everyone) and (partner != everyone).all(), "is not perfect")

    order, shared, credit = _flatten(blossoms)
    _require(np.array_equal(np.sort(order), everyone), "has blossoms that overlap or leave vertices out")
    ordered_duals = duals[order]
    for place, vertex in enumerate(order[:-1]):
        later = slice(place + 1, None)
        slack = 2 * cost[vertex][order[later]].astype(np.int64) - duals[vertex] - ordered_duals[later]
        _require((slack + np.minimum.accumulate(shared[later])).min() >= 0, "has infeasible duals")
    # Each edge is summed from both ends, which doubles it like the duals. Python's integers cannot overflow.
    _require(sum(cost[everyone, partner].tolist()) == sum(duals.tolist()) - credit, "misses its bound")


def _flatten(blossoms: list[Blossom]) -> tuple[Numbers, Numbers, int]:
    """Line the vertices up so that every blossom is a run.

    Returns that order; for each place, the summed duals of the blossoms that also hold the place before
    it; and what the blossoms take off the bound. Two vertices share the least such sum between them.
    """
    order, shared, credit = [], [], 0
    waiting = [(blossom, 0, 0) for blossom in blossoms]
    while waiting:
        blossom, around, with_previous = waiting.pop()
        if not blossom.children:
            order.append(blossom.base)
            shared.append(with_previous)
            continue
        size = sum(len(child.vertices) for child in blossom.children)
        _require(size == len(blossom.vertices) and size % 2 and blossom.dual >= 0, "has an invalid blossom")
        credit += blossom.dual * (size // 2)
        inside = around + blossom.dual
        waiting += [(child, inside, inside) for child in blossom.children[1:]]
        waiting.append((blossom.children[0], inside, with_previous))
    return np.array(order, np.int64), np.array(shared, np.int64), credit


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(f"The matching {fault}. This is a fault in Podium: please report it.")
