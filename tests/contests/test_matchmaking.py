import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from podium.contests.matchmaking import Matchmaker, Tally
from tests.contests.simulation import Field


@given(st.integers(2, 40), st.data())
def test_any_field_gets_half_an_equal_share_at_every_moment(entrants, data):
    size, places = data.draw(st.integers(2, entrants)), data.draw(st.integers(1, entrants))
    random = np.random.default_rng(entrants)
    beliefs = random.normal(1500, 400, entrants), random.uniform(5, 200, entrants)
    lineups = Matchmaker(*beliefs, places, Tally.empty(entrants, size)).next(300, random)
    assert all(len(set(lineup)) == size for lineup in lineups.tolist())
    races = np.cumsum([np.bincount(lineup, minlength=entrants) for lineup in lineups], axis=0)
    assert (races.min(axis=1) >= np.floor(races.mean(axis=1) / 2)).all()


@pytest.fixture(scope="module")
def matched():
    return [Field(seed).run_matched(1500) for seed in range(20)]


def test_it_settles_the_top_five_with_far_fewer_races(matched):
    random = [Field(seed).run_random(4000) for seed in range(len(matched))]
    assert np.mean([f.rank_error() for f in matched]) <= np.mean([f.rank_error() for f in random])
    assert min(field.least_share() for field in matched) >= 0.5


def test_everyone_meets_nearly_everyone_and_takes_each_seat(matched):
    for field in matched:
        for entrant in range(field.entrants):
            own = field.lineups[(field.lineups == entrant).any(axis=1)]
            assert len(np.unique(own)) >= field.entrants - 2
            assert np.ptp((own == entrant).sum(axis=0)) <= 4


def test_an_uncertain_contender_races_more_than_a_known_one():
    tally = Tally.empty(10, 3)
    tally.races[:] = 1000
    deviation = np.array([200.0] + [20.0] * 9)
    lineups = Matchmaker(np.full(10, 1500.0), deviation, 3, tally).next(20, np.random.default_rng(0))
    assert (lineups == 0).sum() == 20
