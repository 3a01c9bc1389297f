"""Imports are all or nothing, and safe to repeat."""

import random

import polars as pl
import pytest

import podium
from podium.league.errors import ConflictError
from podium.ratings.registry import DEFAULT_MODEL
from tests.league.helpers import assert_equals_replay, duels_in, ratings_of, sheet
from tests.support import simulated


def days(count):
    return [f"2026-05-{day + 1:02}" for day in range(count)]


def counts(imported):
    return imported.added, imported.known


@pytest.fixture
def club(tmp_path):
    """Recognising a file is the same on both databases."""
    with podium.League.create(tmp_path / "club.podium", model="elo") as made:
        yield made


@pytest.mark.parametrize("dates", [None, "2026-05-03", days(9)])
def test_the_same_file_adds_nothing_and_five_more_games_add_five(league, dates):
    duels = ["AB", "AB", "BC", "CA", "AB", "AB", "BC", "BA", "AB"]
    whole = sheet(*duels, **({"date": dates} if dates else {}))
    first = whole.filter(pl.col("match") <= 4)
    seen = [counts(league.import_results(table)) for table in (first, first, whole, whole, first)]
    assert seen == [(4, 0), (0, 4), (5, 4), (0, 9), (0, 4)]
    assert duels_in(league) == duels
    assert_equals_replay(league)


@pytest.mark.parametrize("dates", [{}, {"date": "2026-05-03"}])
def test_two_files_that_both_number_from_1_are_imported_whole(league, dates):
    one, other = sheet("AB", "BC", "CA", **dates), sheet("AB", "CB", "BC", **dates)
    assert [league.import_results(table).added for table in (one, other, one, other)] == [3, 3, 0, 0]


@pytest.mark.parametrize("dates", [{}, {"date": "2026-05-03"}])
@pytest.mark.parametrize("players", ["AB", "ABCD", "ABCDEFGH"])
def test_different_files_are_told_apart_even_among_few_players(club, players, dates):
    chance = random.Random(1)
    files = [sheet(*("".join(chance.sample(players, 2)) for _ in range(60)), **dates) for _ in range(4)]
    assert [club.import_results(table).added for table in files * 2] == [60] * 4 + [0] * 4


@pytest.mark.parametrize("dated", [True, False])
def test_a_file_whose_labels_are_row_numbers_may_grow_anywhere(club, dated):
    whole = simulated(60).drop([] if dated else ["date"])
    for kept, added in ((pl.col("match").is_between(6, 50) & (pl.col("match") != 30), 44), (True, 16)):
        assert (
            club.import_results(whole.filter(kept).with_columns(pl.col("match").rank("dense"))).added == added
        )


def test_overlapping_exports_share_their_overlap(club):
    whole = simulated(30)
    club.import_results(whole.filter(pl.col("match") <= 18))
    later = whole.filter(pl.col("match") > 12).with_columns(pl.col("match") - 12)
    assert counts(club.import_results(later)) == (12, 6)
    assert counts(club.import_results(whole)) == (0, 30)


def test_what_was_corrected_voided_renamed_or_merged_is_not_imported_again(club):
    table = sheet("AB", "BC", "CA", "DA", date=days(4))
    club.import_results(table)
    club.correct(1, ["B", "A"], date="2026-04-01")
    club.void(2)
    club.rename("A", "Z")
    club.merge("D", "B")
    assert counts(club.import_results(table)) == (0, 4)
    assert duels_in(club) == ["BZ", "CZ", "BZ"]


@pytest.mark.parametrize(
    ("changed", "expected"),
    [("update", "AB CB CA AC"), ("keep", "AB BC CA AC"), ("add", "AB BC CB CA AC")],
)
def test_a_match_that_was_edited_in_the_file_is_never_doubled_silently(league, changed, expected):
    league.import_results(sheet("AB", "BC", "CA", date=days(3)))
    edited = sheet("AB", "CB", "CA", "AC", date=days(4))
    with pytest.raises(ConflictError, match=r"row 2: .* differs from the league's match 2"):
        league.import_results(edited)
    league.import_results(edited, changed=changed)
    assert duels_in(league) == expected.split()
    assert league.import_results(edited, changed="keep" if changed == "keep" else "refuse").added == 0


def test_a_match_that_was_corrected_in_both_places_is_known(club):
    club.import_results(sheet("AB", "BC", "CA", date=days(3)))
    club.correct(2, ["C", "B"])
    assert counts(club.import_results(sheet("AB", "CB", "CA", date=days(3)))) == (0, 3)


