"""A row a match, with the names in finishing order: "1st, 2nd, 3rd", or "Winner, Loser"."""

import polars as pl

from podium.formats.layouts.columns import Columns
from podium.formats.layouts.entries import finish, typed
from podium.formats.layouts.lineups import find_lineups, finishing_place
from podium.formats.layouts.match_results import agreeing_scores
from podium.formats.layouts.seating import list_entries, with_teams
from podium.formats.layouts.slots import RANKED, TURNS, Lineup
from podium.formats.reading import Reading
from podium.formats.values.cells import is_one_of
from podium.formats.values.words import DRAWS, YES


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
        return finish(columns, entries, "names in finishing order", lineup.sides)
    if "score" in entries.columns:
        entries = agreeing_scores(columns, entries, ahead=pl.col("side") == 0)
    return finish(columns, _with_draws(columns, entries, lineup), "winner and loser", lineup.sides)


def _is_ranked(lineup: Lineup) -> bool:
    """Bare numbers over names are places, if nothing else gives the result."""
    bare = all(slot.names.header.words <= {"no"} and slot.names.textual for slot in lineup.slots[:2])
    if lineup.family == "numbers":
        return bare
    return lineup.family in (RANKED, TURNS) and finishing_place(lineup.sides[0]) == 1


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
