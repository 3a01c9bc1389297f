"""Correct, void, undo, and the log."""

from datetime import UTC, datetime, timedelta

import pytest

import podium
from podium.league.boards import rating
from podium.league.errors import ConflictError, NotFoundError
from tests.league.helpers import assert_equals_replay, duels_in


def play(league, *duels):
    for day, duel in enumerate(duels, 1):
        league.record(list(duel), date=f"2026-05-{day:02}")
    return league


def test_correcting_the_first_of_three_games_gives_the_league_entered_correctly(league, new_location):
    wrong = play(league, "AB", "BC", "CA").leaderboard()
    outcome = league.acting_as("Mia").correct(1, ["B", "A"])
    with podium.League.create(new_location(), model="elo") as right:
        assert league.leaderboard().equals(play(right, "BA", "BC", "CA").leaderboard())
        assert league.export().equals(right.export())
    entry = league.log(match=1).row(0, named=True)
    assert (entry["entry"], entry["who"], entry["action"]) == (outcome.entry, "Mia", "correct")
    assert entry["summary"] == "Corrected match 1: result 1. B, 2. A (was 1. A, 2. B)."
    assert abs(entry["time"] - datetime.now(UTC)) < timedelta(minutes=5)
    league.undo()
    assert league.leaderboard().equals(wrong)
    assert league.log()["action"].to_list() == ["undo", "correct", "record", "record", "record"]


def test_a_preview_says_whose_rank_moves(league):
    before = play(league, "AB", "CD", "CD").leaderboard()
    moves = league.preview.correct(1, winner="B").moves
    assert moves.rows() == [("B", 3, 2, 1484, 1516, 32), ("A", 2, 3, 1516, 1484, -32)]
    assert (
        league.preview.configure(settings={"k": 16}).moves.filter(player="A")["rating_after"].item() == 1508
    )
    assert league.leaderboard().equals(before)
    assert league.log().height == 3


def test_with_all_games_voided_nothing_remains(league):
    play(league, "AB", "AC")
    league.void(1)
    league.void(2)
    career = league.player("A")
    assert (career.games, career.streak, career.longest_streak, career.places) == (0, 0, 0, {})
    for table in (league.leaderboard(), league.head_to_heads("A"), league.export(), career.history):
        assert table.is_empty()
    league.restore_match(2)
    assert duels_in(league) == ["AC"]


def test_a_correction_keeps_what_it_does_not_mention(league):
    rows = [{"player": "A", "score": 5, "seat": 2}, {"player": "B", "score": 3, "seat": 1}]
    league.record(rows, game="Golf", note="Windy", date="2026-05-03")
    league.correct(1, {"A": 5, "B": 4})
    league.correct(1, lowest_wins=True, note=None)
    match = league.match(1)
    assert [(row["player"], row["score"], row["seat"]) for row in match["results"]] == [
        ("B", 4, 1),
        ("A", 5, 2),
    ]
    assert (match["game"], match["note"], match["date"]) == ("Golf", None, datetime(2026, 5, 3))
    assert league.correct(1, game="golf").entry is None


def test_backdating_moves_a_match(league):
    play(league, "AB", "BC", "CA").correct(3, date="2026-04-30")
    assert duels_in(league) == ["CA", "AB", "BC"]
    assert_equals_replay(league)


def test_undo_walks_back_and_an_undo_can_be_undone(league):
    play(league, "AB", "BC").void(1)
    seen = []
    for _ in range(3):
        last = league.undo()
        seen.append(duels_in(league))
    assert seen == [["AB", "BC"], ["AB"], []]
    with pytest.raises(NotFoundError, match="nothing to undo"):
        league.undo()
    league.undo(last.entry)
    assert duels_in(league) == ["AB"]
    league.undo()
    assert duels_in(league) == []


def test_an_old_entry_can_be_undone_unless_a_later_one_changed_the_same(league):
    play(league, "AB")
    result, note = league.correct(1, ["B", "A"]).entry, league.correct(1, note="first").entry
    league.correct(1, note="second")
    league.undo(result)
    assert (duels_in(league), league.match(1)["note"]) == (["AB"], "second")
    for entry in (result, note):
        with pytest.raises(ConflictError, match="since"):
            league.undo(entry)


