"""No acknowledged result is lost, and no half match is left."""

import contextlib
import multiprocessing
import random
import time

import pytest

import podium
from podium.store.database import Database
from podium.store.errors import StoreError
from podium.store.location import is_url
from tests.league.helpers import assert_equals_replay, sheet
from tests.store import writers

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(["tests.store.writers", "psycopg"])


def started(work, *arguments):
    """A running process, and the end of a pipe from which to read what it acknowledges."""
    inbox, outbox = processes.Pipe(duplex=False)
    process = processes.Process(target=work, args=(*arguments, outbox), daemon=True)
    process.start()
    outbox.close()
    return process, inbox


def drained(inbox):
    messages = []
    with contextlib.suppress(EOFError):
        while True:
            messages.append(inbox.recv())
    return messages


def assert_whole(league):
    assert (league.export()["match"].value_counts()["count"] == 3).all()
    assert league.log(limit=None).filter(action="record").height == league.matches(limit=None).height
    assert_equals_replay(league)


def test_eight_writers_with_one_shared_player(league, location):
    ready = processes.Barrier(8, timeout=120)
    team = [processes.Process(target=writers.fifty_games, args=(location, f"w{n}", ready)) for n in range(8)]
    for process in team:
        process.start()
    for process in team:
        process.join()
    assert [process.exitcode for process in team] == [0] * 8
    assert league.export()["reference"].n_unique() == league.player("Shared").games == 400
    assert_whole(league)


def test_writers_killed_at_random_moments(new_location):
    location, chance, acknowledged = new_location(), random.Random(0), set()
    podium.League.create(location, model="elo").close()
    for attempt in range(4):
        team = [started(writers.until_killed, location, f"w{attempt}{n}") for n in range(2)]
        acknowledged.add(multiprocessing.connection.wait([inbox for _, inbox in team])[0].recv())
        for process, inbox in team:
            time.sleep(chance.uniform(0, 0.15))
            process.kill()
            process.join()
            acknowledged.update(drained(inbox))
    with podium.League(location) as league:
        stored = set(league.export()["reference"])
        assert acknowledged <= stored
        assert len(stored - acknowledged) <= 8  # a writer may die between its commit and its word
        assert_whole(league)


def test_a_full_disk(tmp_path):
    location, acknowledged = tmp_path / "club.podium", set()
    podium.League.create(location, model="elo").close()
    for room in (230_000, 410_000, 777_000):
        process, inbox = started(writers.until_the_disk_is_full, location, room)
        *ids, error = drained(inbox)
        process.join()
        assert "The disk is full" in error
        acknowledged.update(ids)
    with podium.League(location) as league:
        assert set(league.export()["reference"].drop_nulls()) == acknowledged
        league.record(writers.table("later", 0))
        assert_whole(league)


@contextlib.contextmanager
def no_room_in(table, location):
    if is_url(location):
        failing = [
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
            f"CREATE TRIGGER fail BEFORE INSERT ON {table} EXECUTE FUNCTION fail()",
        ]
        mending = ["DROP FUNCTION fail CASCADE"]
    else:
        failing = [
            f"CREATE TRIGGER fail BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
        ]
        mending = ["DROP TRIGGER fail"]

    def run(statements):
        with contextlib.closing(Database(location)) as database, database.write() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement)

    run(failing)
    yield
    run(mending)


def test_a_write_that_fails_at_any_table_changes_nothing(league, location, tmp_path):
    league.record(["A", "B"])
    league.dump(tmp_path / "before")
    changes = [
        lambda: league.record(["A", "New"], game="Go"),
        lambda: league.correct(1, ["New", "A"], game="Go"),
        lambda: league.import_results(sheet("AN", "NB", game="Go")),
    ]
    for table in (
        "players",
        "names",
        "titles",
        "matches",
        "results",
        "log",
        "boards",
        "pages",
        "trails",
        "league",
    ):
        with no_room_in(table, location):
            for change in changes:
                with pytest.raises(StoreError, match="disk is full"):
                    change()
    league.dump(tmp_path / "after")
    assert (tmp_path / "after").read_text() == (tmp_path / "before").read_text()
    assert_equals_replay(league)


def test_commits_wait_for_the_disk(league, location):
    if is_url(location):
        location += "%20-csynchronous_commit%3Doff"
    question, answer = ("SHOW synchronous_commit", "on") if is_url(location) else ("PRAGMA synchronous", 2)
    with contextlib.closing(Database(location)) as database, database.connect() as connection:
        assert connection.exec_driver_sql(question).scalar() == answer
