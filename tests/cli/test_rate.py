import io
import json
import subprocess
import sys

import polars as pl

import podium
from tests.support import results, run_cli


def test_csv_and_json_are_unrounded_and_alone():
    expected = podium.rate("example:catan", "elo", k=20).leaderboard["rating"].to_list()
    command = ("rate", "example:catan", "--model", "elo", "--set", "k=20", "--format")
    assert pl.read_csv(io.StringIO(run_cli(*command, "csv").out))["rating"].to_list() == expected
    assert [row["rating"] for row in json.loads(run_cli(*command, "json").out)] == expected


def test_start_ratings_and_changes(tmp_path):
    results({"Ann": 1, "Bo": 2}).write_csv(tmp_path / "games.csv")
    (tmp_path / "start.csv").write_text("player,rating\nAnn,0\nBo,0\n")
    done = run_cli(
        "rate", tmp_path / "games.csv", "-m", "elo", "--start", tmp_path / "start.csv", "--changes"
    )
    assert done.out.splitlines()[2].split() == ["1", "Ann", "1", "0.0", "16.0", "16.0"]


def test_names_stay_text_in_the_terminal(tmp_path):
    results({"[red]Ann": 1, "\x1b[2JBo": 2}).write_csv(tmp_path / "games.csv")
    out = run_cli("rate", tmp_path / "games.csv").out
    assert "[red]Ann" in out
    assert "\x1b" not in out


def test_bad_input_is_one_message(tmp_path):
    for arguments in (
        [tmp_path / "none.csv"],
        ["example:catan", "--set", "k"],
        ["example:catan", "--plot", "a.gif"],
    ):
        done = run_cli("rate", *arguments)
        assert (done.status, done.out, len(done.err.splitlines())) == (1, "", 1)


def test_payout_states_the_rest(tmp_path):
    (tmp_path / "ratings.csv").write_text("player,rating\nC,1509\nA,1700\nB,1690\n")
    done = run_cli("payout", tmp_path / "ratings.csv", "--pool", 1000, "--format", "csv")
    assert done.out.split() == ["player,rating,amount", "A,1700.0,526", "B,1690.0,473", "C,1509.0,0"]
    assert "Unallocated: 1 of 1000" in done.err


def test_models_lists_every_model_and_setting():
    out = run_cli("models").out
    for model, _, settings in podium.models().rows():
        assert all(word in out for word in (model, *settings.split()))


def test_help_loads_no_heavy_library():
    code = "import sys, podium.cli.main; print({'numpy', 'polars', 'numba', 'fastapi'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_every_real_history_is_ranked(shared):
    paths = sorted((shared / "histories").glob("*.csv.gz"))
    assert len(paths) >= 13
    for path in paths:
        board = pl.read_csv(io.StringIO(run_cli("rate", path, "--format", "csv").out))
        names = pl.read_csv(path, infer_schema=False)["player"]
        assert board.height == len({" ".join(name.lower().split()) for name in names}), path.name
        assert board["rating"].is_finite().all()
