"""A row a match, with its sides in columns: numbered, by seat, home and away, white and black, or doubles.

The result is in each side's own score, place or outcome, or in a column for the whole match.
"""

import polars as pl

from podium import advice
from podium.formats.layouts.columns import Columns, listed
from podium.formats.layouts.details import date_column, handicaps
from podium.formats.layouts.entries import finish, typed
from podium.formats.layouts.lineups import find_lineups
from podium.formats.layouts.match_results import agreeing_scores, with_verdict
from podium.formats.layouts.seating import list_entries, with_teams
from podium.formats.layouts.slots import RANKED, TURNS, Lineup
from podium.formats.layouts.verdicts import Sides, verdict_columns
from podium.formats.reading import Reading
from podium.formats.values.cells import is_one_of
from podium.formats.values.words import flag_of, parse_flags
from podium.history.text import as_text

_RESULTS = ("place", "winner", "score")
_ROWS_JUDGED = 20_000
_STRETCH = 60  # pairs of neighbours


def recognise(columns: Columns) -> Reading | None:
    for lineup in find_lineups(columns):
        if lineup.family != RANKED and (reading := _read(columns.afresh(), lineup)):
            return reading
    return None


def unplayed(columns: Columns) -> Reading | None:
    """Matches that have no result yet, with every side in first place."""
    for lineup in find_lineups(columns)[:1]:
        for slot in lineup.slots:
            slot.values = {
                role: c for role, c in slot.values.items() if role not in ("place", "score", "result")
            }
        entries = typed(columns, list_entries(columns, lineup)).with_columns(place=1)
        return finish(columns, _arranged(columns, entries, lineup), "fixtures", lineup.sides)
    return None


def _read(columns: Columns, lineup: Lineup) -> Reading | None:
    own_results = any(map(lineup.has, ("score", "place", "result")))
    verdicts = verdict_columns(columns)
    if not own_results and not verdicts:
        return None
    _check_every_side_scores(columns, lineup)
    entries = typed(columns, list_entries(columns, lineup))
    sides = Sides(lineup.sides, _aliases(columns, lineup))
    entries = with_verdict(columns, entries, sides) if verdicts else entries
    if not set(_RESULTS) & set(entries.columns):
        return None
    if not own_results and _numbers_are_scores(columns, lineup, entries):
        return None
    entries = _arranged(columns, entries, lineup)
    if lineup.family == "player and opponent":
        entries = _without_mirrored(columns, entries)
    if len(lineup.sides) == 2 and {"winner", "score"} <= set(entries.columns):
        entries = agreeing_scores(columns, entries, ahead=pl.col("winner"))
    return finish(columns, entries, _name(lineup, entries), lineup.sides)


def _arranged(columns: Columns, entries: pl.DataFrame, lineup: Lineup) -> pl.DataFrame:
    """With their teams, seats and handicaps."""
    if "team" in entries.columns and 4 * entries.select("row", "team").is_unique().sum() > entries.height:
        entries = entries.drop("team")  # teams of one are factions or clubs
    if lineup.sides == ["white", "black"] and (stones := handicaps(columns)) is not None:
        entries = entries.with_columns(handicap=stones.gather(entries["row"]) * entries["side"])
    return with_teams(_with_seats(columns, entries, lineup))


def _numbers_are_scores(columns: Columns, lineup: Lineup, entries: pl.DataFrame) -> bool:
    """Numbers under "Red" and "Blue" are scores if the winner's is nearly always highest, or else ids."""
    slots = [slot.names for slot in lineup.slots]
    if not all(names.numeric and names.header.role == "player" and not names.chosen for names in slots):
        return False
    verdicts = [column for column in verdict_columns(columns) if column.title in columns.used]
    if lineup.sides in (["white", "black"], ["home", "away"]) or any(column.numeric for column in verdicts):
        return False
    if "winner" not in entries.columns:
        return True
    number = pl.col("player").cast(pl.Float64, strict=False) * (-1 if columns.options.lowest_wins else 1)
    ahead = (number == number.max().over("row")).filter(pl.col("winner"))
    return bool(entries.head(_ROWS_JUDGED).select(ahead.mean().fill_null(1)).item() >= 0.9)


def _check_every_side_scores(columns: Columns, lineup: Lineup) -> None:
    unscored = [slot for slot in lineup.slots if "score" not in slot.values and slot.names.sample]
    if lineup.has("score") and unscored and lineup.family != "player and opponent":
        cause = f"There is no score for {listed(slot.names for slot in unscored)}."
        example = advice.columns({"team 1 player 2": "Player 2"})
        raise columns.refusal(cause, f"If they play in teams, say who is whose partner: use, say, {example}.")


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
    pieces = lineup.family == "colours" and len(lineup.sides) > 2
    unseated = pieces or lineup.family in ("player and opponent", "letters", RANKED)
    if "seat" in entries.columns or unseated or columns.left_out("seat"):
        return entries
    if lineup.family in ("numbers", TURNS) and _sorted_by_result(entries):
        return entries
    seat = pl.col("side") + 1
    if neutral := columns.find("neutral", lambda cell: flag_of(cell) is not None):
        away_for_both = parse_flags(columns.take(neutral), columns.origin).fill_null(False)
        seat = pl.when(~away_for_both.gather(entries["row"])).then(seat)
    elif venue := next((c for c in columns.having("venue") if "neutral" in c.sample), None):
        seat = pl.when(~is_one_of(columns.take(venue), frozenset({"neutral"})).gather(entries["row"])).then(
            seat
        )
    return entries.with_columns(seat=seat)


def _sorted_by_result(entries: pl.DataFrame) -> bool:
    """Whether one column beats the next, or loses to it, more often than any seat could explain.

    One long stretch of that is enough, as whoever keeps a sheet may change their habit.
    """
    basis = next(name for name in _RESULTS if name in entries.columns)
    step = pl.col(basis).cast(pl.Float64).diff().filter(pl.col("row") == pl.col("row").shift())
    signs = entries.head(_ROWS_JUDGED).select(step.filter(step != 0).sign()).to_series().drop_nans()
    stretch = (signs.rolling_mean(_STRETCH).abs() >= 0.9).any()
    return bool(len(signs) and (stretch or abs(float(signs.sum())) >= 0.4 * len(signs)))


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
