import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from podium.league.contests import cache
from tests.contests.helpers import new_contest, run_races


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(cache, "time", clock)
    return clock


def test_a_costly_answer_lags_behind_matches_for_ten_times_its_cost(clock):
    def work():
        clock.now += 1
        return clock.now

    shared = cache.Throttled()
    assert shared.get("terms", 1, work) == 1
    clock.now = 10
    assert shared.get("terms", 2, work) == 1
    clock.now = 50
    assert [shared.get("terms", last, work) for last in (1, 2, 3)] == [1, 51, 51]
    assert shared.get("other terms", 3, work) == 52


def test_nobody_waits_while_an_older_answer_will_do(clock):
    shared, began, may_end = cache.Throttled(), threading.Event(), threading.Event()
    shared.get("terms", 1, lambda: "old")
    with ThreadPoolExecutor(1) as thread:
        renewal = thread.submit(shared.get, "terms", 2, lambda: began.set() or (may_end.wait(10) and "new"))
        began.wait(10)
        assert shared.get("terms", 2, pytest.fail) == "old"
        may_end.set()
    assert renewal.result() == shared.get("terms", 2, pytest.fail) == "new"


def test_shared_luck_follows_races_withdrawals_and_closing(league, clock):
    contest = run_races(new_contest(league), 10)
    assert contest.recent_luck() is contest.recent_luck()
    assert run_races(contest, 5).recent_luck().races == 15
    contest.withdraw("Apex")
    assert "Apex" not in contest.recent_luck().table["player"]
    contest.close()
    closed = contest.recent_luck()
    league.record(["Apex", "Blaze"])
    assert contest.recent_luck() is closed
