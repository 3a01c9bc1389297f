import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.matching import by_rustworkx, mcmahon, rating_gaps, swiss
from podium.tournaments.matching import COST_LIMIT, min_cost_matching
from podium.tournaments.matching.forest import Forest
from podium.tournaments.matching.proof import prove_optimal


def total(cost):
    partner = min_cost_matching(cost).tolist()
    assert all(partner[other] == one != other for one, other in enumerate(partner))
    return sum(int(cost[one, other]) for one, other in enumerate(partner) if one < other)


def brute_force(cost, left):
    if not left:
        return 0
    first, *rest = left
    return min(int(cost[first, one]) + brute_force(cost, [p for p in rest if p != one]) for one in rest)


def symmetric(values):
    return np.triu(values, 1) + np.triu(values, 1).T


def uniform(highest):
    return lambda size, seed: symmetric(np.random.default_rng(seed).integers(0, highest, (size, size)))


def distances(size, seed):
    """Clustered points, which make blossoms nest and expand."""
    random = np.random.default_rng(seed)
    points = 30 * random.random((size // 5 + 1, 2))[random.integers(0, size // 5 + 1, size)]
    points += random.normal(size=(size, 2))
    return (100 * np.linalg.norm(points[:, None] - points, axis=2)).astype(np.int64)


def extremes(size, seed):
    random = np.random.default_rng(seed)
    small = random.integers(0, 4, (size, size))
    return symmetric(np.where(random.random((size, size)) < 2 / size, small, COST_LIMIT - 1 - small))


def products(size, seed):
    """Every greedy choice is wrong here, so trees grow long."""
    values = np.random.default_rng(seed).integers(0, 1000, size)
    return np.outer(values, values)


KINDS = [
    uniform(2),
    uniform(10),
    uniform(COST_LIMIT),
    distances,
    extremes,
    products,
    mcmahon,
    swiss,
    rating_gaps,
]


@pytest.mark.parametrize("costs", KINDS)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_small_fields_equal_brute_force(costs, pairs, seed):
    cost = costs(2 * pairs, seed)
    assert total(cost) == brute_force(cost, list(range(2 * pairs)))


@pytest.mark.parametrize("costs", KINDS)
@given(st.integers(6, 50), st.integers(0, 10**6))
def test_larger_fields_equal_rustworkx(costs, pairs, seed):
    cost = costs(2 * pairs, seed)
    assert total(cost) == by_rustworkx(cost)[0]


def test_equal_costs_give_the_same_matching_every_time_and_stay_untouched():
    cost = uniform(3)(200, 1) // 2 + mcmahon(200) // 10**9
    before = cost.copy()
    assert len({min_cost_matching(cost).tobytes() for _ in range(5)}) == 1
    assert np.array_equal(cost, before)


def test_nobody_to_match():
    assert min_cost_matching(np.zeros((0, 0), np.int64)).tolist() == []


@pytest.mark.parametrize(
    "cost",
    [np.zeros((3, 3), int), np.zeros((2, 2)), [[0, 1], [2, 0]], [[0, -1], [-1, 0]], np.full((2, 2), 2**58)],
)
def test_costs_outside_the_contract_are_refused(cost):
    with pytest.raises(ValueError, match="Costs must"):
        min_cost_matching(np.array(cost))


def test_the_proof_rejects_a_worse_matching_and_false_duals():
    cost = distances(40, 0)
    solution = Forest(cost).solve()
    with pytest.raises(AssertionError, match="misses its bound"):
        prove_optimal(cost, solution._replace(partner=np.arange(40) ^ 1))
    with pytest.raises(AssertionError, match="not perfect"):
        prove_optimal(cost, solution._replace(partner=np.arange(40)))
    moved = solution.duals + np.r_[10**6, -(10**6), np.zeros(38, int)]
    with pytest.raises(AssertionError, match="infeasible"):
        prove_optimal(cost, solution._replace(duals=moved))
