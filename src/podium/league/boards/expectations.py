"""What is expected of a table that has yet to play, and what was expected of one that has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from podium.compiled import Floats, kernel
from podium.errors import quoted
from podium.league import clock
from podium.league.boards import standings
from podium.league.errors import NotFoundError
from podium.league.matches.listing import without_zeros
from podium.league.matches.recording import changes_in, steps_in
from podium.league.transaction import Transaction
from podium.ratings import predict as forecasting
from podium.ratings.loop import chance_above
from podium.ratings.model import Model
from podium.ratings.state import State
from podium.ratings.win_chances import win_chances
from podium.store.matches import COUNTS


@dataclass(frozen=True)
class Explanation:
    match: int
    model: str
    # A row a player, best first: player, team, place, score, before, after, change; then `win_chance`,
    # the other sides that they were `expected` to beat and did beat (`beaten`), and `why` in a sentence
    table: pl.DataFrame


def predict(
    tx: Transaction,
    sides: forecasting.Sides,
    *,
    seats: Sequence[int] | None = None,
    handicaps: Sequence[int] | None = None,
    game: str | None = None,
    season: str | None = None,
) -> pl.DataFrame:
    """Each side's chance of a win and of each place, if they played now. A stranger plays as a newcomer."""
    people, board = tx.people, tx.board(game, season)
    teams = [
        [people.member(known.id).name if (known := people.called(name)) else name for name in team]
        for team in forecasting.as_teams(sides)
    ]
    ids = np.array([known.id for team in teams for name in team if (known := people.called(name))], np.int32)
    records, league = standings.standing(tx, board)
    today = np.fmax(clock.wall_clock(tx.now(), tx.settings.zone) / clock.DAY, league["last_day"][0])
    state = State(records["state"][ids], league)
    return forecasting.predict(board.model, state, people.roster(ids), teams, seats, float(today), handicaps)


def explain(
    tx: Transaction, match: int | str, *, game: str | None = None, season: str | None = None
) -> Explanation:
    """Why did I get +7? What a board expected of each player in a match, and what happened."""
    found, board = tx.match(match), tx.board(game, season)
    if found.status != COUNTS or not board.scope.holds(found):
        cure = "It is void." if found.status != COUNTS else "It is of another game or season."
        raise NotFoundError(f"Match {quoted(match)} has no effect on this board.", cure)
    steps = steps_in(tx, board, found)
    by_side = {line.side: steps[tx.people.member(line.player).id] for line in found.lines}
    sides = np.array(list(by_side.values()))
    place = np.sort(sides["place"])
    behind = len(sides) - np.searchsorted(place, sides["place"], "right")
    tied = np.bincount(place)[sides["place"]] - 1
    columns = pl.DataFrame({**_expected(board.model, sides), "beaten": behind + tied / 2}).fill_nan(None)
    table = pl.DataFrame(
        changes_in(tx, found, steps), schema_overrides={"team": pl.String, "score": pl.Float64}
    )
    table = table.hstack(columns[[line.side for line in found.lines]])
    why = [
        _in_words(board.model, row, len(sides) - 1, bool(sides["variance"].any())) for row in table.to_dicts()
    ]
    return Explanation(
        found.id, board.model.name, without_zeros(table, ["score"]).with_columns(why=pl.Series(why))
    )


def _expected(model: Model, sides: Any) -> dict[str, Floats]:
    strength, variance = (sides[name].astype(np.float64) for name in ("strength", "variance"))
    if not variance.any() or len(sides) > forecasting.MAX_SIDES:
        return dict.fromkeys(("win_chance", "expected"), np.full(len(sides), np.nan))
    beaten = np.zeros(len(sides))
    _count_beaten(strength, variance, model.link == "normal", beaten)
    wins = win_chances(np.array([0, len(sides)]), strength, variance, model.link)
    return {"win_chance": wins, "expected": beaten}


@kernel
def _count_beaten(strength: Floats, variance: Floats, normal: bool, beaten: Floats) -> None:
    for side in range(len(strength)):
        for other in range(side):
            chance = chance_above(strength[side] - strength[other], variance[side] + variance[other], normal)
            beaten[side] += chance
            beaten[other] += 1 - chance


def _in_words(model: Model, row: dict[str, Any], others: int, rated: bool) -> str:
    if not rated:
        return f"{row['player']} played, but the match was not rated."
    if row["expected"] is None:
        story = f"beat {row['beaten']:,.10g} of {others:,} others"
    elif others == 1:
        outcome = {0: "lost", 0.5: "drew", 1: "won"}[row["beaten"]]
        story = f"had a {row['win_chance']:.0%} chance of winning, and {outcome}"
    else:
        story = (
            f"was expected to beat {row['expected']:.1f} of {others:,} others, and beat {row['beaten']:,.10g}"
        )
    if model.refit and model.refit.final:
        return f"{row['player']} {story}. Under {model.name}, no single match has a change of its own."
    change = f"{row['player']} {story}: {row['change']:+z.{model.decimals}f}."
    if model.period == "match":
        return change
    return f"{change} Under {model.name}, the change for a whole {model.period} falls on its last match."
