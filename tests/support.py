"""Small builders that many tests share."""

import contextlib
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import polars as pl
import pytest

from podium.cli.main import main

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"


def require(present, reason):
    """Skip a test whose outside needs are absent."""
    if not present:
        pytest.skip(reason)


def results(*matches, column="place", **match_columns):
    """A plain table from one {player: result} a match. Keywords give a value, or one for each match."""
    rows = [
        {"match": number + 1, "player": player, column: result}
        | {name: value[number] if isinstance(value, list) else value for name, value in match_columns.items()}
        for number, match in enumerate(matches)
        for player, result in match.items()
    ]
    return pl.DataFrame(rows, infer_schema_length=None, strict=False)


def start(games=None, **ratings):
    table = pl.DataFrame({"player": list(ratings), "rating": [float(value) for value in ratings.values()]})
    return table if games is None else table.with_columns(games=games)


def by_player(table, column="rating"):
    table = getattr(table, "leaderboard", table)
    return dict(zip(table["player"], table[column], strict=True))


def simulated(matches, *, players=12, size=4, spread=1.0, seed=0):
    """A made-up league with fixed skills, normal luck of deviation 1, and three matches a day."""
    random = np.random.default_rng(seed)
    skill = spread * random.normal(size=players)
    seated = random.random((matches, players)).argsort(axis=1)[:, :size]
    score = skill[seated] + random.normal(size=seated.shape)
    match = np.repeat(np.arange(matches), size)
    return pl.DataFrame(
        {
            "match": match + 1,
            "date": np.datetime64("2026-01-01") + match // 3,
            "player": [f"P{number:03}" for number in seated.ravel()],
            "place": (-score).argsort(axis=1).argsort(axis=1).ravel() + 1,
            "score": (10 * score).round(2).ravel(),
        }
    )


def run_cli(*arguments):
    """Run the command in this process: its status, standard output and standard error."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    argv = ["podium", *(os.fspath(a) if isinstance(a, Path) else str(a) for a in arguments)]
    with (
        mock.patch.object(sys, "argv", argv),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    out.flush()
    return SimpleNamespace(status=ended.value.code, out=out.buffer.getvalue().decode(), err=err.getvalue())
