"""A validated match history, in playing order."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from podium.compiled import Ints
from podium.errors import InputError, PodiumError
from podium.history.arrays import Arrays
from podium.history.origin import Origin
from podium.history.roster import Roster
from podium.history.start import RatingList

PLAIN_COLUMNS = (
    *("match", "date", "game", "event", "round", "player", "player_id", "team", "seat"),
    *("place", "score", "winner", "lowest_wins", "rated", "handicap", "grade", "class"),
)


@dataclass(frozen=True)
class History:
    """Matches ready to rate. `podium.read` makes one, and every function that takes results takes it."""

    arrays: Arrays
    roster: Roster
    matches: pl.DataFrame  # the match-wide columns, a row a match
    table: pl.DataFrame  # the plain table as it came
    source_row: Ints  # its row for each row of `arrays`
    origin: Origin
    remarks: tuple[str, ...] = ()
    go_start: RatingList | None = None  # only from a Go tournament's file: the EGF ratings that it declares
    options: Mapping[str, Any] = field(default_factory=dict)  # how it was read, for more of the same kind
    layout: str = ""

    def __len__(self) -> int:
        return len(self.arrays.day)

    def __repr__(self) -> str:
        return f"<History of {len(self):,} matches among {len(self.roster):,} players>"

    @cached_property
    def match_of_side(self) -> Ints:
        return _owners(self.arrays.first_side)

    @cached_property
    def side_of_row(self) -> Ints:
        return _owners(self.arrays.first_row)

    @cached_property
    def match_of_row(self) -> Ints:
        return _owners(self.arrays.first_row[self.arrays.first_side])

    def column(self, name: str) -> pl.Series | None:
        """A column of the plain table, in the order of `arrays`, if the table has it."""
        return self.table[name].gather(self.source_row) if name in self.table.columns else None

    def side_labels(self) -> pl.Series:
        """Each side's team label or, without one, its player's name."""
        rows = self.arrays.first_row[:-1]
        names = self.roster.column.gather(self.arrays.player[rows])
        if "team" not in self.table.columns:
            return names
        teams = self.table["team"].gather(self.source_row[rows]).cast(pl.String).str.strip_chars()
        return teams.zip_with(teams.fill_null("") != "", names)

    def to_frame(self) -> pl.DataFrame:
        """The plain layout in playing order, with one spelling a player and resolved places."""
        columns = {name: self.column(name) for name in ("team", "seat", "score", "handicap", "grade")}
        columns["player"] = self.roster.column.gather(self.arrays.player)
        columns["place"] = pl.Series(self.arrays.place[self.side_of_row])
        if self.roster.ids is not None:
            columns["player_id"] = pl.Series(self.roster.ids, dtype=pl.String).gather(self.arrays.player)
        columns |= self.matches[self.match_of_row].to_dict()
        return pl.DataFrame({name: columns[name] for name in PLAIN_COLUMNS if columns.get(name) is not None})

    def error(self, match: int, cause: str, cure: str, kind: type[PodiumError] = InputError) -> PodiumError:
        """An error that points at the first row of a match."""
        first, last = self.arrays.first_row[self.arrays.first_side[match : match + 2]]
        return self.origin.error(int(self.source_row[first:last].min()), cause, cure, kind)


def _owners(offsets: Ints) -> Ints:
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))
