"""Backups, dumps and restores."""

import datetime as dt
import threading
from decimal import Decimal

import pytest
import sqlalchemy as sa

import podium
from podium.store import migrations
from podium.store.errors import StoreError
from podium.store.schema import metadata
from tests.league.helpers import assert_equals_replay
from tests.support import simulated


def fill(league):
    league.import_results(simulated(20))
    league.record({'Zoë "Z" \\N\t\'': 0.1, "P001": 1e17}, id="r-1", note="two\nlines\u2028", game="Go")
    league.set_season("All", "2026-01-01", "2026-12-31", points=[2, 1])
    league.set_start("P002", 1234.5)
    league.correct(3, ["P001", "P002"], only=True)
    league.void(4)


def test_a_dump_moves_a_whole_league_between_the_databases(tmp_path, postgres):
    with podium.League.create(tmp_path / "club.podium") as league:
        fill(league)
        league.dump(tmp_path / "first")
        league.dump(tmp_path / "first.gz")
        board = league.leaderboard()
    with podium.League.restore(tmp_path / "first.gz", postgres.new_database()) as server:
        assert server.leaderboard().equals(board)
        server.dump(tmp_path / "second")
    with podium.League.restore(tmp_path / "second", tmp_path / "back.podium") as back:
        back.dump(tmp_path / "third")
        back.undo()
        assert_equals_replay(back)
    assert len({(tmp_path / name).read_bytes() for name in ("first", "second", "third")}) == 1


def test_a_backup_is_whole_while_the_league_is_in_use(league, new_location, tmp_path):
    fill(league)
    done = threading.Event()

    def keep_recording():
        while not done.is_set():
            league.record(["P001", "P002", "P003"])

    targets = [tmp_path / "copy.podium", new_location()]
    writer = threading.Thread(target=keep_recording)
    writer.start()
    try:
        for target in targets:
            league.backup(target)
    finally:
        done.set()
        writer.join()
    for target in targets:
        with podium.League(target) as copy:
            export = copy.export()
            assert export.equals(league.export().head(export.height))
            assert export["match"].max() >= 21
            copy.record(["P001", "P002"])
            assert_equals_replay(copy)


def test_a_spoilt_dump_restores_nothing(league, new_location, tmp_path):
    fill(league)
    league.dump(tmp_path / "dump")
    with pytest.raises(StoreError, match="never overwrites"):
        league.dump(tmp_path / "dump")
    whole, target = (tmp_path / "dump").read_text(), new_location()
    newer = whole.replace(f'"{migrations.versions()[-1]}"', '"9999"', 1)
    for spoilt in (whole[: len(whole) // 2], whole.replace('{"end":true}', ""), "", "match,player", newer):
        (tmp_path / "dump").write_text(spoilt)
        with pytest.raises(StoreError, match=r"cut short|newer release"):
            podium.League.restore(tmp_path / "dump", target)
    podium.League.create(target).close()


def test_the_tables_of_further_areas_are_carried_along(new_location, tmp_path, monkeypatch):
    row = {"blob": b"\0\xff", "day": dt.date(2026, 5, 3), "time": dt.datetime(2026, 5, 3, 20, 30)}
    row |= {"json": {"a": [1]}, "amount": Decimal("1.25"), "flag": True}
    kinds = sa.LargeBinary, sa.Date, sa.DateTime, sa.JSON, sa.Numeric(10, 2), sa.Boolean
    table = sa.Table(
        "later", metadata, sa.Column("id", sa.Integer, primary_key=True), *map(sa.Column, row, kinds)
    )
    upgrade = migrations.upgrade

    def with_later_table(connection, version="head"):
        upgrade(connection, version)
        table.create(connection, checkfirst=True)

    monkeypatch.setattr(migrations, "upgrade", with_later_table)
    try:
        with podium.League.create(new_location()) as league:
            with league.transaction() as tx:
                tx.connection.execute(table.insert(), row)
            league.dump(tmp_path / "dump")
        with podium.League.restore(tmp_path / "dump", new_location()) as copy, copy.transaction() as tx:
            tx.connection.execute(table.insert(), row)
            assert [one._asdict() for one in tx.connection.execute(table.select())] == [
                {"id": id_, **row} for id_ in (1, 2)
            ]
    finally:
        metadata.remove(table)
