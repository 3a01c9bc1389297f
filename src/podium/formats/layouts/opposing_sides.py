"""A row a match, with its sides in columns: numbered, by seat, home and away, white and black, or doubles.

The result is in each side's own score, place or outcome, or in a column for the whole match.
"""

import polars as pl

from podium.formats.layouts.columns import Columns, listed
from podium.formats.layouts.details import date_column
from podium.formats.layouts.entries import finish, typed
from podium.formats.layouts.finishing_order import agreeing_scores
from podium.formats.layouts.lineups import RANKED, Lineup, find_lineups, finishing_place
from podium.formats.layouts.seating import list_entries, with_teams
from podium.formats.layouts.verdicts import Sides, find_winners, scores_in, verdict_columns
from podium.formats.reading import Reading
from podium.formats.values.cells import as_text
from podium.formats.values.words import flag_of, parse_flags

_RESULTS = ("place", "winner", "score")
_ROWS_JUDGED = 20_000


def recognise(columns: Columns) -> Reading | None:
    for lineup in find_lineups(columns):
        if (lineup.family != RANKED or _in_turn_order(lineup)) and (
            reading := _read(columns.afresh(), lineup)
        ):
            return reading
    return None


def _in_turn_order(lineup: Lineup) -> bool:
    """For "First player, Second player", where the scores give the result."""
    seated = all(slot.names.header.words == {"player"} and slot.side[0].isdigit() for slot in lineup.slots)
    return seated and lineup.has("score")


def _read(columns: Columns, lineup: Lineup) -> Reading | None:
    own_results = any(map(lineup.has, ("score", "place", "result")))
    verdicts = verdict_columns(columns)
    if not own_results and all(slot.names.numeric for slot in lineup.slots):
        verdicts = [column for column in verdicts if column.numeric]  # or the numbers are scores, not names
    if not own_results and not verdicts:
        return None
    _check_every_side_scores(columns, lineup)
    entries = typed(columns, list_entries(columns, lineup))
    sides = Sides(lineup.sides, _aliases(columns, lineup))
    entries = with_verdict(columns, entries, sides) if verdicts else entries
    if not set(_RESULTS) & set(entries.columns):
        return None
    if (
        "team" in entries.columns
        and not entries.select(pl.struct("row", "team").is_duplicated().mean() > 0.75).item()
    ):
        entries = entries.drop("team")
    entries = with_teams(_with_seats(columns, entries, lineup))
    if lineup.family == "player and opponent":
        entries = _without_mirrored(columns, entries)
    if len(lineup.sides) == 2 and {"winner", "score"} <= set(entries.columns):
        entries = agreeing_scores(columns, entries, ahead=pl.col("winner"))
    return finish(columns, entries, _name(lineup, entries))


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
        return _with_places_named(columns, entries.with_columns(won), sides)
    return _with_places_named(columns, entries, sides)


def _with_places_named(columns: Columns, entries: pl.DataFrame, sides: Sides) -> pl.DataFrame:
    """For "Winner, 2nd, 3rd" beside the players. Those not named share the next place."""
    ranked = [slot for lineup in find_lineups(columns) if lineup.family == RANKED for slot in lineup.slots]
    if (
        len(sides.labels) < 3
        or "place" in entries.columns
        or any(slot.names.header.words == {"player"} for slot in ranked[1:])
    ):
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


def _check_every_side_scores(columns: Columns, lineup: Lineup) -> None:
    unscored = [slot for slot in lineup.slots if "score" not in slot.values and slot.names.sample]
    if lineup.has("score") and unscored and lineup.family != "player and opponent":
        cause = f"There is no score for {listed(slot.names for slot in unscored)}."
        cure = 'If they play in teams, say who is whose partner, as in --column "team 1 player 2=Player 2".'
        raise columns.refusal(cause, cure)


def _aliases(columns: Columns, lineup: Lineup) -> list[tuple[int, pl.Series]]:
    return [
        (lineup.sides.index(column.header.side), as_text(column.cells))
        for column in columns.all
        if column.header.side in lineup.sides
        and column.header.side
        and column.header.role not in ("score", "place")
    ]


def _with_seats(columns: Columns, entries: pl.DataFrame, lineup: Lineup) -> pl.DataFrame:
    """Only where the columns say who sat where: a model learns a seat's worth, and must not see results."""
    unseated = lineup.family in ("player and opponent", "letters") or (
        lineup.family == "colours" and len(lineup.sides) > 2
    )
    if "seat" in entries.columns or unseated or columns.left_out("seat"):
        return entries
    if lineup.family in ("numbers", RANKED) and _sorted_by_result(entries):
        return entries
    seat = pl.col("side") + 1
    if neutral := columns.find("neutral", lambda cell: flag_of(cell) is not None):
        seat = pl.when(
            ~parse_flags(columns.take(neutral), columns.origin).fill_null(False).gather(entries["row"])
        ).then(seat)
    return entries.with_columns(seat=seat)


def _sorted_by_result(entries: pl.DataFrame) -> bool:
    """Whether one column beats the next, or loses to it, more often than any seat could explain."""
    basis = next(name for name in _RESULTS if name in entries.columns)
    step = pl.col(basis).cast(pl.Float64).diff().filter(pl.col("row") == pl.col("row").shift())
    up, down = entries.head(_ROWS_JUDGED).select(up=(step > 0).sum(), down=(step < 0).sum()).row(0)
    return bool(max(up, down) >= 0.7 * (up + down))


def _without_mirrored(columns: Columns, entries: pl.DataFrame) -> pl.DataFrame:
    """A log that has each match from both players' point of view counts it once."""
    if (dates := date_column(columns) or columns.find("match") or columns.find("round")) is None:
        return entries
    own, other = (pl.col("player").filter(pl.col("side") == side).sort().str.join("\n") for side in (0, 1))
    rows = entries.group_by("row", maintain_order=True).agg(own=own, other=other)
    rows = rows.with_columns(when=as_text(dates.cells).fill_null("").gather(rows["row"]))
    rows = rows.with_columns(nth=pl.int_range(pl.len()).over("when", "own", "other"))
    pairs = rows.join(rows, left_on=["when", "nth", "own", "other"], right_on=["when", "nth", "other", "own"])
    could_be_mirrored = int(rows["other"].is_in(rows["own"].implode()).sum())
    if not pairs.height or pairs.height < 0.9 * could_be_mirrored:
        return entries
    repeats = pairs.filter(pl.col("row") > pl.col("row_right"))["row"]
    columns.note("matches listed from both sides were counted once")
    return entries.filter(~pl.col("row").is_in(repeats.implode()))


def _name(lineup: Lineup, entries: pl.DataFrame) -> str:
    if "team" in entries.columns:
        return "teams of players"
    if lineup.family in ("home and away", "player and opponent"):
        return lineup.family
    if lineup.sides == ["white", "black"]:
        return "white and black"
    if lineup.has("score") or lineup.has("place"):
        return "names with their " + ("places" if lineup.has("place") else "scores")
    return "players and a result"
