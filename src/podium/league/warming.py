"""Load or compile the kernels that a league needs, ahead of their first use."""

import tempfile
from contextlib import suppress
from pathlib import Path

import polars as pl

from podium import progress
from podium.errors import ModelError
from podium.league.league import League

_MATCHES = 80  # enough for a model to fit its settings
_PLAYERS = 7


def warm_up(league: League) -> None:
    """Rehearse in a scratch league. Compiling inside the real one would keep other servers waiting."""
    rules = league.settings()
    rows = [
        {"match": match, "date": "2026-01-01", "player": f"P{(match + side) % _PLAYERS}", "place": side}
        for match in range(_MATCHES)
        for side in (1, 2)
    ]
    with (
        progress.task("Getting ready"),
        suppress(ModelError),  # the pages explain it, and let the organiser put it right
        tempfile.TemporaryDirectory() as folder,
    ):
        with League.create(Path(folder) / "scratch", model=rules.model, settings=rules.settings) as scratch:
            scratch.import_results(pl.DataFrame(rows).with_columns(grade=pl.lit("5k")))
            scratch.explain(scratch.record(["P1", "P2"]).match)
            scratch.predict(["P1", "P2"])
        league.leaderboard()
