"""A row a match, with the names in finishing order: "1st, 2nd, 3rd", or "Winner, Loser"."""

import polars as pl

from podium.formats.layouts.columns import Columns
from podium.formats.layouts.entries import finish, typed
from podium.formats.layouts.lineups import RANKED, Lineup, find_lineups, finishing_place
from podium.formats.layouts.seating import list_entries, with_teams
from podium.formats.reading import Reading
from podium.formats.values.cells import is_one_of
from podium.formats.values.words import DRAWS, YES

_STRAY_SHARE = 0.05


def recognise(columns: Columns) -> Reading | None:
    lineup = next(filter(_is_ranked, find_lineups(columns)), None)
    if lineup is None:
        return None
    for slot in lineup.slots:
        slot.values = {
            role: slot.values[role] for role in ("score", "player_id", "grade") if role in slot.values
        }
    entries = typed(columns, list_entries(columns, lineup))
    order = [int(side) if side.isdigit() else finishing_place(side) for side in lineup.sides]
    entries = entries.with_columns(
        place=pl.Series(order).rank("dense").cast(pl.Int32).gather(entries["side"])
    )
    entries = with_teams(entries, ties_too=True)
    if lineup.sides != ["winner", "loser"]:
        return finish(columns, entries, "names in finishing order")
    if "score" in entries.columns:
        entries = agreeing_scores(columns, entries, ahead=pl.col("side") == 0)
    return finish(columns, _with_draws(columns, entries, lineup), "winner and loser")


def _is_ranked(lineup: Lineup) -> bool:
    """Bare numbers over names are places, if nothing else gives the result."""
    bare = all(slot.names.header.words <= {"no"} and slot.names.textual for slot in lineup.slots[:2])
    if lineup.family == "numbers":
        return bare
    return lineup.family == RANKED and finishing_place(lineup.sides[0]) == 1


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


def _with_draws(columns: Columns, entries: pl.DataFrame, lineup: Lineup) -> pl.DataFrame:
    drawn = pl.lit(False)
    if column := columns.find("draw"):
        drawn |= is_one_of(columns.take(column), YES | DRAWS).gather(entries["row"])
    for column in columns.having("result"):
        if column.share(lambda cell: cell in DRAWS):
            drawn |= is_one_of(columns.take(column), DRAWS).gather(entries["row"])
    if "score" in entries.columns and "tie" in lineup.slots[0].names.title.lower():  # "Winner/tie"
        drawn |= pl.col("score").min().over("row") == pl.col("score").max().over("row")
    return entries.with_columns(place=pl.when(drawn).then(1).otherwise("place"))
