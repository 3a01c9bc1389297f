"""The result of rating a history."""

from functools import cached_property

import polars as pl

from podium import settings
from podium.history.history import History
from podium.history.start import RatingList
from podium.ratings.changes import changes
from podium.ratings.leaderboard import Marks, leaderboard
from podium.ratings.model import Model
from podium.ratings.replay import Replay, replay
from podium.ratings.state import first_state


class Ratings:
    """A history under one model. The tables are Polars frames, made when first asked for."""

    def __init__(self, history: History, model: Model, start: RatingList | None = None) -> None:
        self.history = history
        self.model = model
        state, self.roster = first_state(model, history.roster, start)
        # Tracing costs as much as a plain model's arithmetic, so it waits for a second replay,
        # unless that would mean fitting everything again.
        self._replay = replay(model, history, state, traced=bool(model.refit and not model.refit.final))

    @property
    def traced_replay(self) -> Replay:
        if not self._replay.traced:
            self._replay = replay(self.model, self.history, self._replay.first, traced=True)
        return self._replay

    @cached_property
    def leaderboard(self) -> pl.DataFrame:
        """Every player, best first: rank, player, rating, games, wins and what else the model knows."""
        marks = Marks() if self.model.marks_players else None
        return leaderboard(self.model, self._replay.state, self.roster, marks)

    @cached_property
    def changes(self) -> pl.DataFrame:
        """A row for each player in each match, with the rating before and after it."""
        return changes(self.traced_replay)

    @property
    def settings(self) -> dict[str, float | str]:
        return settings.shown(self.model.settings)

    @property
    def remarks(self) -> list[str]:
        """What is worth knowing about how the results were read and rated."""
        return [*self.history.remarks, *self.model.remarks(self._replay)]

    def __repr__(self) -> str:
        heading = (
            f"Ratings under {self.model.name}: {len(self.history):,} matches, {len(self.roster):,} players"
        )
        return "\n".join([heading, *self.remarks, str(self.leaderboard)])
