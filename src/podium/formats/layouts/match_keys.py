"""Tell which rows are one match, in a sheet with a row for each player."""

import polars as pl

from podium.formats.layouts.columns import Column, Columns, listed
from podium.formats.layouts.details import date_column, match_id_columns
from podium.formats.values.cells import as_text, whole_labels
from podium.formats.values.words import LAST
from podium.history.origin import first_true

ROWS_JUDGED = 20_000

_CONTEXT = ("season", "year", "event", "round", "table", "game", "time", "venue")
_REUSED_SHARE = 1 / 4  # fewer repeated players than this are slips, to be reported with their row


def find_matches(columns: Columns, plain: dict[str, pl.Series]) -> tuple[pl.Series, Column | None] | None:
    """A label for each row, and the column that it came from, if it is only one."""
    players = plain.get("player_id", plain["player"])
    players = players if not players.has_nulls() else plain["player"]
    ids = [
        c
        for c in match_id_columns(columns)
        if c.chosen or c.title == "match" or _groups_players([c], players)
    ]
    date = date_column(columns)
    context = [c for role in _CONTEXT for c in columns.having(role)[:1] if c not in ids and c is not date]
    context = [c for c in (*([date] if date else []), *context) if c.cells.count()]
    if ids:
        labels = whole_labels(_filled_down(columns.take(ids[0])))
        if _repeats([labels], players) < _REUSED_SHARE:
            return labels, ids[0]
        # The numbers start again each day or event. Rounds to their right would be hands within a match.
        inner = columns.all[columns.all.index(ids[0]) :]
        context = [c for c in context if c.header.role != "round" or c not in inner]
        key = _widened([ids[0]], [*ids[1:], *context], players)
        return (
            (_numbered(columns, key), None)
            if _repeats(_cells(key), players) < _REUSED_SHARE
            else (labels, ids[0])
        )
    key = _widened([], context, players)
    labels = _numbered(columns, key) if key else pl.repeat(1, columns.height, eager=True)
    clashes = _repeats([labels], players) > 0
    if clashes or "team" not in plain:
        for starts in _block_starts(columns, plain, labels, blank_rows_too=clashes):
            blocks = (starts | (labels != labels.shift())).fill_null(True).cum_sum()
            if (
                blocks[-1] > labels.n_unique()
                and blocks.unique_counts().min() != 1
                and not _repeats([blocks], players)
            ):
                return blocks, None
    if not key:
        return None
    if clashes:
        row = first_true(
            ~pl.DataFrame({"match": labels, "player": players})
            .select(pl.struct(pl.all()).is_first_distinct())
            .to_series()
        )
        cause = (
            f"No column tells the matches apart: this player is already in a row with the same {listed(key)}."
        )
        raise columns.refusal(
            cause, "Add a column that numbers the matches, or name it with --column match=HEADER.", row
        )
    return labels, None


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
    columns: Columns, plain: dict[str, pl.Series], labels: pl.Series, *, blank_rows_too: bool
) -> list[pl.Series]:
    """Ways to split one key's rows into matches: where places or seats start again, or at blank rows."""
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
    if blank_rows_too and isinstance(columns.origin.rows, pl.Series):
        ways.append(columns.origin.rows.cast(pl.Int64).diff() > 1)
    return ways
