"""A contest's races and entrants, as the league has them now."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from podium import advice
from podium.compiled import Ints
from podium.errors import InputError, quoted
from podium.history.names import name_key
from podium.history.origin import Origin
from podium.league.contests.state import Loaded
from podium.league.matches import histories
from podium.league.transaction import Transaction
from podium.prizes.races import COLUMNS, Races
from podium.ratings.models import batch
from podium.store import contests as stored
from podium.store import frames
from podium.store.matches import VOID


@dataclass(frozen=True)
class Field:
    contest: Loaded
    rows: pl.DataFrame  # the COLUMNS of its races in playing order, and `seat`
    entrants: list[int]  # members, the withdrawn among them
    withdrawn: list[int]

    @cached_property
    def races(self) -> Races:
        if self.rows.is_empty():
            cure = "Record some first."
            if self.contest.state.board is None:
                everything = advice.worded(advice.option("all_matches"), page="“Every match of the league”")
                cure += f" To count imported matches whose event is not its name, set {everything}."
            raise InputError(f"The contest {quoted(self.contest.name)} has no races yet.", cure)
        return Races.of(self.rows, Origin())

    @cached_property
    def newest_versions(self) -> pl.DataFrame:
        """Entrant, version, and that version's races, rating and deviation in an order-free fit."""
        terms = self.contest.state.terms
        model = terms.rating_model() if terms.model == batch.MODEL.name else batch.MODEL
        prior = {"races": 0, "rating": model.settings.initial, "deviation": model.settings.deviation}
        versions = [self.contest.state.version(entrant) for entrant in self.entrants]
        table = pl.DataFrame(
            [self.entrants, versions], {"entrant": pl.Int64, "version": pl.Int64}, orient="col"
        )
        table = table.with_columns(**prior)
        if self.rows.is_empty():
            return table
        arrays, bots = self.races.history.arrays, self.races.bots
        rating, deviation = batch.quick_fit(arrays, bots.height, model.settings)
        fitted = bots.with_columns(races=np.bincount(arrays.player), rating=rating, deviation=deviation)
        return table.update(fitted, on=["entrant", "version"])


def load(tx: Transaction, contest: Loaded) -> Field:
    rows, member_of = _rows(tx, contest), tx.people.member_of
    entrants = sorted({*member_of[contest.state.entered].tolist(), *rows["entrant"].unique()})
    return Field(contest, rows, entrants, sorted(set(entrants) & set(contest.state.withdrawn)))


def _rows(tx: Transaction, contest: Loaded) -> pl.DataFrame:
    everything, board = frames.read_all(tx.connection, tx.head.last_match), contest.state.board
    counts = pl.col("rated")
    if board is None:
        events = everything.matches["event"].drop_nulls().unique()
        counts &= pl.col("event").is_in([event for event in events if name_key(event) == contest.heading.key])
    own = everything.matches.with_columns(pl.when(counts).then("status").otherwise(VOID))
    played = histories.load(tx, tx.board(*board or ()).scope, everything._replace(matches=own))
    if played is None:
        return pl.DataFrame(schema=dict.fromkeys((*COLUMNS, "seat"), pl.Int64))
    history, arrays = played.history, played.history.arrays
    match, entrant = history.matches["match"].to_numpy()[history.match_of_row], played.ids[arrays.player]
    seat = arrays.seat[history.side_of_row] if len(arrays.seat) else np.zeros_like(entrant)
    columns = match, entrant, _versions_then(contest, match, entrant), arrays.place[history.side_of_row], seat
    rows = pl.DataFrame(dict(zip((*COLUMNS, "seat"), columns, strict=True))).cast(pl.Int64)
    late = stored.late(tx.connection, contest.id).rename({"player": "entrant"})
    return rows.update(late, on=["match", "entrant"]) if late.height else rows


def _versions_then(contest: Loaded, match: Ints, entrant: Ints) -> Ints:
    """The version that was the newest when each result came."""
    resubmitted = contest.state.resubmitted
    marks = np.array(sorted(id_ << 32 | last for id_ in resubmitted for last in resubmitted[id_]), np.int64)
    own = entrant.astype(np.int64) << 32
    return (np.searchsorted(marks, own | match) - np.searchsorted(marks, own) + 1).astype(np.int32)
