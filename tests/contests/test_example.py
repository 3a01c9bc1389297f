import subprocess
import sys

from tests.support import ROOT


def test_the_example_ends_in_a_verified_statement():
    done = subprocess.run(
        [sys.executable, ROOT / "examples/contest.py"], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    assert "Verified: the statement of 'Cup'" in done.stdout
    assert "Races: 300." in done.stdout
