"""A file that comes again after it, or the league, has changed."""

import polars as pl
import pytest

import podium
from podium.league.errors import ConflictError
from tests.league.helpers import assert_equals_replay, duels_in, ratings_of, sheet

DAYS = [f"2026-05-0{day}" for day in range(1, 7)]


@pytest.fixture
def club(tmp_path):
    with podium.League.create(tmp_path / "club.podium", model="elo") as made:
        yield made


@pytest.mark.parametrize("dates", [{}, {"date": DAYS}])
@pytest.mark.parametrize("changed", ["refuse", "update", "keep"])
def test_an_old_file_brings_back_no_erased_name(club, dates, changed):
    club.record(["X", "Y"])
    duels = ["AB", "BA", "AB", "AB", "BA", "AB"]
    club.import_results(table := sheet(*duels, **dates))
    club.anonymise("A")
    with pytest.raises(ConflictError, match="Write 'Anonymous 3'"):
        club.import_results(table, changed=changed)
    assert not club.knows("A")
    assert club.import_results(table.with_columns(pl.col("player").replace("A", "Anonymous 3"))).added == 0
    assert club.import_results(sheet("CB", "CB", "BC", "DB", "CD", "BD", **dates)).added == 6


def test_one_edit_in_a_short_file_of_one_day_is_noticed(club):
    games = ["ABC", "DEF", "GHI", "JKL", "MNO", "PQR", "STU", "VWX"]
    club.import_results(sheet(*games, date=DAYS[0]))
    edited = sheet("BAC", *games[1:], date=DAYS[0])
    with pytest.raises(ConflictError, match="changed='update'"):
        club.import_results(edited)
    club.import_results(edited, changed="update")
    assert duels_in(club) == ["BAC", *games[1:]]


@pytest.mark.parametrize("grown", ["GH AB CD EF", "BC AB CD EF", "CD AB CD EF", "AB FA CD EF"])
def test_a_row_may_be_put_into_a_short_undated_file(club, grown):
    club.import_results(sheet("AB", "CD", "EF"))
    assert [club.import_results(sheet(*grown.split())).added for _ in range(2)] == [1, 0]
    assert sorted(duels_in(club)) == sorted(grown.split())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("AB BA AB", "BA AB BA AB"),
        ("AB BC CA AB", "AB BC CA BA"),
        ("AB CD AC BD AD BC", "AB DC AC BD DA BC"),
        ("ABCDEFGH", "HGFEDCBA ABCDEFGH"),
    ],
)
def test_what_chance_explains_is_another_file(club, one, other):
    for duels in (one, other):
        assert club.import_results(sheet(*duels.split())).added == len(duels.split())


def test_an_earlier_export_is_known_after_a_merge_a_void_and_a_correction(league):
    for name in ["Ann", "Anne"] * 3:
        league.record([name, "Bo"])
    export = league.export()
    league.merge("Anne", "Ann")
    league.void(2)
    assert league.import_results(export).added == 0
    for match in (1, 3, 4):
        league.correct(match, ["Bo", "Ann"])
    with pytest.raises(ConflictError, match="changed='keep'"):
        league.import_results(export)
    assert league.import_results(export, changed="keep").added == 0
    assert len(duels_in(league)) == 5


@pytest.mark.parametrize("more", [[], ["AC"]])
def test_undoing_an_import_takes_back_its_corrections(league, more):
    league.import_results(sheet("AB", "BC", "CA", "AB", "BC", date=DAYS[:5]))
    league.void(5)
    edited = sheet("AB", "CB", "CA", "AB", "BC", *more, date=DAYS)
    assert "corrected 1" in league.import_results(edited, changed="update").summary
    league.undo()
    assert duels_in(league) == ["AB", "BC", "CA", "AB"]
    league.undo()
    assert duels_in(league) == ["AB", "BC", "CA", "AB", "BC"]
    assert league.import_results(edited, changed="update").updated == 1
    assert_equals_replay(league)


def test_a_go_file_brings_its_ratings_and_an_undo_takes_them_away(league, shared):
    file = next(shared.rglob("lyon2017.xml"))
    league.configure(model="egf")
    for _ in range(2):
        league.import_results(file)
        assert ratings_of(league.leaderboard()).equals(ratings_of(podium.rate(file).leaderboard))
        league.undo()
        assert league.leaderboard().is_empty()


def test_the_file_of_an_imported_tournament_adds_nothing(league, shared):
    file = next(shared.rglob("juvisy2019.xml"))
    cup = podium.Tournament.from_file(league, file, "Another name")
    league.void(3)
    done = league.import_results(file)
    assert (done.added, done.known) == (0, 36)
    cup.delete(force=True)
    assert league.import_results(file).added == 36


def test_a_very_short_file_with_one_edit_is_not_silently_counted_twice(club, tmp_path):
    sheet("AB", "BC", "AC").write_csv(file := tmp_path / "games.csv")
    club.import_results(file)
    (edited := sheet("AB", "CB", "AC")).write_csv(file)
    with pytest.raises(ConflictError, match="imported before"):
        club.import_results(file)
    assert "taken for another file" in club.preview.import_results(edited).remarks[-1]
    club.import_results(file, changed="update")
    assert duels_in(club) == ["AB", "CB", "AC"]


def test_similar_names_are_pointed_out_until_they_are_merged(club):
    file = pl.DataFrame(
        {"winner": ["Katherine", "Kathrine", "Katherine", "Anna"], "loser": ["Bo", "Bo", "Bo", "Anne"]}
    )
    assert "'Katherine' and 'Kathrine'" in club.import_results(file).remarks[-1]
    assert club.likely_duplicates() == [("Kathrine", "Katherine")]  # Anna and Anne have met
    club.merge("Kathrine", "Katherine")
    assert "Kathrine" not in " ".join(club.import_results(file).remarks)
    assert club.likely_duplicates() == []
