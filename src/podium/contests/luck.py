"""How much of a contest's outcome is luck."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl

from podium.compiled import Floats, Ints
from podium.contests import resampling
from podium.errors import InputError, LimitError
from podium.history.roster import Roster
from podium.prizes.payout import Prizes
from podium.prizes.rule import POINT, merit
from podium.ratings.models import batch
from podium.ratings.replay import Replay, replay
from podium.ratings.state import first_state
from podium.settings import About

_FEWEST, _USUAL = 20, 1000  # resamples
_RESAMPLES, _SEED = About("", _FEWEST, 100_000, whole=True), About("", 0, 2**32 - 1, whole=True)
_MOST_RATINGS = 20_000_000  # resamples times players, which take about a gigabyte
_USUAL_WORK = 500_000_000  # results that are rated again, which takes some seconds
_FITTING = 100  # times the work, for a model that fits its settings on the way
_TAIL = 0.05  # left out at each end of a range
_MOST_NEAR_THE_EDGE = 10

MEANINGS = {
    "strength": "The 90% ranges show where each true strength ranks, and what that would pay.",
    "rerun": "The 90% ranges show how a rerun of the contest could differ, not where true strength lies.",
}


@dataclass(frozen=True)
class Luck:
    """What `podium.luck` found: a `table` of every player, and the `edge` of the prizes' window."""

    # Best first: rank, player, rating, amount, first (the chance of it), rank_low and rank_high,
    # amount_low and amount_high, and the order-free batch_rank, batch_rating and batch_amount
    table: pl.DataFrame
    # Those near the window's edge: player, rating, margin (negative outside), inside (the chance of it),
    # and moves (how much would change hands if they alone crossed it). Empty for a rule without a window.
    edge: pl.DataFrame
    kind: Literal["strength", "rerun"]
    races: int
    resamples: int
    seed: int
    remarks: tuple[str, ...] = ()

    @property
    def meaning(self) -> str:
        """What the ranges stand for under this model, in words."""
        return MEANINGS[self.kind]

    def __repr__(self) -> str:
        return f"{self.meaning}\n{self.table}"


def assess(
    done: Replay, entrants: pl.DataFrame, prizes: Prizes, resamples: int | None = None, seed: int = 0
) -> Luck:
    """`entrants` are those who can be paid: `player`, and their `number` in the replay."""
    if entrants.is_empty():
        raise InputError("There is nobody to pay.", "Record some races first.")
    most = _MOST_RATINGS // entrants.height
    resamples = max(_FEWEST, min(_affordable(done), most)) if resamples is None else resamples
    resamples, seed = int(_RESAMPLES.parse("resamples", resamples)), int(_SEED.parse("seed", seed))
    if resamples > most:
        cause = f"Resamples times players is limited to {_MOST_RATINGS:,}."
        raise LimitError(cause, f"Ask for at most {most:,} resamples.")
    players = entrants["number"].to_numpy().astype(np.int32)
    order_free = done.model.name == batch.MODEL.name
    draw = resampling.plausible_strengths if order_free else resampling.reruns
    drawn = np.rint(draw(done, players, resamples, seed) * POINT).astype(np.int64)
    ranks, amounts = (np.array(part) for part in zip(*(_outcome(row, prizes) for row in drawn), strict=True))
    winners = ranks == 1

    official = _merits(done, players)
    fitted = official if order_free else _merits(_order_free(done), players)
    table = pl.DataFrame(
        [
            entrants["player"],
            *_columns("", official, prizes),
            pl.Series("first", (winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)),
            *(pl.Series(f"rank_{end}", values) for end, values in _range(ranks)),
            *(prizes.pool.column(f"amount_{end}", values.tolist()) for end, values in _range(amounts)),
            *_columns("batch_", fitted, prizes),
        ]
    )
    table = table.select("rank", pl.exclude("rank")).sort("rank", maintain_order=True)
    edge = _near_the_edge(entrants["player"], official, drawn, prizes)
    return Luck(table, edge, "strength" if order_free else "rerun", len(done.history), resamples, seed)


def _affordable(done: Replay) -> int:
    """How many resamples to draw unasked. It goes by size, not by the clock, to be repeatable."""
    if done.model.name == batch.MODEL.name:
        return _USUAL
    return min(
        _USUAL, _USUAL_WORK // (len(done.history.arrays.player) * (_FITTING if done.model.refit else 1))
    )


def _order_free(done: Replay) -> Replay:
    """Players who are only in a start table have no races, and stand at the prior."""
    first, _ = first_state(batch.MODEL, Roster([""] * len(done.first.players)))
    return replay(batch.MODEL, done.history, first, traced=False)


def _merits(done: Replay, players: Ints) -> Any:
    rated: Floats = done.state.players["rating"]
    return np.array([merit(rating) for rating in rated[players].tolist()], np.int64)


def _outcome(merits: Any, prizes: Prizes) -> tuple[Any, Any]:
    """Each entrant's rank, and their amount in the pool's smallest unit."""
    order = np.argsort(-merits, kind="stable")
    amounts = np.empty(len(merits), np.int64 if prizes.pool.units < 2**63 else object)
    amounts[order] = prizes.units(merits[order].tolist())
    return np.searchsorted(-merits[order], -merits) + 1, amounts


def _columns(prefix: str, merits: Any, prizes: Prizes) -> list[pl.Series]:
    ranks, amounts = _outcome(merits, prizes)
    amount = prizes.pool.column(f"{prefix}amount", amounts.tolist())
    return [pl.Series(f"{prefix}rank", ranks), pl.Series(f"{prefix}rating", merits / POINT), amount]


def _range(values: Any) -> list[tuple[str, Any]]:
    """Both ends are values that occurred, so amounts stay exact."""
    ordered, cut = np.sort(values, axis=0), math.floor(_TAIL * len(values))
    return [("low", ordered[cut]), ("high", ordered[-1 - cut])]


def _near_the_edge(names: pl.Series, merits: Any, drawn: Any, prizes: Prizes) -> pl.DataFrame:
    near: list[int] = []
    margin, inside, moves = np.zeros(len(merits)), np.zeros(len(merits)), []
    if edge_of := prizes.rule.edge:
        edge = edge_of(int(merits.max()), prizes.rule.settings)
        edges = np.array([edge_of(best, prizes.rule.settings) for best in drawn.max(axis=1).tolist()])
        margin, inside = merits - edge, (drawn >= edges[:, None]).mean(axis=0)
        may_cross = np.where(margin >= 0, 1 - inside, inside) >= _TAIL
        close = (may_cross | (10 * np.abs(margin) <= merits.max() - edge)) & (merits < merits.max())
        nearest = [at for at in np.argsort(np.abs(margin), kind="stable").tolist() if close[at]]
        near = sorted(nearest[:_MOST_NEAR_THE_EDGE], key=lambda at: -margin[at])
        amounts = _outcome(merits, prizes)[1]
        for at in near:
            crossed = merits.copy()
            crossed[at] = edge - 1 if margin[at] >= 0 else edge
            moves.append(int(np.maximum(_outcome(crossed, prizes)[1] - amounts, 0).sum()))
    columns = {"rating": merits[near] / POINT, "margin": margin[near] / POINT, "inside": inside[near]}
    return pl.DataFrame(
        {"player": names.gather(near), **columns, "moves": prizes.pool.column("moves", moves)}
    )
