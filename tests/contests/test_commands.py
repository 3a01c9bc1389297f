import json

import pytest

from tests.support import run_cli


def test_a_contest_from_the_command_line(tmp_path):
    league = tmp_path / "cup.podium"

    def contest(command, *arguments):
        ran = run_cli("contest", command, league, "Cup", *arguments)
        assert ran.status == 0, ran.err
        return ran

    run_cli("new", league)
    assert "shares 3/1" in contest("new", "--pool", "100.00", "--shares", "3/1", "--set", "k=16").err
    assert "Races take 2" in contest("set", "--size", 2).err
    contest("enter", "Ann", "Bo", "Cy")
    contest("withdraw", "Cy")
    assert json.loads(contest("standings", "--format", "json").out) == []
    seats = json.loads(contest("next", "--count", 2, "--format", "json").out)
    assert [(seat["race"], seat["seat"]) for seat in seats] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    contest("record", "Ann=9", "Bo=4", "--race", 1)
    assert "Already recorded" in contest("record", "Ann=9", "Bo=4", "--race", 1).err
    assert "version 2" in contest("resubmit", "Ann").err
    assert "Ann,2,0,200.0,1,false" in contest("entrants", "--format", "csv").out
    assert contest("standings", "--format", "csv").out.splitlines()[1:] == [
        "1,Ann,1,1,1508.0,75.00",
        "2,Bo,1,1,1492.0,25.00",
    ]
    contest("record", "Bo", "Ann", "--version", "Ann=1", "--id", "own")
    assert (
        contest("results").out
        == "match,entrant,version,place,player\n1,1,1,1,Ann\n1,2,1,2,Bo\n2,2,1,1,Bo\n2,1,1,2,Ann\n"
    )
    assert "rerun" in contest("luck").err

    contest("close", "--save", tmp_path / "out")
    assert contest("statement", "--format", "json").out == (tmp_path / "out/statement.json").read_text()
    assert run_cli("verify", tmp_path / "out/statement.json", tmp_path / "out/results.csv").status == 0
    run_cli("void", league, 2)
    assert "No longer counted: match 2." in contest("statement").err
    assert "No longer counted: match 2." in contest("standings").err
    assert run_cli("verify", tmp_path / "out/statement.json", league).status == 1
    assert "/contests/Cup/statement" in contest("publish").err
    contest("reopen")
    assert run_cli("contest", "list", league, "--format", "csv").out.endswith(
        "Cup,2,sme,shares,100.00,false,true\n"
    )
    assert "no setting" in run_cli("payout", league, "--pool", 1, "--set", "pool=2").err
    assert (
        "Unallocated: 0.000000000 of"
        in run_cli("payout", league, "--pool", "1.000000000", "--rule", "winner").err
    )
    assert "Did you mean 'Cup'?" in run_cli("contest", "next", league, "Cupp").err


@pytest.mark.parametrize(
    ("file", "text"),
    [("teams.txt", "Team, Inc.\r\n\r\n007\r\n"), ("teams.csv", "Team;Email\nTeam, Inc.;a@b.example\n007;\n")],
)
def test_teams_are_entered_from_a_file_and_may_crash(tmp_path, file, text):
    league = tmp_path / "cup.podium"
    (tmp_path / file).write_text(text)
    run_cli("new", league)
    run_cli("contest", "new", league, "Cup", "--pool", 1, "--size", 2)
    assert "Entered in Cup: 2." in run_cli("contest", "enter", league, "Cup", tmp_path / file).err
    run_cli("contest", "next", league, "Cup", "--count", 2)
    assert (
        run_cli("contest", "record", league, "Cup", "007", "--failed", "Team, Inc.", "--race", 1).status == 0
    )
    assert "await a result: 1." in run_cli("contest", "close", league, "Cup").err
