import subprocess
import sys

from podium.league.contests.contest import Contest
from podium.league.demo import create_demo
from tests.support import ROOT


def test_the_example_ends_in_a_verified_statement():
    done = subprocess.run(
        [sys.executable, ROOT / "examples/contest.py"], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    assert "Verified: the statement of 'Cup'" in done.stdout
    assert "Races: 300." in done.stdout


def test_the_demo_has_a_published_statement_and_an_open_contest(tmp_path):
    with create_demo(tmp_path / "demo.podium") as league:
        running, paid = Contest.overview(league)
        assert (running.closed, paid.published) == (False, True)
        assert Contest(league, paid.name).verify()
        assert Contest(league, running.name).standings()["amount"].sum() > 0
