"""Recording a match in each of its forms."""

import math
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest

import podium
from podium.league.errors import ConflictError, NotFoundError
from podium.ratings.registry import model_names
from tests.league.helpers import assert_equals_replay, duels_in
from tests.support import by_player


def places(recorded):
    return {change.player: change.place for change in recorded.changes}


def test_changes_follow_the_elo_formula(league):
    first = league.record({"Ann": 10, "Bo": 7})
    assert [(c.player, c.before, c.after, c.change) for c in first.changes] == [
        ("Ann", 1500, 1516, 16),
        ("Bo", 1500, 1484, -16),
    ]
    assert (first.match, first.new_players) == (1, ["Ann", "Bo"])
    second = league.record(["ann ", "BO"])
    assert second.changes[0].change == pytest.approx(32 * (1 - 1 / (1 + 10 ** (-32 / 400))))
    assert (second.match, second.new_players) == (2, [])


def test_every_way_to_give_a_result(league):
    assert places(league.record(["C", "A", "B"])) == {"C": 1, "A": 2, "B": 3}
    assert places(league.record({"A": 0, "B": 0, "C": -1})) == {"A": 1, "B": 1, "C": 3}
    assert places(league.record({"A": 72, "B": 68}, lowest_wins=True)) == {"B": 1, "A": 2}
    assert places(league.record(places={"A": 4, "B": 9, "C": 4})) == {"A": 1, "C": 1, "B": 3}
    assert places(league.record(["A", "B", "C"], winner="c")) == {"C": 1, "A": 2, "B": 2}
    assert places(league.record({"A": 10, "B": 10}, winner="B")) == {"B": 1, "A": 2}
    assert places(league.record([["A", "B"], "C"])) == {"A": 1, "B": 1, "C": 2}
    assert places(league.record([["A", "B"], ["C", "D"]], winner="D")) == {"C": 1, "D": 1, "A": 2, "B": 2}
    rows = [{"player": "A", "score": 1, "seat": 2}, {"player": "B", "score": 2, "seat": 1}]
    number = league.record(rows, game="Go", event="Cup", round=2, note="Close", date="2026-05-17 20:30").match
    match = league.match(number)
    assert [(row["player"], row["seat"]) for row in match["results"]] == [("B", 1), ("A", 2)]
    assert (match["game"], match["round"], match["note"]) == ("Go", "2", "Close")
    assert match["date"] == datetime(2026, 5, 17, 20, 30)
    assert_equals_replay(league)


def test_solo_co_operative_and_friendly_plays_count_and_change_nothing(league):
    for recorded in league.record(["A"]), league.record([["A", "B"]]), league.record(["A", "B"], rated=False):
        assert {change.change for change in recorded.changes} == {0}
    assert by_player(league.leaderboard(), "games") == {"A": 3, "B": 2}


def test_bad_input_is_refused_and_leaves_nothing(league):
    cases = [
        ("twice", [["Ann", "ann"]], {}),
        ("no players", [[]], {}),
        ("one list", ["Ann"], {}),
        ("one list", [], {}),
        ("blank", [["Ann", " "]], {}),
        ("no score", [{"Ann": math.nan, "Bo": 1}], {}),
        ("no score", [{"Ann": "ten", "Bo": 1}], {}),
        ("has no result", [{"Ann": None, "Bo": 1}], {}),
        ("has no result", [[{"player": "Ann"}, {"player": "Bo"}]], {}),
        ("Did you mean place", [[{"player": "Ann", "plaec": 1}]], {}),
        ("not among", [["Ann", "Bo"]], {"winner": "Cy"}),
        ("not placed first", [], {"places": {"Ann": 1, "Bo": 2}, "winner": "Bo"}),
        ("as a date", [["Ann", "Bo"]], {"date": "03/04/2026"}),
        ("Did you mean game", [["Ann", "Bo"]], {"gmae": "Go"}),
        ("limit", [["Ann", "B" * 201]], {}),
        ("not text", [["Ann", "B\0"]], {}),
        ("not text", [["Ann", "Bo"]], {"note": "\ud800"}),
    ]
    for message, arguments, keywords in cases:
        with pytest.raises(podium.InputError, match=message):
            league.record(*arguments, **keywords)
    assert league.players().is_empty()
    assert league.log().is_empty()


def test_a_preview_shows_the_change_and_saves_nothing(league):
    league.record(["Ann", "Bo"])
    preview = league.preview.record(["Cy", "Ann"], game="Go")
    assert (league.players()["player"].to_list(), league.game_names(), league.log().height) == (
        ["Ann", "Bo"],
        [],
        1,
    )
    assert league.record(["Cy", "Ann"]).changes == preview.changes


def test_a_near_miss_makes_a_new_player_and_is_reported(league):
    league.record(["Renée", "Bo"])
    assert league.near_misses(["Renee", "renée", "Zoltan"]) == {"Renee": ["Renée"]}
    assert league.near_misses([*"VWXYZ", "Renee", "Rénee"]) == {"Renee": ["Renée"], "Rénee": ["Renée"]}
    recorded = league.record(["Renee", "Bo"])
    assert (recorded.new_players, recorded.near_misses) == (["Renee"], {"Renee": ["Renée"]})


def test_a_player_id_outranks_the_name_and_keeps_namesakes_apart(league):
    def row(name, key, place):
        return {"player": name, "player_id": key, "place": place}

    league.record(["Kim", "Bo"])
    league.record([row("Kim", "7", 1), row("Kim", "8", 2)])
    league.record([row("Kim Lee", "7", 1), row("Bo", None, 2)])
    assert by_player(league.leaderboard(), "games") == {"Kim": 3, "Kim (8)": 1, "Bo": 2}
    assert_equals_replay(league)


