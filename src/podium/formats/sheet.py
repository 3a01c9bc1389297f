"""Find the table in a grid of cells: below any title, and under the headers that its author gave it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import polars as pl

from podium.formats.headers import parse_header
from podium.formats.values.dates import is_date
from podium.history.origin import Origin

HEAD_ROWS = 50  # the header is among this many filled rows

Row = Sequence[str | None]

_VALUE = re.compile(r"[-+(]?\d[\d\s.,:/+T-]*(?:[ap]m|Z|\))?", re.IGNORECASE)
_TELLING_ROLES = {"player", "team", "match", "date", "score", "place", "result", "rating", "grade"}


@dataclass(frozen=True)
class Sheet:
    """Columns are text, unless they come from a frame or a Parquet file. Blank rows are gone."""

    table: pl.DataFrame
    origin: Origin
    name: str = ""  # within a workbook
    decimal_point: bool = True  # false where the separator leaves the comma free to mark decimals
    notes: tuple[str, ...] = ()
    typed: bool = False  # whether text is text because its author said so
    title: str = ""  # what stands above the header

    def filter(self, kept: pl.Series) -> "Sheet":
        if kept.all():
            return self
        return replace(self, table=self.table.filter(kept), origin=self.origin.filter(kept))


def find_header(rows: Sequence[Row]) -> tuple[int, int]:
    """The index of the row that is most like a header, and a score for that likeness."""
    best, best_score, settled_width = 0, -len(rows[0]) - 1 if rows else 0, 0
    filled = list(islice(((at, cells) for at, row in enumerate(rows) if (cells := _filled(row))), HEAD_ROWS))
    for at, cells in filled:
        if len(cells) <= settled_width:  # only a wider row takes over from one that is all words
            continue
        values = [cell for cell in cells if _VALUE.fullmatch(cell)]
        headers = [parse_header(cell) for cell in cells if not _VALUE.fullmatch(cell)]
        roles = {
            h.role for h in headers if h.words or h.family not in ("numbers", "letters")
        } & _TELLING_ROLES
        counting = values == [str(n + 1) for n in range(len(values))] and (roles or best_score < 2)
        dated = len(values) > 1 and len(values) >= len(cells) - 1 and all(map(is_date, values))
        corner = dated and len(values) == len(cells)  # the names below have no header
        if dated or (len(values) > 1 and counting):
            values = []  # they head places, seats or matches
        score = len(cells) + 2 * len(roles) - len(values) * (1 if roles else 2)
        if score > best_score:
            best, best_score = at, score
            settled_width = len(cells) + corner if not values and (roles or at == filled[0][0]) else 0
        elif values and len(cells) > 2 and best_score > len(cells):
            break  # the results have begun
    return best, best_score


def sheet_of_grid(grid: pl.DataFrame, origin: Origin) -> Sheet:
    """`grid` is all text, and its first row is the source's first."""
    head = grid.head(20 * HEAD_ROWS).rows()
    if not any(map(_filled, head)):
        return Sheet(pl.DataFrame(), origin)
    at = find_header(head)[0]
    titles, first = _titles(head, at)
    body = grid.slice(first)
    kept = [n for n, column in enumerate(body) if titles[n] or column.null_count() < body.height]
    body = body[:, kept]
    body.columns = unique_titles([titles[n] or f"(column {n + 1})" for n in kept])
    title = " ".join(cell for row in head[:at] for cell in _filled(row))
    sheet = without_blank_rows(Sheet(body, replace(origin, rows=first + 1), title=title))
    # Files pasted together, and printed pages, repeat the header.
    same = [pl.nth(n) == cell for n, cell in enumerate(head[at][n] for n in kept) if cell][:3]
    if len(same) > 1 and (sheet.table.select(same[0]).to_series()).any():
        sheet = sheet.filter(~sheet.table.select(pl.all_horizontal(same).fill_null(False)).to_series())
    return sheet


def without_blank_rows(sheet: Sheet) -> Sheet:
    if not sheet.table.width or not all(column.has_nulls() for column in sheet.table):
        return sheet
    return sheet.filter(sheet.table.select(pl.any_horizontal(pl.all().is_not_null())).to_series())


def unique_titles(titles: Sequence[str]) -> list[str]:
    """A repeated header is numbered: "Score", "Score [2]"."""
    uses: Counter[str] = Counter()
    unique: dict[str, None] = {}
    for title in titles:
        name = title
        while name in unique:
            uses[title] += 1
            name = f"{title} [{uses[title] + 1}]"
        unique[name] = None
    return list(unique)


def _titles(rows: Sequence[Row], at: int) -> tuple[list[str], int]:
    """The headers, with any merged cells above "Name, Score, Name, Score", and the body's first row."""
    for upper in (at - 1, at):
        if 0 <= upper < len(rows) - 1 and _is_second_tier(rows[upper + 1]) and len(_filled(rows[upper])) > 1:
            titles, group = [], ""
            for above, below in zip(rows[upper], rows[upper + 1], strict=True):
                group = _tidy(above) or (group if _tidy(below) else "")
                titles.append(f"{group} {_tidy(below)}".strip())
            if len(set(_filled(titles))) == len(_filled(titles)):
                return titles, upper + 2
    return [_tidy(cell) for cell in rows[at]], at + 1


def _is_second_tier(row: Row) -> bool:
    cells = _filled(row)
    repeated = {parse_header(cell) for cell, uses in Counter(cells).items() if uses > 1}
    telling = any(not header.side and header.role in ("player", "score", "place") for header in repeated)
    return telling and not any(map(_VALUE.fullmatch, cells))


def _tidy(cell: str | None) -> str:
    return " ".join((cell or "").replace("\ufeff", "").split())


def _filled(row: Row) -> list[str]:
    return [text for cell in row if (text := _tidy(cell))]
