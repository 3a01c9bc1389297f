from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import podium
from tests.support import simulated, start


def split(ratings, pool, **options):
    result = podium.split(start(**{f"T{at}": rating for at, rating in enumerate(ratings)}), pool, **options)
    return result.table["amount"].to_list(), result.unallocated


@pytest.mark.parametrize(
    ("ratings", "amounts", "rest"),
    [
        ([1710, 1690, 1689, 1650, 1600, 1550, 1500, 1450], [332, 254, 250, 129, 32, 0, 0, 0], 3),
        ([1800, 1500], [1000, 0], 0),
        ([1600, 1600, 1600], [333, 333, 333], 1),
        ([1700, 1690, 1508], [1000, 0, 0], 0),
        ([1700, 1690, 1509], [526, 473, 0], 1),
    ],
)
def test_worked_values(ratings, amounts, rest):
    assert split(ratings, 1000) == (amounts, rest)


def test_ratings_count_as_printed():
    assert split([1700.1004, 1690.1, 1509.0996], 1000) == ([526, 473, 0], 1)


def test_the_rest_goes_to_the_largest_remainder():
    assert split([1700, 1690, 1509], 1000, hand_out_rest=True) == ([527, 473, 0], 0)  # 526.86 and 473.14


def test_window_and_exponent_are_settings():
    assert split([1700, 1600, 1400], 100, window=300, exponent=1) == ([60, 40, 0], 0)


def test_decimal_and_vast_pools_stay_exact():
    assert split([5, 5, 5], "100.00") == ([Decimal("33.33")] * 3, Decimal("0.01"))
    assert split([5, 5, 5], 99.5) == ([Decimal("33.16")] * 3, Decimal("0.02"))
    assert split([5, 5, 5], 10**36) == ([10**36 // 3] * 3, 1)


@pytest.mark.parametrize("pool", [-1, "lots", "1,000", float("nan"), "1e999999999"])
def test_a_bad_pool_is_refused(pool):
    with pytest.raises(podium.InputError, match="pool"):
        split([1], pool)


@given(
    st.lists(st.integers(0, 30), min_size=1, max_size=12),
    st.integers(0, 10**30) | st.integers(0, 30),
    st.booleans(),
)
def test_the_pool_is_kept_and_better_is_never_paid_less(steps, pool, hand_out_rest):
    ratings = sorted((10 * step for step in steps), reverse=True)
    amounts, rest = split(ratings, pool, hand_out_rest=hand_out_rest)
    assert sum(map(Fraction, amounts)) + rest == pool
    assert 0 <= rest < len(ratings)
    assert amounts == sorted(amounts, reverse=True)
    assert len(set(zip(ratings, amounts, strict=True))) == len(set(ratings))


def test_results_are_rated_with_sme():
    races = simulated(60, size=3)
    expected = podium.payout(podium.rate(races, "sme").leaderboard.select("player", "rating"), 1000)
    assert podium.payout(races, 1000).equals(expected)
    assert podium.payout(podium.rate(races, "sme"), pool=1000).equals(expected)
    assert expected.columns == ["player", "rating", "amount"]
