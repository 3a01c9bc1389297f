"""Whole events through `podium tournament`."""

import io
import json

import polars as pl
import pytest
import typer

from podium.cli.commands.tournament import group
from tests.formats.go.test_entries import LIST
from tests.support import ROOT, run_cli


@pytest.fixture
def desk(tmp_path):
    """Runs a command on one tournament, and insists that it works unless told otherwise."""
    league = tmp_path / "club.podium"
    run_cli("new", league, "--model", "elo")

    def run(command, *arguments, status=0):
        named = ("--name", "Open") if command == "import" else ()
        done = run_cli("tournament", command, league, *(() if named else ["Open"]), *arguments, *named)
        assert done.status == status, done.err
        return done

    run.table = lambda *arguments: pl.read_csv(io.StringIO(run(*arguments, "--format", "csv").out))
    run.league = league
    return run


def test_a_go_event_from_registration_to_the_report(desk, tmp_path):
    (sheet := tmp_path / "entries.csv").write_text("Name,Grade\nDi Dahl,1d\nEd Eck,4k\nFay Fox,6k\n")
    (egd := tmp_path / "lp.html").write_bytes(LIST)
    desk("new", "--system", "MacMakko", "--rounds", 3, "--set", "egf_class=b")
    desk("register", "--sheet", sheet)
    desk("register", "10000001", "Bo van Berg", "rating=1500", "--egd", egd)
    desk("check-in", "--all", "--undo")
    assert "fewer than two" in desk("pair", status=1).err
    desk("check-in", "--all")
    desk("forbid", "Di", "Ann")
    desk("absent", "Fay", "2")
    desk("edit", "Ed", "club=Kiel", "table=9")
    assert desk.table("players")["start"].to_list() == [2100, 1700, 1500, 1912, 1500]
    for number in (1, 2, 3):
        games = desk.table("pair").drop_nulls("table")
        assert games["round"].to_list() == [number] * 2
        assert "White" in desk("explain", games["white"][0]).out
        desk("result", *(f"{table}=white" for table in games["table"]))
        if number == 1:
            desk("register", "Gray, Gus", "grade=3k")
            desk("withdraw", "Bo")
    assert "--force" in desk("result", "9=jigo", "--round", 1, status=1).err
    assert "Later rounds stay" in desk("result", "9=black", "--forfeit", "--round", 1, "--force").err
    standings = json.loads(desk("standings", "--format", "json").out)
    assert {"rank", "player", "wins", "score", "sos", "sosos", "sodos", "start", "uncorrected"} < standings[
        0
    ].keys()
    assert desk.table("rating-changes")["games"].sum() == 10
    assert desk.table("pairings", "--by-name")["player"].is_sorted()

    desk("export", report := tmp_path / "open.h1")
    assert "; CL[B]" in report.read_text()
    wall = desk.table("cross-table")
    desk("delete", "--force")
    desk("import", report)
    assert (
        desk.table("cross-table")
        .select("grade", "corrected", "round_3")
        .equals(wall.select("grade", "corrected", "round_3"))
    )


def test_adjusting_a_round(desk):
    desk("new", "--system", "swiss")
    desk("register", *"ABCDEF")
    desk("fix", "B", "A", "--as-given")
    desk("pair")
    desk("swap", "A", "B")
    desk("move", 1, 5)
    desk("handicap", 5, 2)
    assert desk.table("pairings").row(-1) == (1, 5, "A", "B", 2, None, True)
    desk("unpair")
    desk("remove", "F")
    desk("settings", "system=round-robin")
    assert desk.table("pair", "--all").height == 15
    assert "round-robin" in desk("settings").out + run_cli("tournament", "list", desk.league).out


def test_a_catan_event_with_a_final(desk):
    desk("new", "--system", "swiss-tables", "--rounds", 2, "--set", "ranking=catan", "--set", "game=Catan")
    desk("register", *"ABCDEFGHIJK")
    for _ in range(2):
        for (_,), table in desk.table("pair").group_by("table"):
            desk("result", *(f"{name}={10 - at}" for at, name in enumerate(sorted(table["player"]))))
    final = desk.table("cut")["player"].reverse().to_list()
    desk("result", *final)
    assert desk.table("standings")["player"].head(4).to_list() == final
    assert run_cli("export", desk.league, "--format", "csv").out.count("Catan") == 26


def test_a_real_event_through_the_public_commands(desk, shared):
    desk("import", shared / "go/opengotha/bosp2024.xml")
    columns = "player", "wins", "score", "sos", "sosos", "sodos"
    expected = pl.read_csv(shared / "go/opengotha/bosp2024.standings.csv")
    assert set(desk.table("standings").select(columns).rows()) == set(expected.select(columns).rows())
    assert "--round 2" in desk("standings").err
    assert desk.table("pair")["round"].unique().to_list() == [3]


def test_the_reference_names_every_command():
    manual = (ROOT / "docs/reference/tournaments.md").read_text(encoding="utf-8")
    assert [name for name in typer.main.get_command(group).commands if f"`{name}`" not in manual] == []


def test_what_a_director_types_without_the_manual(desk, tmp_path):
    rows = "Name,Grade,Country\nAnna Müller,1d,de\nEd Eck,1d,DE\nFay Fox,6k,\nGus Gray,6k,\n"
    (sheet := tmp_path / "Entries.CSV").write_text(rows, "utf-8")
    assert "bar=auto" in desk("new", "--system", "macmakko").err
    desk("register", sheet)
    assert desk.table("players")["country"].to_list() == ["DE", "DE", None, None]
    settings = set(desk.table("settings")["setting"])
    assert {"k", "komi"} <= settings
    assert not {"cycles", "smallest_table"} & settings
    desk("absent", "Mueller", "2")
    desk("pair")
    said = desk("result", "1=B+R", "2=w+3,5").err.splitlines()
    assert [line[:18] for line in said[-3:]] == [
        "Entered 2 results.",
        "  round 1, table 1",
        "  round 1, table 2",
    ]
    desk("result", "2=W+F", "--force")
    assert desk.table("pairings")["result"].to_list() == ["0-1", "1-0!"]
