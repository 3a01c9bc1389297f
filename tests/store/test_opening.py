"""Versions, and refusing what is not ours to touch."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import podium
from podium.store import migrations
from podium.store.database import Database
from podium.store.errors import StoreError
from podium.store.schema import all_tables, metadata
from tests.league.helpers import assert_equals_replay, sheet
from tests.support import by_player, simulated

FROZEN = Path(__file__).parent / "version1"


def execute(location, statement):
    with closing(Database(location)) as database, database.write() as connection:
        connection.exec_driver_sql(statement)


def test_the_migrations_make_the_schema(league, location):
    with closing(Database(location)) as database, database.read() as connection:
        for table in all_tables():
            keys = sa.inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert keys == table.primary_key.columns.keys()
        context = MigrationContext.configure(connection, opts={"version_table": migrations.VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


def assert_is_version_1(league):
    """The frozen files are never made again. See the README beside them for what they hold."""
    assert by_player(league.leaderboard()) == {
        "Ann": 1510,
        "Robert": 1490,
        "Renée": 1490,
        "Cy": 1510,
        "Zed": 1700,
    }
    assert by_player(league.points_table(game="Go", season="Spring"), "points") == {"Ann": 3, "Robert": 1}
    assert (league.settings().time_zone, league.log().height) == ("Europe/Berlin", 11)
    assert league.match("r-1")["note"] == "Corrected"
    assert league.record(["Bo", "Ann"], id="r-1", game="Go", date="2026-03-31T21:30Z").repeated
    assert league.import_results(sheet(["Cy", "Renee"], date="2026-01-05")).added == 0
    league.undo()
    assert league.player("Bo").player == "Bo"
    assert_equals_replay(league)


def test_a_version_1_file_still_opens_whole(tmp_path):
    with podium.League(shutil.copy(FROZEN / "league.db", tmp_path)) as league:
        assert_is_version_1(league)


def test_a_version_1_dump_still_restores_whole(location):
    with podium.League.restore(FROZEN / "league.jsonl", location) as league:
        assert_is_version_1(league)


def test_a_league_is_never_created_over_anything(league, location):
    league.record(["A", "B"])
    for make in (podium.League.create, league.backup):
        with pytest.raises(StoreError, match="never overwrites"):
            make(location)
    assert league.matches().height == 1


def test_a_failed_creation_leaves_no_file(tmp_path):
    (tmp_path / "old.podium-wal").write_text("the journal of a league that was moved")
    with pytest.raises(StoreError, match=r"old\.podium-wal"):
        podium.League.create(tmp_path / "old.podium")
    with pytest.raises(podium.SettingError):
        podium.League.create(tmp_path / "club.podium", model="eloo")
    with pytest.raises(StoreError, match="folder"):
        podium.League.create(tmp_path / "missing" / "club.podium")
    with pytest.raises(StoreError, match="no such league"):
        podium.League(tmp_path / "club.podium")
    assert [path.name for path in tmp_path.iterdir()] == ["old.podium-wal"]


def test_a_league_from_a_newer_release_is_refused(league, location):
    execute(location, f"UPDATE {migrations.VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer release"):
        podium.League(location)


def test_newer_damaged_and_foreign_files_are_refused_untouched(tmp_path):
    path = tmp_path / "club.podium"
    with podium.League.create(path, model="elo") as league:
        league.import_results(simulated(300))
    sound = path.read_bytes()
    execute(path, f"UPDATE {migrations.VERSION_TABLE} SET version_num = '9999'")
    newer = path.read_bytes()
    path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE league (id)")
    half = len(sound) // 2 // 4096 * 4096
    spoilt = [sound[:half], sound[: half + 99], sound[:half] + bytes(8192) + sound[half + 8192 :]]
    for content in (newer, path.read_bytes(), b"", b"match,player\n", bytes(4096), *spoilt):
        path.write_bytes(content)
        with pytest.raises(StoreError, match=r"newer release|damaged"):
            podium.League(path)
        assert path.read_bytes() == content
        assert list(tmp_path.iterdir()) == [path]


def test_a_league_in_a_read_only_folder_can_be_read_and_copied(tmp_path, monkeypatch):
    with podium.League.create(tmp_path / "club.podium", model="elo") as league:
        league.record(["A", "B"])
    monkeypatch.setattr("os.access", lambda *_: False)  # permissions would not stop root
    with podium.League(tmp_path / "club.podium") as league:
        assert by_player(league.leaderboard()) == {"A": 1516, "B": 1484}
        with pytest.raises(StoreError, match="cannot be written"):
            league.record(["A", "B"])
        assert [path.name for path in tmp_path.iterdir()] == ["club.podium"]
        monkeypatch.undo()
        league.backup(tmp_path / "copy.podium")
    with podium.League(tmp_path / "copy.podium") as copy:
        assert copy.matches().height == 1


def test_messages_never_show_a_password(postgres):
    with pytest.raises(StoreError, match="no league here"):
        podium.League(postgres.new_database())
    missing = postgres.url("missing")
    for url in (missing.replace("@", ":s3cret@"), f"{missing}&password=s3cret", f"{missing}&s3cret"):
        with pytest.raises(StoreError) as raised:
            podium.League(url)
        assert "s3cret" not in str(raised.value)


def test_a_league_at_rest_is_one_file_even_if_nobody_closed_it(tmp_path):
    path = tmp_path / "a 100% odd? #name.podium"
    script = "import podium, sys; league = podium.League.create(sys.argv[1]); league.add_player('Ann')"
    subprocess.run([sys.executable, "-c", script, path], check=True)
    assert list(tmp_path.iterdir()) == [path]
    with podium.League(path) as league:
        assert league.knows("Ann")


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE results SET place = 3 - place", "ratings and rating histories"),
        ("DELETE FROM pages", "cached ratings."),
        ("DELETE FROM trails WHERE player = 1", "cached rating histories."),
    ],
)
def test_check_finds_a_wrong_cache_and_repair_mends_it(league, location, tampering, fault):
    league.record(["A", "B"])
    execute(location, tampering)
    assert fault in league.check()[0]
    league.repair()
    assert_equals_replay(league)


def test_check_looks_at_packed_matches_and_for_lost_ones(league, location, monkeypatch):
    monkeypatch.setattr("podium.store.frames.SHELF", 2)
    league.import_results(sheet("AB", "BC", "CA"))
    execute(location, "UPDATE matches SET note = 'unseen'")
    assert "packed copy" in league.check()[0]
    execute(location, "UPDATE shelves SET results = matches")  # which its checksum gives away
    assert league.check() == []
    execute(location, 'DELETE FROM results WHERE "match" = 2')
    assert league.check() == ["Match 2 has no results (1 in all)."]
