"""From a typed table in the plain layout to a validated history.

Readers hand over: `date` as a naive Datetime; `place`, `score`, `seat` and `handicap` as numbers;
`winner`, `rated` and `lowest_wins` as Booleans; `grade` and `class` as text. Labels may be of any type.
"""

from dataclasses import replace

import numpy as np
import polars as pl

from podium import advice
from podium.compiled import Floats, Ints, frozen, writable
from podium.errors import LimitError, PodiumError, quoted
from podium.history.assemble import BLANK, FINE, NO_RESULT, TWICE, Grouping, Rows, assemble
from podium.history.checks import RESULT_COLUMNS, check_agreement, check_columns, check_values
from podium.history.distinct import distinct
from podium.history.history import History
from podium.history.limits import MAX_PLAYERS_A_MATCH
from podium.history.matches import group_matches
from podium.history.names import name_key
from podium.history.origin import Origin
from podium.history.roster import read_spellings

MICROSECONDS_A_DAY = 86_400e6


def build_history(table: pl.DataFrame, origin: Origin, remarks: tuple[str, ...] = ()) -> History:
    check_columns(table, origin)
    check_values(table, origin)
    matches = group_matches(table, origin)
    largest = _largest_match(table, matches.grouping, origin)
    spellings = read_spellings(table, origin)
    rows = Rows(
        spelling=frozen(spellings.of_row, np.int32),
        player_of_spelling=spellings.player,
        team=_team_codes(table),
        place=_numbers(table, "place"),
        score=_scores(table),
        winner=_numbers(table, "winner"),
        seat=_numbers(table, "seat"),
    )
    done = assemble(rows, matches.grouping, _days(matches.table), _rated(matches.table), largest)
    if done.fault == NO_RESULT:
        return _without_unplayed(table, origin, remarks)
    if done.fault != FINE:
        raise _explain(done.fault, done.faulty_row, table, origin)
    check_agreement(table, done.arrays, done.source_row, origin)
    roster, origin = spellings.roster(done.source_row), replace(origin, newest_first=matches.newest_first)
    return History(
        done.arrays, roster, matches.table, table, done.source_row, origin, (*remarks, *matches.remarks)
    )


def _largest_match(table: pl.DataFrame, grouping: Grouping, origin: Origin) -> int:
    sizes = grouping.stop - grouping.start
    largest = int(sizes.max())
    if largest > MAX_PLAYERS_A_MATCH:
        start = int(grouping.start[sizes.argmax()])
        row = int(grouping.row[start]) if len(grouping.row) else start
        cause = (
            f"Match {quoted(table['match'][row])} has {largest:,} players, "
            f"and the limit is {MAX_PLAYERS_A_MATCH:,}."
        )
        raise origin.error(row, cause, "Check that the match column tells matches apart.", LimitError)
    return largest


def _numbers(table: pl.DataFrame, name: str) -> Floats:
    if name not in table.columns or not table[name].count():
        return frozen(np.empty(0), np.float64)
    column = table[name]
    return frozen((column.cast(pl.Float64) if column.has_nulls() else column).to_numpy(), np.float64)


def _scores(table: pl.DataFrame) -> Floats:
    scores = _numbers(table, "score")
    if len(scores) and "lowest_wins" in table.columns:
        lowest = table.select(pl.col("lowest_wins").any().over("match")).to_series().to_numpy()
        return frozen(np.where(lowest, -scores, scores), np.float64)
    return scores


def _team_codes(table: pl.DataFrame) -> Ints:
    if "team" not in table.columns or not table["team"].count():
        return np.empty(0, np.int32)
    of_row, labels = distinct(table["team"])
    codes = {"": -1}
    return np.array([codes.setdefault(name_key(label), len(codes)) for label in labels], np.int32)[of_row]


def _days(matches: pl.DataFrame) -> Floats:
    if "date" not in matches.columns:
        return np.full(matches.height, np.nan)
    return writable(matches["date"].dt.epoch("us").to_numpy() / MICROSECONDS_A_DAY, np.float64)


def _rated(matches: pl.DataFrame) -> np.ndarray:
    if "rated" not in matches.columns:
        return np.ones(matches.height, np.bool_)
    return writable(matches["rated"].fill_null(True).to_numpy(), np.bool_)


def _without_unplayed(table: pl.DataFrame, origin: Origin, remarks: tuple[str, ...]) -> History:
    """Leave out the matches in which nobody has a result: fixtures that are still to be played."""
    results = [
        pl.col(name).cast(pl.Float64).fill_nan(None) for name in RESULT_COLUMNS if name in table.columns
    ]
    filled = pl.any_horizontal(result.is_not_null() for result in results)
    played = table.select(filled.any().over("match")).to_series()
    if not played.any():
        raise origin.error(0, "No match has a result.", "Fill in the place, score or winner column.")
    count = table["match"].filter(~played).n_unique()
    remark = (
        f"Skipped matches without a result ({count:,}), the first at row {origin.row(played.arg_min() or 0)}."
    )
    return build_history(table.filter(played), origin.filter(played), (*remarks, remark))


def _explain(fault: int, row: int, table: pl.DataFrame, origin: Origin) -> PodiumError:
    player, match = quoted(table["player"][row]), quoted(table["match"][row])
    if fault == TWICE:
        cure = "Delete the extra row, or tell namesakes apart with a player_id column."
        return origin.error(row, f"{player} appears twice in match {match}.", cure)
    if fault == BLANK:
        cure = "Fill it in, or delete the row if they did not play."
        return origin.error(row, f"{player} has no result in match {match}, while others have one.", cure)
    return origin.error(
        row,
        f"The members of team {quoted(table['team'][row])} have different results in match {match}.",
        f"Give each the team's result. If they were not one side, use {advice.columns({'team': None})}.",
    )
