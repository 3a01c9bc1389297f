"""The result of rating a history."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import polars as pl

from podium import settings
from podium.history.history import History
from podium.history.near_misses import name_remarks
from podium.history.start import RatingList
from podium.ratings.changes import changes
from podium.ratings.forecasts import forecasts
from podium.ratings.leaderboard import Marks, leaderboard
from podium.ratings.model import Model
from podium.ratings.predict import Sides, as_teams, check_spelling, predict
from podium.ratings.replay import Replay, replay
from podium.ratings.state import state_before

_TRACED_ROWS = 10_000_000  # at 48 bytes each


class Ratings:
    """A history under one model. The tables are Polars frames, made when first asked for."""

    def __init__(self, history: History, model: Model, start: RatingList | None = None) -> None:
        self.history = history
        self.model = model
        self.start = start
        state, self.roster = state_before(model, history, start)
        # Tracing costs as much as a plain model's arithmetic, so it waits for a second replay,
        # unless that would mean fitting everything again and the trace is of a modest size.
        fitted = model.refit is not None and not model.refit.final
        self._replay = replay(
            model, history, state, traced=fitted and len(history.source_row) <= _TRACED_ROWS
        )

    @property
    def replay(self) -> Replay:
        return self._replay

    @property
    def traced_replay(self) -> Replay:
        if not self._replay.traced:
            self._replay = replay(self.model, self.history, self._replay.first, traced=True)
        return self._replay

    @cached_property
    def leaderboard(self) -> pl.DataFrame:
        """Every player, best first: rank, player, rating, games, wins and what else the model knows."""
        return self.history.origin.retyped(self.named_leaderboard)

    @cached_property
    def named_leaderboard(self) -> pl.DataFrame:
        """The leaderboard with every name as text, whatever type the source gave it."""
        marks = Marks() if self.model.marks_players else None
        board = leaderboard(self.model, self._replay.state, self.roster, marks)
        if not (self.model.go and self.history.go_start):
            return board
        # For one Go tournament, what players ask is how far it moves them.
        began = changes(self.traced_replay).unique("player", keep="first").select("player", start="before")
        board = board.join(began, on="player", how="left", maintain_order="left")
        return board.with_columns(pl.col("start").fill_null(pl.col("rating"))).with_columns(
            change=pl.col("rating") - pl.col("start")
        )

    @cached_property
    def changes(self) -> pl.DataFrame:
        """A row for each player in each match, with the rating before and after it."""
        return self.history.origin.retyped(changes(self.traced_replay))

    def forecasts(self, matches: slice = slice(None)) -> pl.DataFrame:
        """A row for each pair of sides in each rated match: match, a, b, p.

        `p` is the chance, from earlier matches alone, that `a` finishes above `b` if they do not tie.
        Large fields have very many pairs; `matches` picks some by position, as in `slice(-100, None)`.
        """
        return forecasts(self.traced_replay, matches)

    def predict(
        self, sides: Sides, *, seats: Sequence[int] | None = None, handicaps: Sequence[int] | None = None
    ) -> pl.DataFrame:
        """Each side's chance of a win and of each place, in the next match. A list in the list is a team."""
        sides = as_teams(sides)
        check_spelling(sides, self.roster)
        # Only a traced replay counts draws, and only two sides can draw.
        state = (self.traced_replay if len(sides) == 2 and self._has_draws else self._replay).state
        return predict(self.model, state, self.roster, sides, seats, handicaps=handicaps)

    @cached_property
    def _has_draws(self) -> bool:
        arrays = self.history.arrays
        return bool((arrays.place[arrays.first_side[1:] - 1] == 1)[arrays.rated].any())

    @property
    def settings(self) -> dict[str, float | str]:
        """The model's settings, as `podium.rate` takes them."""
        return settings.shown(self.model.settings)

    @property
    def learnt(self) -> dict[str, float]:
        """What the model has found out about the league, such as the worth of each seat."""
        return self.model.learnt(self._replay.state.league)

    @property
    def remarks(self) -> list[str]:
        """What is worth knowing about how the results were read and rated."""
        return [
            *self.history.remarks,
            *name_remarks(replace(self.history, roster=self.roster)),
            *self.model.remarks(self._replay),
        ]

    def __repr__(self) -> str:
        heading = (
            f"Ratings under {self.model.name}: {len(self.history):,} matches, {len(self.roster):,} players"
        )
        return "\n".join([heading, *self.remarks, str(self.leaderboard)])
