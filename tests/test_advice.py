"""A cure can be followed as it is written, in the interface that gave it."""

import ast
import re
import shlex

import pytest

import podium
from podium import advice
from tests.support import ROOT, run_cli

UNCLEAR = "date,winner,loser\n03/04/2026,Ann,Bo\n03/04/2026,Bo,Cy\n04/03/2026,Cy,Ann\n03/04/2026,Cy,Ann\n"


@pytest.fixture
def unclear(tmp_path):
    (path := tmp_path / "games.csv").write_text(UNCLEAR)
    return path


def test_a_cure_in_python_is_a_keyword(unclear):
    with pytest.raises(podium.InputError) as refusal:
        podium.rate(unclear)
    name, value = re.search(r"Use (\w+)=(\S+)", refusal.value.cure).groups()
    assert podium.rate(unclear, **{name: ast.literal_eval(value)}).leaderboard.height == 3


def test_a_cure_in_a_terminal_is_an_option(unclear):
    cure = re.search(r"Use (--\S+ \S+)", run_cli("rate", unclear).err)[1]
    assert run_cli("rate", unclear, *shlex.split(cure)).status == 0


def test_a_header_stays_one_word_of_the_shell():
    with advice.addressing("terminal"):
        cure = advice.columns({"player": 'Ann\'s "$(name)"'})
    assert shlex.split(cure) == ["--column", 'player=Ann\'s "$(name)"']


def test_only_the_command_line_spells_out_its_own_options():
    allowed = ("cli", "advice.py", "addresses.py")  # only `podium serve` chooses an address
    sources = [path for path in (ROOT / "src").rglob("*.py") if not set(path.parts) & set(allowed)]
    spelt = [
        (path.name, error.lineno)
        for path in sources
        for error in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(error, ast.Raise) and re.search(r" --[a-z]", ast.unparse(error))
    ]
    assert sources
    assert spelt == []