def test_the_log_comes_in_pages(league):
    play(league, "AB", "BC", "CA")
    assert league.log(limit=2)["entry"].to_list() == [3, 2]
    assert league.log(before=2)["entry"].to_list() == [1]


def test_a_correction_that_names_some_players_keeps_the_others(league):
    league.record({"Ann": 10, "Bo": 8, "Cy": 7})
    league.correct(1, {"cy": 11})
    assert league.match(1)["summary"] == "1. Cy (11), 2. Ann (10), 3. Bo (8)"
    with pytest.raises(podium.InputError, match="leaves 'Cy' out"):
        league.correct(1, ["Bo", "Ann"])
    league.correct(1, ["Bo", "Ann"], only=True)
    assert league.match(1)["summary"] == "1. Bo, 2. Ann"


def test_last_months_match_is_found_by_its_days(league):
    for day in ("2026-04-30 23:00", "2026-05-01", "2026-05-31 23:00", "2026-06-01"):
        league.record(["Ann", "Bo"], date=day)
    assert league.matches(since="2026-05-01", until="2026-05-31", player="Bo")["match"].to_list() == [3, 2]
    league.set_season("Late", "2026-05-15")
    assert league.matches(until="2026-05-31", season="Late")["match"].to_list() == [3]


def test_a_large_league_is_replayed_while_others_may_write(league, monkeypatch):
    for order in ("AB", "AB", "BC"):
        league.record(list(order))
    expected, replay_board, in_turn = league.preview.void(1).moves, rating.replay_board, []

    def noting(tx, *arguments):
        in_turn.append(tx.writing)
        return replay_board(tx, *arguments)

    monkeypatch.setattr("podium.league.edits._MOST_TO_REPLAY_IN_TURN", 2)
    monkeypatch.setattr(rating, "replay_board", noting)
    assert league.void(1).moves.equals(expected)
    assert in_turn == [False]


@pytest.mark.parametrize("given", [{"Anne": 9}, {"Di": 9}, {"Ann": 9, "Boo": 3}])
def test_a_mistyped_name_drops_nobody(league, given):
    league.add_player("Di")
    league.record({"Ann": 10, "Bo": 7, "Cy": 5})
    with pytest.raises(podium.InputError, match="is not in match 1"):
        league.correct(1, given)


@pytest.mark.parametrize("side", ["Cy", ("Cy", "Di")])
def test_one_members_score_is_the_teams(league, side):
    league.record({("Ann", "Bo"): 21, ("Cy", "Di"): 15})
    league.correct(1, {side: 25})
    assert league.match(1)["summary"] == "1. Cy + Di (25), 2. Ann + Bo (21)"
    with pytest.raises(podium.InputError, match="leaves"):
        league.correct(1, {("Ann", "Cy"): 30})


@pytest.mark.parametrize(
    ("scores", "winner", "given", "expected"),
    [
        ((10, 10, 5), "Bo", {"Cy": 6}, "1. Bo (10), 2. Ann (10), 3. Cy (6)"),
        ((10, 7, 5), "Cy", {"Bo": 8}, "1. Cy (5), 2. Ann (10), 3. Bo (8)"),
        ((10, 7, 5), "Cy", {"Bo": 11}, "1. Cy (5), 2. Bo (11), 3. Ann (10)"),
        ((10, 7, 5), None, {"Bo": 10}, "1. Ann (10), 1. Bo (10), 3. Cy (5)"),
        ((10, 7, 5), "Cy", {"Ann": 10, "Bo": 7, "Cy": 5}, "1. Ann (10), 2. Bo (7), 3. Cy (5)"),
    ],
)
def test_a_marked_winner_stays_until_the_whole_result_is_given(league, scores, winner, given, expected):
    league.record(dict(zip(("Ann", "Bo", "Cy"), scores, strict=True)), winner=winner)
    league.correct(1, given)
    assert league.match(1)["summary"] == expected
