"""Tell whether the cells under players' names are places, scores, or wins and losses."""

import re

import polars as pl

from podium import advice
from podium.errors import PodiumError
from podium.formats.layouts.columns import Columns
from podium.formats.layouts.verdicts import verdict_columns
from podium.formats.values.cells import by_value
from podium.formats.values.words import LAST, outcome_of, place_of
from podium.history.names import name_key
from podium.history.text import as_text

ENTRIES_JUDGED = 20_000

_TIES_EXPECTED = 5
_SAYS_PLACES = re.compile(r"(?i)(?<![a-z])(?:places|placings?|placements?|positions|ranks|platzierung)")
_SAYS_POINTS = re.compile(r"(?i)(?<![a-z])(?:points|pts|punkte|puntos)")


def kind_of_result(columns: Columns, entries: pl.DataFrame) -> str:
    """The role of the entries' column "": place, score or result."""
    head = entries.head(ENTRIES_JUDGED)
    cells = as_text(head[""])
    outcomes = by_value(cells, outcome_of, pl.Float64)
    if 2 * (outcomes.is_not_null() & ~cells.str.contains(r"^[\d.,]+$")).sum() > len(cells):
        return "result"
    if columns.left_out("place") or columns.left_out("score"):
        return "score" if columns.left_out("place") else "place"
    if 2 * cells.str.contains(r"(?i)\d(?:st|nd|rd|th)").sum() > len(cells):
        return "place"
    places = head.select("row", "player", place=by_value(cells, place_of, pl.Float64))
    places = places.filter(pl.col("place") != 0)
    # Nearly every row reads 1, 2, 3 in some order, allowing for ties and for outsiders' places.
    place = pl.col("place").filter(pl.col("place") != LAST)
    ranking = (place == place.rank("min")).all() | (place == place.rank("dense")).all()
    rows = places.group_by("row").agg(ranking=ranking, last=place.max())
    if rows.height and rows["ranking"].sum() >= 0.8 * rows.height and (rows["last"] > 1).any():
        return _places_or_points(columns, places)
    _check_not_a_larger_field(columns, places.drop("player"))
    return "score"


def _places_or_points(columns: Columns, places: pl.DataFrame) -> str:
    """League points of 4, 3, 2 and 1 look just like places, and rank the players the other way round."""
    if columns.options.lowest_wins:
        return "score"
    for column in verdict_columns(columns)[:1]:
        named = by_value(column.cells.gather(places["row"]), name_key, pl.String)
        won = places["place"].filter(named == by_value(places["player"], name_key, pl.String))
        if len(won):
            return "place" if 2 * (won == 1).sum() > len(won) else "score"
    # Points keep their top figure at a smaller table, and after a tie they skip the figure below.
    place = pl.col("place")
    rows = places.group_by("row").agg(top=place.max(), skips=place.max() > place.n_unique())
    about = " ".join([columns.origin.name.rpartition("/")[2], columns.sheet.title])
    like_places = rows["top"].n_unique() > 1 or rows["skips"].any() or _SAYS_PLACES.search(about)
    if like_places and not _SAYS_POINTS.search(about):
        columns.note(f"1 is taken as the best (for points, use {advice.columns({'place': None})})")
        return "place"
    raise _either(
        columns, "The players' numbers may be places, where 1 is best, or points, where it is worst."
    )


def _check_not_a_larger_field(columns: Columns, places: pl.DataFrame) -> None:
    """Small scores from 1 up would often tie. Those that never do may be places in a race with outsiders."""
    place = places["place"]
    pairs = places.group_by("row").len().select((pl.col("len") * (pl.col("len") - 1) // 2).sum()).item()
    whole = not place.has_nulls() and place.min() == 1 and (place % 1 == 0).all()
    # The same top number each time, as in games to 10 points, is the mark of scores.
    winning = places.group_by("row").agg(pl.col("place").max())["place"]
    if (
        whole
        and places.height > 2.5 * len(winning)
        and pairs > _TIES_EXPECTED * place.n_unique()
        and not places.is_duplicated().any()
        and 2 * winning.unique_counts().sort()[-1] < len(winning)
    ):
        raise _either(columns, "The players' numbers may be scores, or places in a larger field.")


def _either(columns: Columns, cause: str) -> PodiumError:
    no_score, no_place = advice.columns({"score": None}), advice.columns({"place": None})
    return columns.refusal(cause, f"If they are places, use {no_score}. If they are scores, use {no_place}.")
