"""Put what a match's own columns say of its result onto its entries."""

import polars as pl

from podium.formats.layouts.columns import Columns
from podium.formats.layouts.lineups import find_lineups, finishing_place
from podium.formats.layouts.slots import RANKED
from podium.formats.layouts.verdicts import Sides, find_winners, scores_in, verdict_columns
from podium.formats.values.cells import is_one_of

_STRAY_SHARE = 0.05
_DRAWN = frozenset({"draw", "drawn", "tie", "tied", "stalemate"})


def with_verdict(columns: Columns, entries: pl.DataFrame, sides: Sides) -> pl.DataFrame:
    """Add the winners, and the places or scores, that the match's own columns give."""
    verdicts = verdict_columns(columns)
    if len(sides.labels) == 2 and "score" not in entries.columns:
        for column in verdicts:
            if (scores := scores_in(column, entries)) is not None:
                columns.take(column)
                entries = entries.with_columns(scores)
                break
    if "score" in entries.columns:  # a scoreline beside the scores adds nothing, and may put the winner first
        verdicts = [c for c in verdicts if c.title in columns.used or scores_in(c, entries.head(0)) is None]
    for column in verdicts:
        if (won := find_winners(columns, entries, sides, column)) is None:
            continue
        partners = [
            c
            for c in verdicts
            if c.header.member not in ("", column.header.member) and c.header.side == "winner"
        ]
        for partner in partners:
            if (also := find_winners(columns, entries, sides, partner)) is not None:
                won |= also.fill_null(False)
        entries = entries.with_columns(_with_draws(columns, entries, won))
        break
    return _with_places_named(columns, entries, sides)


def _with_draws(columns: Columns, entries: pl.DataFrame, won: pl.Series) -> pl.Series:
    """A match without a winner is still to be played, unless its status says that it was drawn."""
    for column in columns.all if won.has_nulls() else ():
        if column.header.words & {"status", "result"} and column.textual:
            drawn = is_one_of(column.cells, _DRAWN).gather(entries["row"]) & won.is_null()
            if drawn.any():
                columns.take(column)
                won = won.scatter(drawn.arg_true(), False)
    return won


def _with_places_named(columns: Columns, entries: pl.DataFrame, sides: Sides) -> pl.DataFrame:
    """For "Winner, 2nd, 3rd" beside the players. Those not named share the next place."""
    ranked = [slot for lineup in find_lineups(columns) if lineup.family == RANKED for slot in lineup.slots]
    if len(sides.labels) < 3 or "place" in entries.columns:
        return entries
    places = []
    for slot in ranked:
        if (named := find_winners(columns, entries, sides, slot.names)) is not None:
            places.append(pl.when(named).then(finishing_place(slot.side)))
    if len(places) < 2:
        return entries
    place = pl.coalesce(places)
    unnamed = pl.when(place.is_not_null().any().over("row")).then(finishing_place("loser") - 1)
    return entries.with_columns(place=place.fill_null(unnamed)).drop("winner", strict=False)


def agreeing_scores(columns: Columns, entries: pl.DataFrame, ahead: pl.Expr) -> pl.DataFrame:
    """Of two sides, the winner is the whole result. Keep the scores only if they bear it out.

    They may be ranking points, or be written with the winner's first.
    """
    score = pl.col("score")
    lead = score.filter(ahead).max() - score.filter(~ahead).max()
    leads = entries.head(100_000).group_by("row").agg(lead=lead)["lead"]
    higher, lower = int((leads > 0).sum()), int((leads < 0).sum())
    against = higher if columns.options.lowest_wins else lower
    if against <= _STRAY_SHARE * (higher + lower):
        return entries
    columns.note("left the scores out, as they do not follow the winners")
    return entries.drop("score")
