"""A contest's races as whole numbers, which is all that its ratings and its digest follow from.

Each version of an entrant's bot is rated as a player of its own. The entrant stands at the rating of
its latest version that has raced.
"""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from podium.history.build import build_history
from podium.history.history import History
from podium.history.origin import Origin
from podium.ratings.leaderboard import leaderboard
from podium.ratings.model import Model
from podium.ratings.replay import Replay, replay
from podium.ratings.state import first_state

COLUMNS = ("match", "entrant", "version", "place")
MAX_VERSION = 999_999
_SPAN = MAX_VERSION + 1


@dataclass(frozen=True)
class Races:
    """`table` has COLUMNS: races in playing order, and a race's rows by place and then by entrant."""

    table: pl.DataFrame
    origin: Origin

    @classmethod
    def of(cls, table: pl.DataFrame, origin: Origin) -> "Races":
        """From rows in any order inside a race. Races keep the order in which they first appear."""
        table = table.select(COLUMNS).cast(pl.Int64).with_row_index("row")
        first_row = pl.col("match") if table["match"].is_sorted() else pl.col("row").min().over("match")
        table = table.sort(first_row, "place", "entrant")
        return cls(table.drop("row"), origin.gather(table["row"]))

    @classmethod
    def from_history(cls, history: History, entrants: Sequence[int]) -> "Races":
        """The rated matches of any results, numbered from 1. `entrants` has a number for each player."""
        arrays, match = history.arrays, history.match_of_row
        if (team := np.flatnonzero(np.diff(arrays.first_row) > 1)).size:
            cause = "A statement takes races in which everyone runs alone, and this one has team mates."
            raise history.error(history.match_of_side[team[0]], cause, "Give each team one row.")
        if not arrays.rated.any():
            raise history.origin.error(None, "No race is rated.", "Give races of two or more.")
        columns = arrays.rated.cumsum()[match], np.array(entrants)[arrays.player], 1, arrays.place
        table = pl.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
        return cls.of(table.filter(arrays.rated[match]), Origin())

    @classmethod
    def from_text(cls, text: bytes) -> "Races":
        return cls(pl.read_csv(text, has_header=False, schema=dict.fromkeys(COLUMNS, pl.Int64)), Origin())

    def with_names(self, names: Mapping[int, str]) -> pl.DataFrame:
        """The table as it is exported."""
        return self.table.with_columns(player=pl.col("entrant").replace_strict(names))

    def __len__(self) -> int:
        return len(self.table["match"].rle())

    @cached_property
    def text(self) -> bytes:
        """A line a row, such as `41,7,2,1`, each ending in a line feed."""
        return self.table.write_csv(include_header=False).encode()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text).hexdigest()

    @cached_property
    def history(self) -> History:
        bot = pl.col("entrant") * _SPAN + pl.col("version")
        return build_history(self.table.select("match", "place", player=bot), self.origin)

    @cached_property
    def bots(self) -> pl.DataFrame:
        """Every version that has raced: its `number` and `player` in the history, entrant, version."""
        key, numbered = pl.col("player").cast(pl.Int64), self.history.roster.column.to_frame()
        return numbered.with_row_index("number").with_columns(entrant=key // _SPAN, version=key % _SPAN)

    def rate(self, model: Model, withdrawn: Collection[int] = ()) -> tuple[Replay, pl.DataFrame]:
        """The replay, and the entrants best first: number, entrant, version, races, rating and so on."""
        done = replay(model, self.history, first_state(model, self.history.roster)[0], traced=False)
        rated = leaderboard(model, done.state, self.history.roster)
        rated = rated.select("player", pl.col("games").alias("races"), "rating", *model.shows)
        latest = pl.col("version") == pl.col("version").max().over("entrant")
        standing = self.bots.filter(latest, ~pl.col("entrant").is_in(list(withdrawn))).join(rated, "player")
        return done, standing.drop("player").sort("rating", "entrant", descending=[True, False])
