import hashlib
from pathlib import Path

import polars as pl
import pytest

import podium
from tests.support import by_player, results, run_cli, simulated

RACES = simulated(60, size=3).select(race=pl.format("r{}", "match"), bot="player", score="score")


@pytest.mark.parametrize("options", [{}, {"k": 8, "window": 30}, {"model": "batch", "shares": "3/2/1"}])
def test_a_statement_pays_as_payout_does(options):
    made = podium.make_statement(RACES, "1000.00", **options)
    assert made.statement.table.select("player", "rating", "amount").equals(
        podium.payout(RACES, "1000.00", **options)
    )
    assert podium.verify(made.statement, made.results)
    assert podium.verify(made.statement, RACES)


def test_from_ones_own_file_to_a_verified_statement(tmp_path):
    RACES.write_csv(own := tmp_path / "Spring Cup.csv", separator=";")
    out, reading = tmp_path / "out", "--lowest-wins"
    ran = run_cli("payout", own, "--pool", 100, reading, "--withdrawn", "p001", "--save", out)
    assert (ran.status, "P001" in ran.out) == (0, False)
    assert "the statement of 'Spring Cup' follows" in run_cli("verify", out).out
    assert "Withdrawn, and so not paid: 'P001'." in run_cli("verify", out, own, reading).out
    assert run_cli("verify", out, own).status == 1


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (RACES.head(-3), "counts 60 races, and the results hold 59"),
        (RACES.with_columns(pl.col("bot").replace("P001", "Mallory")), "'Mallory' (entrant 13) is missing"),
        (RACES.with_columns(pl.col("bot").replace({"P001": "P002", "P002": "P001"})), "digest"),
    ],
)
def test_other_results_do_not_verify(other, words):
    verdict = podium.verify(podium.make_statement(RACES, 100).statement, other)
    assert not verdict
    assert words in str(verdict)
    assert "not the published results.csv" in verdict.differences[-1]


def test_unrated_races_are_left_out():
    races = results({"A": 1, "B": 2}, {"B": 1, "A": 2}, {"A": 1, "C": 2})
    made = podium.make_statement(races.with_columns(rated=pl.col("match") != races["match"][2]), 100)
    assert made.results["match"].to_list() == [1, 1, 2, 2]
    assert by_player(made.statement.table)["B"] == 1484


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (RACES, {"withdrawn": "P0011"}, "Did you mean"),
        (RACES, {"withdrawn": RACES["bot"]}, "Everyone"),
        (RACES, {"model": "glicko2"}, "whole events"),
        (results({"A": 1, "B": 1, "C": 2}).with_columns(team=pl.Series(["X", "X", "Y"])), {}, "team mates"),
    ],
)
def test_refusals(source, options, words):
    with pytest.raises(podium.PodiumError, match=words):
        podium.make_statement(source, 1, **options)


def test_a_statement_keeps_its_checksum_in_later_releases():
    published = (Path(__file__).parent / "statement.json").read_text(encoding="utf-8").encode()
    stated = podium.Statement.from_json(published)
    assert stated.checksum == hashlib.sha256(published).hexdigest()
    assert podium.verify(stated, results({"Zoë": 1, "Bo": 2, "Cy": 3}))
