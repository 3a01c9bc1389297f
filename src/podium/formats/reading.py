"""Results in the plain layout, with an account of how they were found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from podium.history.history import History
from podium.history.origin import Origin
from podium.history.start import RatingList

_COLUMNS_SHOWN = 12


@dataclass(frozen=True)
class Reading:
    table: pl.DataFrame  # typed, as `build_history` takes it
    origin: Origin
    layout: str  # completes "Read games.csv as ..."
    columns: Sequence[str] = ()  # the source's headers that were used
    notes: Sequence[str] = ()  # what was skipped or assumed
    go_start: RatingList | None = None  # as in History
    # Where a source's row is a whole match: each player's side, from 0, and the headers' words for those
    side: pl.Series | None = None
    sides: Sequence[str] = ()

    def summary(self, history: History) -> str:
        """The one line that says how the source was read."""
        shown = list(self.columns[:_COLUMNS_SHOWN])
        if more := len(self.columns) - len(shown):
            shown.append(f"and {more:,} more")
        used = f" ({', '.join(shown)})" if shown else ""
        found = f"{counted(len(history), 'match')}, {counted(len(history.roster), 'player')}"
        solo = int((np.diff(history.arrays.first_side) == 1).sum())
        notes = [*self.notes, *([f"{counted(solo, 'match')} with one side only, unrated"] if solo else [])]
        return f"Read {self.origin.name} as {self.layout}{used}: {'; '.join([found, *notes])}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("ch") else "s")
