"""A game's names, and which of its scores is best."""

import polars as pl
import pytest

from podium.formats.source import Upload
from podium.league.errors import ConflictError
from tests.league.helpers import assert_equals_replay, duels_in


def club_sheet(*games):
    """On each day A scores 30, B 20 and C 10."""
    return pl.DataFrame(
        {"match": day, "date": f"2026-05-{day:02}", "game": game, "player": player, "score": score}
        for day, game in enumerate(games, 1)
        for player, score in zip("ABC", (30, 20, 10), strict=True)
    )


def test_lowest_wins_corrects_one_games_past_and_is_undone_as_one(league):
    league.import_results(file := club_sheet("Catan", "Hearts", "Hearts"))
    league.record({"A": 1, "B": 5}, game="Hearts", lowest_wins=True)
    league.record(
        [{"player": "B", "place": 1, "score": 2}, {"player": "A", "place": 2, "score": 9}], game="Hearts"
    )
    before, after = ["ABC", "ABC", "ABC", "AB", "BA"], ["ABC", "CBA", "CBA", "AB", "BA"]
    done = league.set_game("hearts", lowest_wins=True)
    assert done.summary == "Rules for Hearts: the lowest score wins. That corrects 3 matches."
    assert duels_in(league) == after
    assert league.import_results(file).added == 0
    undone = league.undo()
    assert duels_in(league) == before
    league.undo(undone.entry)
    assert duels_in(league) == after
    assert_equals_replay(league)


def test_lowest_wins_holds_for_later_records_imports_and_retries(league):
    league.record({"A": 3, "B": 1}, game="Hearts", id="first", date="2026-01-01")
    league.set_game("Hearts", lowest_wins=True)
    assert league.record({"A": 3, "B": 1}, game="Hearts", id="first", date="2026-01-01").repeated
    league.import_results(file := club_sheet("Catan", "Hearts"))
    league.record({"A": 3, "B": 1}, game="Hearts")
    league.record({"A": 3, "B": 1}, game="Hearts", lowest_wins=False)
    assert duels_in(league) == ["BA", "ABC", "CBA", "BA", "AB"]
    league.correct(2, game="Hearts")
    assert duels_in(league)[1] == "CBA"
    league.set_game("Hearts", lowest_wins=False)
    assert league.import_results(file).added == 0
    assert duels_in(league) == ["AB", "ABC", "ABC", "AB", "AB"]
    assert_equals_replay(league)


def test_two_names_for_a_game_are_merged_and_parted_again(league):
    league.import_results(file := club_sheet("Catan", "Settlers", "Azul"))
    export = league.export()
    league.set_game("Catan", lowest_wins=True)
    assert league.rename_game("settlers", "catan").summary.startswith("Settlers now counts as Catan.")
    league.record({"A": 1, "B": 2}, game="Settlers")
    assert league.games().rows() == [("Azul", 1, False, []), ("Catan", 3, True, ["Settlers"])]
    assert league.matches(game="Settlers")["game"].to_list() == ["Catan"] * 3
    assert league.leaderboard(game="Catan")["games"].max() == 3
    assert duels_in(league) == ["CBA", "CBA", "ABC", "AB"]
    assert league.import_results(file).added == league.import_results(league.export()).added == 0
    assert league.import_results(export).added == 0
    assert_equals_replay(league)
    league.unmerge_game("Settlers")
    assert league.games()["matches"].to_list() == [1, 1, 2]


@pytest.mark.parametrize("name", ["The Settlers of Catan", "CATAN"])
def test_a_renamed_game_keeps_its_rules_and_its_file(league, name):
    league.import_results(file := club_sheet("Catan", "Catan"))
    league.set_game("Catan", points=[3])
    renamed = league.rename_game("Catan", name)
    assert league.game_names() == [name]
    assert league.points_table(game=name)["points"][0] == 6
    assert league.import_results(file).added == 0
    league.undo(renamed.entry)
    assert league.game_names() == ["Catan"]
    league.rename_game("Catan", name)
    league.record(["A", "B"], game=name)
    league.rename_game(name, "Catan")
    assert league.games().select("game", "matches").rows() == [("Catan", 3)]


def test_a_file_that_is_read_in_another_way_is_not_counted_twice(league):
    league.import_results(file := club_sheet("Catan", "Hearts", "Hearts", "Hearts"))
    with pytest.raises(ConflictError, match="imported before"):
        league.import_results(file, game="Hearts", lowest_wins=True)
    with pytest.raises(ConflictError, match="imported before"):
        league.import_results(file.drop("game"))
    assert league.import_results(file, game="Hearts", lowest_wins=True, changed="update").updated == 3
    assert duels_in(league) == ["ABC", "CBA", "CBA", "CBA"]


def test_a_marked_winner_stays_when_the_others_turn_round(league):
    league.record({"A": 10, "B": 10, "C": 20}, winner="B", game="Golf")
    league.set_game("Golf", lowest_wins=True)
    assert duels_in(league) == ["BAC"]


@pytest.mark.parametrize("rule_first", [False, True])
def test_whoever_did_not_finish_stays_last(league, rule_first):
    file = b"match,game,player,score\n1,Golf,A,80\n1,Golf,B,70\n1,Golf,C,DNF\n2,Golf,A,80\n2,Golf,B,70\n"
    if rule_first:
        league.set_game("Golf", lowest_wins=True)
    league.import_results(Upload("golf.csv", file))
    league.set_game("Golf", lowest_wins=True)
    assert duels_in(league) == ["BAC", "BA"]


@pytest.mark.parametrize(("name", "into"), [("Catan", "Hearts"), ("Hearts", "Catan")])
def test_unmerging_gives_each_game_its_rule_and_results_back(league, name, into):
    league.set_game("Hearts", lowest_wins=True)
    league.import_results(club_sheet("Catan", "Hearts"))
    league.record({"A": 3, "B": 1}, game="Catan", lowest_wins=True)
    before = league.games().rows(), duels_in(league)
    league.rename_game(name, into)
    league.unmerge_game(name)
    assert (league.games().rows(), duels_in(league)) == before
    assert_equals_replay(league)
    league.undo()
    assert duels_in(league) == ["CBA", "CBA", "BA"]


def test_unmerging_takes_back_a_rule_that_came_after_the_merge(league):
    league.import_results(club_sheet("Catan", "Hearts"))
    league.rename_game("Catan", "Hearts")
    assert league.set_game("Hearts", lowest_wins=True).board == "Hearts"
    assert league.unmerge_game("Catan").board == "all matches"
    assert duels_in(league) == ["ABC", "CBA"]
