"""Save tables."""

import os
from pathlib import Path
from typing import Any

from podium.formats.containers.frames import to_polars
from podium.formats.write import write_table
from podium.history.history import History
from podium.ratings.ratings import Ratings


def write(table: Any, path: str | os.PathLike[str]) -> None:
    """Save a frame, a History (in the plain layout) or a Ratings (its leaderboard).

    The path's ending names the format: .csv, .tsv, .json, .jsonl, .parquet or .xlsx.
    """
    if isinstance(table, History):
        table = table.to_frame()
    elif isinstance(table, Ratings):
        table = table.leaderboard
    write_table(to_polars(table), Path(path).expanduser())
