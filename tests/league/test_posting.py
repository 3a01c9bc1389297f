import pytest

from podium.errors import InputError
from podium.league.errors import ConflictError
from podium.league.matches.posting import Postbox, record_all
from tests.league.helpers import assert_equals_replay
from tests.support import simulated


def test_matches_that_share_a_commit_succeed_and_fail_each_by_itself(league):
    box = Postbox(league)
    with league.transaction():  # they pile up behind this writer
        sent = [(["A", "B"], "1"), (["C", "D"], "2"), (["E", "E"], "3"), (["D", "C"], "2"), (["C", "D"], "2")]
        answers = [
            box.post(f"Desk {at}", {"results": names, "id": id_}) for at, (names, id_) in enumerate(sent)
        ]
    assert [type(answer.exception(10)) for answer in answers[2:4]] == [InputError, ConflictError]
    stored = [answers[at].result(10) for at in (0, 1, 4)]
    assert [(one.match, one.repeated) for one in stored] == [(1, False), (2, False), (2, True)]
    assert league.log()["who"].to_list() == ["Desk 1", "Desk 0"]
    assert league.players()["player"].to_list() == list("ABCD")


@pytest.mark.parametrize("model", ["elo", "auto", "batch"])
def test_a_reader_never_sees_that_rating_was_put_off(league, model, monkeypatch):
    monkeypatch.setattr("podium.league.session._MOST_UNRATED", 256)
    league.configure(model=model)
    games = [
        {"results": game.select("player", "place").to_dicts()}
        for game in simulated(300).partition_by("match")
    ]
    for start, end in ((0, 1), (1, 200), (200, 255), (255, 290)):
        record_all(league, games[start:end])
        if end != 255:
            assert league.leaderboard()["games"].sum() == 4 * end
    last = record_all(league, games[290:])[-1]
    assert len(league.record(["P001", "P002"]).changes) == 2
    assert len(last.changes) == 4
    assert_equals_replay(league)
