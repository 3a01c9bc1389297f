"""Tell which rows are one match, in a sheet with a row for each player."""

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.formats.layouts.columns import Column, Columns, listed
from podium.formats.layouts.details import date_column, match_id_columns
from podium.formats.values.words import LAST
from podium.history.origin import first_true
from podium.history.text import as_text

ROWS_JUDGED = 20_000

_CONTEXT = ("season", "year", "event", "round", "table", "game", "time", "venue")
_REUSED_SHARE = 1 / 4  # fewer repeated players than this are slips, to be reported with their row


def find_matches(columns: Columns, plain: dict[str, pl.Series]) -> tuple[pl.Series, Column | None] | None:
    """A label for each row, and the column that it came from, if it is only one."""
    players = plain.get("player_id", plain["player"])
    players = plain["player"] if players.has_nulls() else players
    ids = match_id_columns(columns)
    ids = [c for c in ids if c.chosen or c.title == "match" or _groups_players([c], players)]
    found = [date_column(columns), *map(columns.find, _CONTEXT)]
    context = [column for column in dict.fromkeys(found) if column and column not in ids]
    if ids:
        return _by_id(columns, ids, context, players)
    labels = _by_context(columns, _widened([], context, players), plain, players)
    return None if labels is None else (labels, None)


def _by_id(
    columns: Columns, ids: list[Column], context: list[Column], players: pl.Series
) -> tuple[pl.Series, Column | None]:
    labels = columns.labels(_filled_down(columns.take(ids[0])))
    _check_labels(columns, labels)
    if _repeats([labels], players) >= _REUSED_SHARE:
        # The numbers start again each day or event. Rounds to their right would be hands within a match.
        inner = columns.all[columns.all.index(ids[0]) :]
        context = [c for c in context if c.header.role != "round" or c not in inner]
        key = _widened(ids[:1], [*ids[1:], *context], players)
        if _repeats(_cells(key), players) < _REUSED_SHARE:
            return _numbered(columns, key), None
    return labels, ids[0]


def _by_context(
    columns: Columns, key: list[Column], plain: dict[str, pl.Series], players: pl.Series
) -> pl.Series | None:
    """Without ids, a match is the rows that share a date, a round, a table and so on, or a block of them."""
    labels = _numbered(columns, key) if key else pl.repeat(1, columns.height, eager=True)
    seated = pl.DataFrame({"match": labels, "player": players}).to_struct()
    clash = first_true(~seated.is_first_distinct())
    if clash is not None or "team" not in plain:  # team mates repeat a place without starting a new match
        for starts in _block_starts(columns, plain, labels, clashes=clash is not None):
            blocks = (starts | (labels != labels.shift())).fill_null(True).cum_sum()
            splits = blocks[-1] > labels.n_unique() and blocks.unique_counts().min() != 1
            if splits and not _repeats([blocks], players):
                return blocks
    if key and clash is not None:
        cause = f"No column tells the matches apart: this player has another row with the same {listed(key)}."
        cure = f"Add a column of match numbers. If it has one, use {advice.columns({'match': 'HEADER'})}."
        raise columns.refusal(cause, cure, clash)
    return labels if key else None


def _check_labels(columns: Columns, labels: pl.Series) -> None:
    """A lone "#REF!" or "l2" among numbers would take its player out of their match."""
    if labels.dtype != pl.String:
        return
    head = labels.head(10)
    if 2 * head.cast(pl.Float64, strict=False).count() <= len(head):
        return
    odd = ~labels.cast(pl.Float64, strict=False).is_finite().fill_null(False) & labels.is_not_null()
    if odd.any() and (row := first_true(odd & labels.is_unique())) is not None:
        cause = f"Match {quoted(labels[row])} has only this row, while the others have numbers."
        raise columns.refusal(cause, "Correct its number.", row)


def repeats_match_ids(columns: Columns) -> bool:
    """Whether neighbouring rows mostly share a match's id, as they do with a row for each player."""
    for column in match_id_columns(columns)[:1]:
        ids = _filled_down(column.cells.head(ROWS_JUDGED))
        return bool(3 * (ids == ids.shift()).sum() >= len(ids))
    return False


def _filled_down(cells: pl.Series) -> pl.Series:
    """Merged cells, and ditto by omission, leave a label on only the first of its rows."""
    cells = cells.fill_nan(None) if cells.dtype.is_float() else cells
    return cells.forward_fill() if cells.has_nulls() and not (cells == cells.shift()).any() else cells


def _cells(key: list[Column]) -> list[pl.Series]:
    return [
        column.cells.forward_fill() if column.header.role != "match" else _filled_down(column.cells)
        for column in key
    ]


def _head(key: list[pl.Series], players: pl.Series) -> pl.DataFrame:
    return pl.DataFrame({str(at): cells.head(ROWS_JUDGED) for at, cells in enumerate([*key, players])})


def _repeats(key: list[pl.Series], players: pl.Series) -> float:
    """The share of rows whose player already has a row under the same key."""
    head = _head(key, players)
    return 1 - head.n_unique() / max(head.height, 1)


def _groups_players(key: list[Column], players: pl.Series) -> bool:
    """Whether a key leaves most players in company. A row's own number or a player's own detail does not."""
    head = _head(_cells(key), players)
    return head.n_unique() >= 1.5 * head[:, :-1].n_unique()


def _widened(key: list[Column], candidates: list[Column], players: pl.Series) -> list[Column]:
    for column in candidates:
        if _groups_players([*key, column], players):
            key = [*key, column]
    return key


def _numbered(columns: Columns, key: list[Column]) -> pl.Series:
    """Matches counted from 1, in the order in which they first appear."""
    for column in key:
        columns.take(column)
    table = pl.DataFrame(
        [as_text(cells).str.to_lowercase().alias(str(at)) for at, cells in enumerate(_cells(key))]
    )
    first = pl.col("row").min().over(table.columns)
    return table.with_row_index("row").select(first.rank("dense").cast(pl.Int64)).to_series()


def _block_starts(
    columns: Columns, plain: dict[str, pl.Series], labels: pl.Series, *, clashes: bool
) -> list[pl.Series]:
    """Ways to split one key's rows into matches: where places, seats or names start again, or at gaps."""
    ways = []
    for values in (
        plain[name] for name in ("place", "seat") if name in plain and not plain[name].has_nulls()
    ):
        table = pl.DataFrame({"key": labels, "value": values.cast(pl.Float64)})
        seen = pl.int_range(pl.len()).over("key", "value")
        for starts in table.select(falls=pl.col("value") < pl.col("value").shift(), recurs=seen.diff() > 0):
            blocks = table.with_columns(block=starts.fill_null(True).cum_sum()).group_by("key", "block")
            ends = blocks.agg(
                low=pl.col("value").min(), high=pl.col("value").replace(LAST, 2).max(), size=pl.len()
            )
            if ((ends["low"] == 1) & (ends["high"] > 1) & (ends["high"] <= ends["size"])).all():
                ways.append(starts)
    if not clashes:
        return ways
    # The same players again and again
    table = pl.DataFrame({"key": labels, "player": plain["player"]})
    if table.group_by("key", "player").len().group_by("key").agg(pl.col("len").n_unique())["len"].max() == 1:
        ways.append(table.select(pl.int_range(pl.len()).over("key", "player").diff() > 0).to_series())
    if isinstance(columns.origin.rows, pl.Series):
        ways.insert(0, columns.origin.rows.cast(pl.Int64).diff() > 1)
    return ways
