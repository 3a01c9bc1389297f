import os
import subprocess
import sys

LOOP = """
from podium.compiled import kernel
from podium import progress
from rule import rule

tasks = []
progress.Task = lambda *given, make=progress.Task: tasks.append(make(*given)) or tasks[-1]

def build(step):
    def loop(x):
        return step(x)
    return kernel(loop)

result = build(rule)(1.0)
print(tasks[0].label, result)
"""
RULE = """
from podium.compiled import formula
from constants import BONUS

@formula
def rule(x):
    return x * {factor} + BONUS
"""


def test_the_cache_is_used_and_never_stale(tmp_path):
    (tmp_path / "loop.py").write_text(LOOP)
    environment = os.environ | {"NUMBA_DEBUG_CACHE": "1", "PYTHONDONTWRITEBYTECODE": "1"}

    def run(factor, bonus):
        (tmp_path / "rule.py").write_text(RULE.format(factor=factor))
        (tmp_path / "constants.py").write_text(f"BONUS = {bonus}")
        command = [sys.executable, tmp_path / "loop.py"]
        output = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
        assert ("Compiling" in output) != ("data loaded" in output)
        return float(output.split()[-1]), "data loaded" in output

    assert run(2, 0) == (2, False)
    assert run(2, 0) == (2, True)
    assert run(3, 0) == (3, False)
    assert run(3, 10) == (13, False)


def test_numba_is_not_imported_until_a_kernel_runs():
    code = "import sys, podium; podium.League, podium.models(); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
