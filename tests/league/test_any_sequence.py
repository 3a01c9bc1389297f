"""Whatever is done to a league, it equals `podium.rate` on its export, and undo retraces every step."""

import contextlib
from datetime import datetime, timedelta
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import podium
from podium.league.errors import ConflictError, NotFoundError
from podium.ratings.registry import DEFAULT_MODEL
from tests.league.helpers import assert_equals_replay, sheet

names = st.sampled_from("ABCDEFG")
scores = st.dictionaries(names | st.tuples(names, names), st.integers(0, 3), min_size=1, max_size=4)
dates = st.none() | st.integers(0, 6).map(lambda step: datetime(2026, 5, 1) + timedelta(hours=12 * step))
details = st.fixed_dictionaries(
    {"date": dates},
    optional={
        "game": st.just("Go"),
        "round": st.integers(1, 3),
        "rated": st.booleans(),
        "lowest_wins": st.booleans(),
    },
)
numbers = st.integers(0, 30)


class AnySequence(RuleBasedStateMachine):
    def __init__(self, location):
        super().__init__()
        self.location, self.league, self.matches, self.earlier = location, None, 0, []

    def snapshot(self):
        # Players and titles outlive the matches that brought them.
        return self.league.export().rows(), self.league.leaderboard().rows()

    @contextlib.contextmanager
    def attempt(self):
        """A change either is logged, or is refused or idle and leaves the league as it was."""
        before, entries = self.snapshot(), self.league.log(limit=None).height
        with contextlib.suppress(podium.InputError):
            yield
        if self.league.log(limit=None).height > entries:
            self.earlier.append(before)
        else:
            assert self.snapshot() == before

    @initialize(model=st.sampled_from(["elo", DEFAULT_MODEL, "batch"]))
    def create(self, model):
        self.league = podium.League.create(self.location, model=model, points=[3, 1])

    @rule(results=st.lists(st.tuples(scores, details), min_size=1, max_size=3))
    def record(self, results):
        for result, given in results:
            with self.attempt():
                self.matches = self.league.record(result, **given).match

    @rule(duels=st.lists(st.permutations("ABCDEFG").map(lambda order: order[:2]), min_size=1, max_size=5))
    def import_results(self, duels):
        with self.attempt():
            self.matches += self.league.import_results(sheet(*duels)).added

    @rule(match=numbers, result=st.none() | scores, given=details)
    def correct(self, match, result, given):
        with self.attempt():
            self.league.correct(1 + match % max(self.matches, 1), result, **given)

    @rule(match=numbers, action=st.sampled_from(["void", "restore_match"]))
    def void(self, match, action):
        with self.attempt():
            getattr(self.league, action)(1 + match % max(self.matches, 1))

    @rule(one=names, other=names, action=st.sampled_from(["merge", "rename"]))
    def merge(self, one, other, action):
        with self.attempt():
            getattr(self.league, action)(one, other)

    @rule(player=names)
    def unmerge(self, player):
        with self.attempt():
            self.league.unmerge(player)

    @rule(player=names, rating=st.none() | st.integers(0, 2500))
    def set_start(self, player, rating):
        with self.attempt():
            self.league.set_start(player, rating)

    @rule()
    def undo(self):
        if not self.earlier:
            with pytest.raises(NotFoundError):
                self.league.undo()
            return
        # Only a name that a new player has taken since can stand in the way.
        with contextlib.suppress(ConflictError):
            self.league.undo()
            assert self.snapshot() == self.earlier.pop()

    @invariant()
    def equals_a_replay(self):
        for game in self.league.game_names():
            self.league.leaderboard(game=game)
        assert_equals_replay(self.league)

    def teardown(self):
        if self.league:
            self.league.close()


# Small units, so that short sequences cross their boundaries
@mock.patch("podium.store.frames.SHELF", 4)
@mock.patch("podium.league.boards.rating.PAGE", 2)
@mock.patch("podium.league.boards.trails.STEPS_A_PART", 3)
def test_any_sequence_of_changes_equals_a_replay(new_location):
    budget = settings(max_examples=4, stateful_step_count=20)
    run_state_machine_as_test(lambda: AnySequence(new_location()), settings=budget)
