import pytest

from tests.support import by_player


def test_a_win_between_newcomers_is_worth_half_of_k(league):
    recorded = league.record({"Ann": 10, "Bo": 7})
    assert [(c.player, c.place, c.change) for c in recorded.changes] == [("Ann", 1, 16), ("Bo", 2, -16)]
    assert recorded.new_players == ["Ann", "Bo"]
    assert league.record(["Ann", "Bo"]).changes[0].change == pytest.approx(14.5305, abs=1e-4)
    league.void(2)
    league.correct(1, ["Bo", "Ann"])
    assert by_player(league.leaderboard()) == {"Bo": 1516, "Ann": 1484}
