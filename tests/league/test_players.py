"""Names, merges, start ratings, and a player's record."""

import polars as pl
import pytest

import podium
from podium.league import access
from podium.league.errors import ConflictError, NotFoundError
from tests.league.helpers import assert_equals_replay, duels_in, sheet
from tests.support import by_player, start


def test_aliases_and_old_names_find_the_player(league):
    league.record(["Robert", "Ann"])
    league.add_alias("Robert", "Bobby")
    league.rename("bobby", "Bob")
    assert league.record(["Robert", "Ann"]).changes[0].player == "Bob"
    assert league.players().filter(player="Bob")["aliases"].to_list() == [["Bobby", "Robert"]]
    with pytest.raises(podium.InputError, match="twice"):
        league.record(["Bobby", "Bob"])
    with pytest.raises(ConflictError, match="another player"):
        league.rename("Ann", "bobby")
    with pytest.raises(ConflictError, match="own name"):
        league.remove_alias("Bob")
    league.remove_alias("Bobby")
    with pytest.raises(NotFoundError, match="Did you mean 'Bob'"):
        league.player("Bobby")


def test_a_merge_can_be_taken_back_even_after_further_matches(league):
    league.import_results(sheet("AB", "CB"))
    league.merge("C", "A")
    league.record(["B", "C"])
    league.record(["A", "B"])
    assert duels_in(league) == ["AB", "AB", "BA", "AB"]
    assert league.head_to_heads("B").rows() == [("A", 4, 1, 3, 0, 0)]
    assert_equals_replay(league)
    league.unmerge("C")
    assert duels_in(league) == ["AB", "CB", "BC", "AB"]
    assert_equals_replay(league)


def test_nobody_ever_plays_against_themselves(league):
    league.record(["A", "B"])
    with pytest.raises(ConflictError, match="both played in match 1"):
        league.merge("A", "B")
    league.void(1)
    league.merge("A", "B")
    with pytest.raises(ConflictError, match="twice"):
        league.restore_match(1)
    with pytest.raises(ConflictError, match="one player already"):
        league.merge("B", "A")


def test_start_ratings(league):
    league.record(["A", "B"])
    league.import_start(start(A=1900, Z=0))
    league.set_start("G", None, grade="1d")
    gain = 32 / (1 + 10 ** (400 / 400))
    assert by_player(league.leaderboard()) == pytest.approx(
        {"G": 2100, "A": 1900 + gain, "B": 1500 - gain, "Z": 0}
    )
    assert_equals_replay(league)
    league.set_start("A", None)
    assert by_player(league.leaderboard())["A"] == 1516
    league.undo()
    assert by_player(league.start_ratings()) == {"A": 1900, "G": 2100, "Z": 0}
    with pytest.raises(podium.InputError, match="out of range"):
        league.set_start("A", 1e12)


def test_a_retired_player_gives_up_their_rank_and_nothing_else(league):
    league.record(["A", "B", "C"])
    ratings = by_player(league.leaderboard())
    league.retire("A")
    board = league.leaderboard()
    assert board.select("rank", "player", "retired").rows() == [
        (1, "B", False),
        (2, "C", False),
        (None, "A", True),
    ]
    assert by_player(board) == ratings
    league.retire("A", False)
    assert league.leaderboard()["player"][0] == "A"


def test_anonymising_erases_every_name_and_keeps_the_ratings(league, location, tmp_path):
    league.record([{"player": "Zebedee", "player_id": "PIN-99", "place": 1}, {"player": "Bo", "place": 2}])
    team = [{"player": name, "team": "Zebedee's lot", "place": 1} for name in ("Zebedee", "Cy")]
    league.record([*team, {"player": "Bo", "place": 2}], note="zebedee was late", id="r-2")
    league.correct(2, ["Bo", "Zebedee"], only=True, note="ZEBEDEE left early")
    league.record(["Quixote", "Bo"])
    league.merge("Quixote", "Zebedee")
    league.add_alias("Zebedee", "Zebulon")
    league.remove_alias("Zebulon")
    renamed = league.rename("Zebedee", "Xerxes").entry
    rating, entries = by_player(league.leaderboard())["Xerxes"], league.log().drop("summary")

    league.anonymise("Quixote")
    assert by_player(league.leaderboard())["Anonymous 1"] == rating
    assert league.log().drop("summary").tail(-1).equals(entries)
    league.dump(tmp_path / "dump")
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir()).lower()
    assert b"left early" in stored
    for secret in (b"zebedee", b"zebulon", b"quixote", b"xerxes", b"pin-99"):
        assert secret not in stored
    for entry in (None, renamed):
        with pytest.raises(ConflictError, match="cannot be undone"):
            league.undo(entry)
    assert_equals_replay(league)


