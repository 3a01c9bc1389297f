"""A league from the command line."""

import io
import json
import subprocess
import sys

import polars as pl
import pytest

import podium
from podium.cli.typed_results import TypedResults
from tests.support import run_cli


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command on a new league: `run("player list", "--format", "csv")`."""
    monkeypatch.chdir(tmp_path)

    def command(words, *arguments, fails=False):
        done = run_cli(*words.split(), "club.podium", *arguments)
        assert bool(done.status) == fails, done.err
        return done

    command("new", "--model", "elo", "--time-zone", "UTC")
    return command


def rows(done, *columns):
    return [tuple(row[name] for name in columns) for row in json.loads(done.out)]


def test_a_club_night(location):
    assert run_cli("new", location, "--model", "elo", "--points", "3,1").status == 0
    assert "never overwrites" in run_cli("new", location).err
    recorded = run_cli("record", location, "Ann=10", "Bo=7", "Cy=7")
    assert recorded.err == "Recorded match 1.\nNew players: Ann, Bo, Cy.\n"
    assert recorded.out.splitlines()[2].split() == ["Ann", "1", "10", "1500.0", "1516.0", "16.0"]
    export = pl.read_csv(io.StringIO(run_cli("export", location).out))
    assert export.select("match", "player", "place", "score").rows() == [
        (1, "Ann", 1, 10),
        (1, "Bo", 2, 7),
        (1, "Cy", 2, 7),
    ]
    for command in ("rate", "leaderboard"):
        board = run_cli(command, location, "--format", "json")
        assert rows(board, "player", "rating") == [("Ann", 1516), ("Bo", 1492), ("Cy", 1492)]
    assert rows(run_cli("payout", location, "--pool", 90, "--format", "json"), "rating")[0] == (1516,)
    assert run_cli("check", location).status == 0


def test_the_ways_to_type_a_result(run):
    def placed(*typed):
        return rows(run("record", *typed, "--format", "json"), "player", "place")

    assert placed("B", "A") == [("B", 1), ("A", 2)]
    assert placed("A=1", "B=1", "C=3", "--places") == [("A", 1), ("B", 1), ("C", 3)]
    assert placed("A=-2", "B=-3", "--lowest-wins") == [("B", 1), ("A", 2)]
    assert placed("A", "B", "C", "--winner", "c") == [("C", 1), ("A", 2), ("B", 2)]
    assert placed("A+B=3", "C++=4", "--seats", "2,1") == [("C++", 1), ("A", 2), ("B", 2)]
    assert placed("A", "B", "--draw", "--handicap", "b=3") == [("A", 1), ("B", 1)]
    run("player add", "x=y+z")
    assert placed("x=y+z", "A") == [("x=y+z", 1), ("A", 2)]
    export = run("export", "--format", "json")
    assert {("C++", 1, None), ("B", None, 3)} <= set(rows(export, "player", "seat", "handicap"))
    for typed in (
        ["A=ten", "B=1"],
        ["A=1", "B"],
        ["A=", "1"],
        ["A", "B", "--seats", "1"],
        ["A", "--handicap", "Z=2"],
    ):
        assert run("record", *typed, fails=True).err.startswith("Error: ")


def test_a_script_creates_a_near_miss_and_a_terminal_asks_first(run, monkeypatch):
    run("record", "Renée", "Bram")
    assert "'Renee' is much like 'Renée'" in run("record", "Renee", "Bram").err
    for answer, name in (("\n", "Bram"), ("n\n", "Brma")):
        for stream, text in (("stdin", answer), ("stderr", "")):
            terminal = io.StringIO(text)
            terminal.isatty = lambda: True
            monkeypatch.setattr(sys, stream, terminal)
        with podium.League("club.podium") as league:
            typed, winners = TypedResults(["Brma", "Zoltan"], False, ["Brma"], False, None, []).read(league)
        assert "Did you mean 'Bram'?" in sys.stderr.getvalue()
        assert ([row["player"] for row in typed], winners) == ([name, "Zoltan"], [name])


def test_correct_void_and_undo(run):
    run("record", "A", "B", "--id", "r-1", "--note", "\x1b[31mred")
    assert "recorded before" in run("record", "A", "B", "--id", "r-1").err
    assert "\x1b" not in run("matches").out
    preview = run("correct", "r-1", "B", "A", "--preview", "--format", "json")
    assert rows(preview, "player", "rank_before", "rank_after") == [("B", 2, 1), ("A", 1, 2)]
    run("correct", "1", "--date", "2026-05-03", "--note", "")
    run("void", "1")
    assert rows(run("matches", "--voided", "--format", "json"), "note", "void") == [(None, True)]
    assert "Undid entry 3" in run("undo").err
    assert rows(run("log", "--format", "json"), "action") == [("undo",), ("void",), ("correct",), ("record",)]
    assert "A had a 50% chance of winning, and won: +16.0." in run("explain", "1").out
    assert "no match '9'" in run("void", "9", fails=True).err


def test_import_players_settings_and_copies(run):
    assert "Preview, not saved: Imported 109 matches" in run("import", "example:catan", "--preview").err
    run("import", "example:catan")
    assert "Known already: 109" in run("import", "example:catan").err
    run("player rename", "Dev", "Devi")
    run("player alias", "Devi", "D")
    run("player remove-alias", "Dev")
    run("player start", "Zed", "1700")
    run("player merge", "Zed", "D")
    assert ("Devi", ["D", "Zed"]) in rows(run("player list", "--format", "json"), "player", "aliases")
    run("player unmerge", "Zed")
    run("player retire", "Zed")
    run("player anonymise", "Ada", "--yes")
    assert "Matches: 51." in run("player show", "D").out
    assert "Anonymous 1" in run("player head-to-heads", "D").out
    run("league season", "Spring", "--from", "2026-03-01", "--to", "2026-05-31", "--points", "1")
    run("league game", "Go", "--model", "egf")
    run("league set", "--set", "k=20", "--name", "Thursdays")
    settings = dict(rows(run("league show", "--format", "json"), "setting", "value"))
    assert (settings["settings"], settings["game Go"]) == ("k 20", "model egf")
    spring = rows(run("leaderboard", "--season", "spring", "--points", "--format", "json"), "points", "wins")
    assert all(points == wins for points, wins in spring)
    run("league backup", "copy.podium")
    run("league dump", "dump.gz")
    assert "Thursdays" in run_cli("league", "restore", "dump.gz", "restored.podium").err
    for copy in ("copy.podium", "restored.podium"):
        assert run_cli("leaderboard", copy).out == run("leaderboard").out


def test_rating_a_file_loads_no_database_library():
    script = "import podium, sys; podium.rate('example:catan', 'elo'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"sqlalchemy", "alembic", "sqlite3"} & set(loaded.split())


def test_slips_at_the_keyboard(run):
    run("record", "Rosa,", "Dave,", "Li", "--game", "6 nimmt!")
    assert rows(run("player list", "--format", "json"), "player", "matches") == [
        ("Dave", 1),
        ("Li", 1),
        ("Rosa", 1),
    ]
    assert (
        "New game: 6 nimmt. Did you mean '6 nimmt!'?" in run("record", "Li", "Rosa", "--game", "6 nimmt").err
    )
    run("league game", "6 nimmt", "--rename", "6 nimmt!")
    assert rows(run("league games", "--format", "json"), "game", "matches") == [("6 nimmt!", 2)]
    assert "matches for a rank 3" in run("league set", "--provisional-games", "3").err
    assert "as the model says (was 3)" in run("league set", "--provisional-games", "model").err
    assert rows(run("league seasons", "--format", "json")) == []


def test_backups_are_named_by_the_day_and_never_overwritten(run, tmp_path):
    (tmp_path / "stick").mkdir()
    for folder in ([], [], ["stick"]):
        assert "Saved a backup as" in run("league backup", *folder).err
    assert len(list(tmp_path.rglob("club-backup-*.podium"))) == 3


def test_restoring_another_league_in_place_names_it(run):
    run_cli("new", "chess.podium")
    done = run_cli("league", "restore", "chess.podium", "club.podium", "--replace")
    assert done.err.startswith("Restored the league chess. club as it was")
