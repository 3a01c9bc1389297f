"""A league's settings, and the boards that follow from them."""

import functools
import hashlib
import json
import math
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from podium.history.roster import Roster
from podium.league import clock
from podium.league.boards import trails
from podium.ratings.leaderboard import Marks
from podium.ratings.model import Model
from podium.ratings.registry import engine_digest, find_model
from podium.ratings.state import first_state
from podium.store.matches import Scope


@dataclass(frozen=True)
class Settings:
    """The rules of a game or a season hold `model` with `settings`, and `points`, where they differ."""

    name: str
    time_zone: str
    model: str
    settings: dict[str, Any] = field(default_factory=dict)  # the model's
    points: list[float] = field(default_factory=list)  # for first place, second, ...
    inactive_days: float = Marks.inactive_days  # 0 for never
    provisional_games: int | None = None  # None leaves it to the model
    titles: dict[str, dict[str, Any]] = field(default_factory=dict)  # by game; also `lowest_wins`
    seasons: dict[str, dict[str, Any]] = field(default_factory=dict)  # also `first`, `last` and `closed`
    # Matches keep the title that they were entered under. This has the game that such a title now means.
    renamed: dict[str, str] = field(default_factory=dict)

    def game_of(self, title: str | None) -> str | None:
        return title and self.renamed.get(title, title)

    def other_names(self, game: str | None) -> tuple[str, ...]:
        return tuple(sorted(title for title, meant in self.renamed.items() if meant == game))

    def lowest_wins(self, title: str | None) -> bool:
        return bool(self.titles.get(self.game_of(title) or "", {}).get("lowest_wins"))

    def is_over(self, season: str) -> bool:
        """Whether it was closed, or its last day has passed."""
        own, today = self.seasons[season], str(datetime.now(self.zone).date())
        return bool(own.get("closed") or own.get("last", today) < today)

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


@dataclass(frozen=True)
class Board:
    """Some of a league's matches, and the rules by which they are rated."""

    game: str | None
    season: str | None
    scope: Scope
    model: Model
    points: tuple[float, ...]
    marks: Marks

    @functools.cached_property
    def key(self) -> str:
        return json.dumps([self.game, self.season])

    @property
    def is_overall(self) -> bool:
        return self.game is None and self.season is None

    @property
    def live(self) -> bool:
        """Whether a new match can be rated by itself. Other boards are replayed when they are read."""
        return self.model.incremental and self.model.period == "match"

    @property
    def picky(self) -> bool:
        """Whether there are matches that the model cannot rate."""
        return self.model.duels_only or self.model.period == "round"

    @functools.cached_property
    def layout(self) -> tuple[np.dtype[Any], np.dtype[Any]]:
        """The cached record of a player, and that of the whole board."""
        state, _ = first_state(self.model, Roster([]))
        player = np.dtype([("state", state.players.dtype), ("points", "f8"), ("plays", "i8")])
        return player, state.league.dtype

    @functools.cached_property
    def stamp(self) -> str:
        """Differs whenever the same matches might give other cached bytes."""
        layout = [record.descr for record in (*self.layout, trails.STEP)]
        rules = engine_digest(), self.model.name, self.model.settings, self.points, self.scope, layout
        return hashlib.sha256(repr(rules).encode()).hexdigest()[:32]


@functools.lru_cache(maxsize=64)
def parse(stored: str) -> Settings:
    return Settings(**json.loads(stored))


@functools.lru_cache(maxsize=256)
def board_of(stored: str, game: str | None, season: str | None) -> Board:
    """A game's own rules outrank a season's, which outrank the league's."""
    settings = parse(stored)
    rules = asdict(settings) | settings.seasons.get(season or "", {}) | settings.titles.get(game or "", {})
    span = None
    if season is not None:
        span = clock.days(rules["first"], rules.get("last"))
    model = find_model(rules["model"], rules["settings"])
    provisional = settings.provisional_games
    if provisional is None:
        provisional = Marks.provisional_games if model.marks_players else 0
    marks = Marks(provisional, settings.inactive_days or math.inf)
    return Board(
        game, season, Scope(game, span, settings.other_names(game)), model, tuple(rules["points"]), marks
    )