def test_a_players_record(league):
    for result in ("ABC", "AB", "AC", "BAC", "AB", "A", "AC"):
        league.record(list(result))
    league.record([["A", "C"], "B"])
    league.record({"A": 1, "B": 1})
    league.record(["B", "C", "A"])
    league.record(["C", "A"])
    career = league.player("a")
    assert (career.games, career.wins, career.places) == (11, 6, {1: 8, 2: 2, 3: 1})
    assert (career.streak, career.longest_streak) == (-2, 3)
    replayed = podium.rate(league).changes.filter(player="A")
    assert career.history.select("match", "before", "after").equals(
        replayed.select("match", "before", "after")
    )
    assert career.history["date"].to_list() == replayed["date"].to_list()
    assert (career.peak, career.standing["rating"]) == (replayed["after"].max(), replayed["after"][-1])
    assert league.head_to_heads("A").rows() == [("B", 7, 4, 2, 1, 0), ("C", 7, 4, 2, 0, 1)]
    assert league.head_to_heads("A", last=1).rows() == [("C", 1, 0, 1, 0, 0)]


def test_why_did_i_get_this_change(league):
    league.import_start(start(A=1500, B=1900, C=1500))
    league.record(["A", "B"])
    duel = league.explain(1).table
    assert duel["win_chance"].to_list() == pytest.approx([1 / 11, 10 / 11])
    assert duel["why"][0] == "A had a 9% chance of winning, and won: +29.1."
    league.record(places={"C": 1, "A": 2, "B": 2})
    table = league.explain(2).table
    assert by_player(table, "beaten") == {"C": 2, "A": 0.5, "B": 0.5}
    assert table["change"].to_list() == pytest.approx(
        (16 * (table["beaten"] - table["expected"])).to_list(), abs=1e-4
    )
    league.record(["A", "B"], rated=False)
    assert "not rated" in league.explain(3).table["why"][0]
    league.void(3)
    with pytest.raises(NotFoundError, match="void"):
        league.explain(3)


def test_any_match_of_a_long_history_can_be_explained(league):
    league.import_results(sheet(*["AB", "BA", "AB"] * 50))
    changes = podium.rate(league).changes
    for match in (1, 38, 39, 77, 150):
        assert by_player(league.explain(match).table, "change") == by_player(
            changes.filter(match=match), "change"
        )


def test_predictions_go_by_aliases_and_take_strangers(league):
    league.import_start(start(Ann=1900))
    league.add_alias("Ann", "Annie")
    table = league.predict(["annie", "Stranger"])
    assert dict(table.select("side", "win").rows()) == pytest.approx({"Ann": 10 / 11, "Stranger": 1 / 11})


def test_anonymising_reaches_ids_labels_links_and_authors(league, tmp_path):
    league.acting_as("Zelda's phone").record(["Zelda", "Bo"], id="zelda_v_bo")
    league.record(["Zelda", "Bo"], id="Zelda_v_bo")
    league.import_results(pl.DataFrame({"match": "Zelda-1", "player": ["Zelda", "Bo"], "place": [1, 2]}))
    access.create_token(league.acting_as("Zelda"), "recorder", "Zelda's phone")
    league.acting_as("Zelda").anonymise("Zelda")
    league.dump(dump := tmp_path / "all.jsonl")
    assert "zelda" not in dump.read_text(encoding="utf-8").lower()
    assert league.check() == []


def test_a_first_name_alone_is_questioned(league):
    league.record(["Tom H", "Tom B.", "Bot 2"])
    assert league.near_misses(["tom", "Bot"]) == {"tom": ["Tom H", "Tom B."]}


def test_a_player_whom_only_an_undone_match_brought_in_is_not_listed(league):
    league.add_player("Cy")
    league.record(["Ann", "Bo"])
    league.record(["Anne", "Bo", "Cy", "Di"])
    league.undo()
    assert league.players()["player"].to_list() == ["Ann", "Bo", "Cy"]
    league.add_player("Di")
    assert league.players()["player"].to_list() == ["Ann", "Bo", "Cy", "Di"]
    league.restore_match(2)
    assert league.players().height == 5


def test_renaming_and_anonymising_in_words(league):
    league.add_player("Zed")
    assert league.rename("Zed", "Zed Quux").summary == "Renamed Zed to Zed Quux."
    assert league.anonymise("Zed").summary == "Anonymised a player, who is now Anonymous 1."
    assert "Zed" not in league.log().write_csv()