def test_a_file_is_still_known_after_a_regular_was_anonymised(club):
    table = simulated(60, players=8)
    club.import_results(table)
    club.anonymise("P000")
    with pytest.raises(ConflictError, match="imported before"):
        club.import_results(table)


def test_a_file_that_differs_throughout_is_added_only_when_that_is_meant(club):
    club.import_results(simulated(40))
    with_a_new_column = simulated(40).with_columns(game=pl.lit("Go"))
    with pytest.raises(ConflictError, match="imported before"):
        club.import_results(with_a_new_column)
    assert club.import_results(with_a_new_column, all_new=True).added == 40


def test_a_league_knows_its_own_export(league, tmp_path):
    league.import_results(sheet("AB", "BC"))
    league.record({("A", "C"): 7.5, "B": 3}, game="Go", note="Typed", id="r-1")
    league.correct(1, ["B", "A"])
    league.export().write_csv(tmp_path / "export.csv")
    assert counts(league.import_results(tmp_path / "export.csv")) == (0, 3)
    assert league.import_results(league, all_new=True).added == 3


@pytest.mark.parametrize("ending", ["csv", "json", "xlsx", "parquet"])
def test_an_export_in_any_format_rates_alike_and_moves_to_another_league(club, tmp_path, ending):
    club.record({"=1+1": 0, "NA": 0, "007": -1.5, "7": 3}, note="1st, really", id="41", game="Go")
    club.record([["<b>Bo</b>", "NA"], "null"], event="Cup", round="Final", rated=False)
    club.record({"7": 68, "007": 72}, lowest_wins=True, date="2026-05-03")
    club.record(["7", "NA", "null"], winner="NA")
    podium.write(club.export(), file := tmp_path / f"export.{ending}")
    assert ratings_of(podium.rate(file, "elo").leaderboard).equals(ratings_of(club.leaderboard()))
    assert club.import_results(file).added == 0
    with podium.League.create(tmp_path / "other.podium") as other:
        other.import_results(file)
        assert other.export().drop("match").equals(club.export().drop("match", "note", "reference"))


def test_an_import_can_be_previewed_undone_and_made_again(league):
    league.record(["Renée", "B"])
    table = sheet(["Renee", "B"], "BC")
    preview = league.preview.import_results(table)
    assert (preview.added, preview.new_players, preview.near_misses) == (
        2,
        ["C", "Renee"],
        {"Renee": ["Renée"]},
    )
    assert league.players().height == 2
    league.import_results(table)
    undone = league.undo().entry
    assert duels_in(league) == ["RenéeB"]
    with pytest.raises(ConflictError, match="Import the file again"):
        league.undo(undone)
    assert league.import_results(table).added == 2
    assert duels_in(league) == ["RenéeB", "ReneeB", "BC"]


def test_a_fault_in_the_last_match_imports_nothing(league):
    league.record(["A", "B"])
    league.add_alias("A", "X")
    league.set_game("Go", model="egf")
    with pytest.raises(podium.InputError, match=r"row 2: 'A' is in this match twice"):
        league.import_results(sheet("CD", "AX"))
    with pytest.raises(podium.ModelError, match="two players"):
        league.import_results(sheet("CD", "ABC", game="Go"))
    assert (duels_in(league), league.players().height) == (["AB"], 2)


@pytest.mark.parametrize("model", [DEFAULT_MODEL, "egf"])
@pytest.mark.parametrize("dated", [True, False])
def test_an_imported_file_is_rated_as_the_file_is(league, model, dated):
    table = simulated(50, size=2).with_columns(
        seat=pl.int_range(pl.len()) % 2 + 1,
        handicap=2 * (pl.int_range(pl.len()) % 6 == 0),
        grade=pl.lit("5k"),
        player_id=pl.col("player").str.reverse(),
        rated=pl.col("match") != 7,
    )
    table = table if dated else table.drop("date")
    league.configure(model=model)
    league.import_results(table)
    assert ratings_of(league.leaderboard()).equals(ratings_of(podium.rate(table, model).leaderboard))
    league.record(["P001", "P002"])
    league.record(["P003", "Newcomer"])
    assert_equals_replay(league)


def test_real_histories_are_rated_as_their_files_are(shared, tmp_path):
    for file in sorted((shared / "histories").glob("*.*"), key=lambda path: path.stat().st_size):
        if file.stem != "peers" and file.suffix != ".md" and file.stat().st_size < 150_000:
            with podium.League.create(tmp_path / f"{file.stem}.podium") as league:
                added = league.import_results(file).added
                assert ratings_of(league.leaderboard()).equals(ratings_of(podium.rate(file).leaderboard))
                assert counts(league.import_results(file)) == (0, added)
