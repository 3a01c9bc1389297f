"""Time every command, route and page on a small league, and on one a hundred times as large."""

from pathlib import Path


def lines_of(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
