import io

import polars as pl
import pytest

import podium
from tests.support import by_player, run_cli

ONE_GAME = "1 Alder Ann 1d DE Kiel 1 2+/w0\n2 Cole Cy 1d UK Lond 0 1-/b0\n"


@pytest.mark.parametrize(("name", "header"), [("cup.h9", ""), ("cup.txt", ""), ("cup.txt", "; CL[A]\n")])
def test_rate_shows_the_change_to_expect_from_the_egf(tmp_path, name, header):
    (tmp_path / name).write_text(header + ONE_GAME)
    board = pl.read_csv(io.StringIO(run_cli("rate", tmp_path / name, "--format", "csv").out))
    assert by_player(board, "change") == pytest.approx({"Alder Ann": 9.306, "Cole Cy": -8.275}, abs=5e-4)


def test_another_model_does_not_start_from_go_ratings(shared):
    event = shared / "go/opengotha/frioul2018.xml"
    assert podium.rate(event, "elo").changes["before"][0] == 1500
    assert podium.rate(event).leaderboard["start"].max() > 2300
