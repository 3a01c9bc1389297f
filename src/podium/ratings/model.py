"""What a rating model consists of."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from podium import settings as named
from podium.history.history import History
from podium.ratings.run import Periods, Run, compare_on_elo_scale, do_nothing, leave_as_is

if TYPE_CHECKING:
    from podium.ratings.replay import Replay

_PEERS_WORDS = {"mu": "initial", "sigma": "deviation"}


@dataclass(frozen=True)
class Refit:
    """For a model that looks back over the matches so far, and replaces the state with what it finds."""

    next_after: Callable[[int], int]  # the first match count beyond this one at which it does so
    apply: Callable[["Replay", int], None]
    # The ratings are the last fit alone, made after the last match; earlier fits only serve forecasts.
    final: bool = False


def growing_counts(first: int, ratio: Callable[[int], float]) -> Callable[[int], int]:
    """A schedule for refits whose total cost is a fixed multiple of the last one's."""

    def next_after(seen: int) -> int:
        count = first
        while count <= seen:
            count = math.ceil(count * ratio(count))
        return count

    return next_after


@dataclass(frozen=True)
class Model:
    """Settings, state and a few formulas. The loop in `loop.py` calls them in this order for each match:

    `age` for each player, `compare` when a forecast is wanted, then `update`. A model that rates
    whole periods has `update` called for each match when the period ends, and `settle` after that.
    """

    name: str
    purpose: str
    settings: Any

    update: Callable[[Run, int], None]
    age: Callable[[Run, int, int], None] = leave_as_is
    settle: Callable[[Run, int], None] = do_nothing
    # Side a beats side b with the chance link((strength a - strength b) / sqrt(variance a + variance b)).
    compare: Callable[[Run, int], None] = compare_on_elo_scale
    link: Literal["logistic", "normal"] = "logistic"

    # State beyond the common fields, as NumPy record fields, and the rows of scratch space needed
    player_fields: tuple[tuple[Any, ...], ...] = ()
    league_fields: tuple[tuple[Any, ...], ...] = ()
    scratch: int = 2
    # Completes the first state, in which the start table's figures stand and NaN marks the rest
    begin: Callable[[Any, Any, Any], None] | None = None  # (players, league, settings)

    period: Literal["match", "event", "round"] = "match"
    duels_only: bool = False
    go: bool = False  # rates on the EGF scale, where a grade stands for a rating
    prepare: Callable[[History, Periods], Any] = field(default=lambda history, periods: ())
    refit: Refit | None = None

    # What the results show
    shows: tuple[str, ...] = ()  # further player fields for the leaderboard
    # Ages a copy of all players to the present, for the leaderboard
    bring_up_to_date: Callable[[Any, Any, Any], None] | None = None  # (players, league, settings)
    age_column: str = ""  # the name, in the changes, for what `age` does to a rating
    recalibrates: bool = False  # whether a rating can move without its owner playing
    marks_players: bool = False  # whether provisional and inactive players go unranked
    decimals: int = 1
    learnt: Callable[[Any], dict[str, float]] = field(default=lambda league: {})
    remarks: Callable[["Replay"], list[str]] = field(default=lambda replay: [])

    @property
    def incremental(self) -> bool:
        """Whether the state after some periods is all that is needed to rate the next."""
        return self.period != "round" and not (self.refit and self.refit.final)

    def with_settings(self, given: Mapping[str, object]) -> "Model":
        if not given:
            return self
        if hasattr(self.settings, "deviation"):
            given = {_PEERS_WORDS.get(name, name): value for name, value in given.items()}
        return replace(self, settings=named.changed(self.settings, given, f"The model {self.name}"))