def test_a_result_sent_three_times_counts_once_and_another_is_a_conflict(league):
    sent = [league.record(places={"Ann": 1, "Bo": 2}, id="r-41") for _ in range(2)]
    sent.append(league.record(places={"Bo": 2, "ANN": 1}, id="r-41"))
    assert [(one.match, one.repeated) for one in sent] == [(1, False), (1, True), (1, True)]
    assert sent[2].changes == sent[0].changes
    with pytest.raises(ConflictError, match="r-41"):
        league.record(places={"Ann": 2, "Bo": 1, "Cy": 3}, id="r-41")
    assert by_player(league.leaderboard(), "games") == {"Ann": 1, "Bo": 1}
    assert not league.knows("Cy")


def test_a_late_retry_neither_undoes_a_correction_nor_revives_a_void(league):
    league.record(["A", "B"], id="r-1")
    league.correct("r-1", ["B", "A"])
    assert league.record(["A", "B"], id="r-1").repeated
    assert duels_in(league) == ["BA"]
    league.void("r-1")
    assert league.record(["A", "B"], id="r-1").changes == []
    assert duels_in(league) == []


def test_a_retry_is_known_after_a_rename(league):
    league.record({"A": 1, "B": 1}, id="r-1")
    league.rename("A", "Z")
    assert league.record({"A": 1, "B": 1}, id="r-1").repeated


def test_games_entered_out_of_order_count_as_if_entered_by_date(league, new_location):
    games = {17: ["A", "B"], 3: ["B", "C"], 10: ["C", "A"]}
    with podium.League.create(new_location(), model="elo") as by_date:
        for target, days in ((league, games), (by_date, sorted(games))):
            for day in days:
                target.record(games[day], date=date(2026, 5, day))
        assert league.leaderboard().equals(by_date.leaderboard())


def test_rounds_on_one_date_count_in_their_order(league):
    for number, duel in ((2, "AB"), (1, "BC"), (3, "CA")):
        league.record(list(duel), date="2026-05-03", event="Cup", round=number)
    assert duels_in(league) == ["BC", "AB", "CA"]
    assert_equals_replay(league)


def test_the_hour_that_comes_twice_keeps_its_order(league):
    league.configure(time_zone="Europe/Berlin")
    for duel, hour, minute in (("CA", 1, 40), ("AB", 0, 30), ("BC", 1, 15), ("AC", 2, 0)):
        league.record(list(duel), date=datetime(2026, 10, 25, hour, minute, tzinfo=UTC))
    assert duels_in(league) == ["AB", "BC", "CA", "AC"]
    assert_equals_replay(league)


@pytest.mark.parametrize("model", model_names())
def test_every_model_stays_equal_to_a_replay(tmp_path, model):
    with podium.League.create(tmp_path / "club.podium", model=model) as league:
        league.set_start("C", 1650)
        for at in range(30):
            duel = {"ABCD"[at % 4]: at % 3, "EFG"[at % 3]: 1}
            recorded = league.record(duel, date=date(2026, 1, 1 + at // 2), round=1 + at // 2)
        assert_equals_replay(league)
        last = podium.rate(league).changes.tail(2)
        assert {change.player: change.after for change in recorded.changes} == by_player(last, "after")


def test_a_match_that_a_board_cannot_rate_is_refused(league):
    league.set_game("Go", model="egf")
    with pytest.raises(podium.ModelError, match="two players"):
        league.record(["A", "B", "C"], game="go")
    league.record(["A", "B", "C"], game="Catan")
    with pytest.raises(podium.ModelError, match="two players"):
        league.correct(1, game="Go")
    with pytest.raises(podium.ModelError, match="Match 1"):
        league.configure(model="uscf")


def test_a_transaction_is_all_or_nothing_and_survives_a_failed_step(league):
    def abandoned():
        with league.transaction():
            league.record(["X", "Y"])
            assert league.leaderboard().height == 2
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        abandoned()
    with league.transaction():
        first = league.record(["A", "B"])
        with pytest.raises(podium.InputError):
            league.record(["Z", "Z"])
        league.preview.record(["Q", "A"])
        league.record(["C", "A"])
    assert first.changes[0].after == 1516
    assert league.players()["player"].to_list() == ["A", "B", "C"]
    assert_equals_replay(league)


def test_threads_share_one_league(league):
    def play(number):
        league.acting_as(f"thread {number % 4}").record(["Ann", f"P{number % 7}"], game="Go")
        return league.leaderboard(game="Go")["games"].max()

    with ThreadPoolExecutor(4) as pool:
        assert max(pool.map(play, range(40))) == 40
    assert league.log()["who"].n_unique() == 4
    assert_equals_replay(league)


def test_matches_are_listed_newest_first_in_pages(league):
    for duel, day in (("AB", 3), ("BC", 1), ("AC", 2), ("AB", 2), ("CA", 5)):
        league.record(list(duel), date=date(2026, 5, day), game="Go" if "B" in duel else None)
    league.void(5)
    assert league.matches(limit=2)["match"].to_list() == [1, 4]
    assert league.matches(before=4)["match"].to_list() == [3, 2]
    assert league.matches(player="c", voided=True)["match"].to_list() == [5, 3, 2]
    assert league.matches(game="go")["summary"].to_list() == ["1. A, 2. B", "1. A, 2. B", "1. B, 2. C"]
    for unknown in (0, 6, "r-1", 10**30):
        with pytest.raises(NotFoundError, match="no match"):
            league.match(unknown)
