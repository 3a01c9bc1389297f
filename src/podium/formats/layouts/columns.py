"""A sheet's columns, each with what its header and its first cells say about it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import polars as pl

from podium import advice
from podium.errors import PodiumError, SettingError, choose_from, quoted
from podium.formats.headers import Header, parse_header
from podium.formats.options import ReadOptions
from podium.formats.sheet import Sheet
from podium.formats.values.cells import ABSENCES, BLANKS, whole_labels, word
from podium.formats.values.numbers import is_number, parse_numbers
from podium.formats.values.words import place_of
from podium.history.history import PLAIN_COLUMNS
from podium.history.names import name_key
from podium.history.origin import Origin
from podium.history.text import as_text

_SAMPLE_CELLS = 300
_COPY = re.compile(r"(.+?)(?: \[\d+\]|\.\d|_duplicated_\d+)")  # as Podium, pandas and Polars mark a repeat
_TAG = re.compile(r"[pt]-? ?\d")
_REPEATABLE = ("player", "team", "score", "place", "result")


@dataclass(frozen=True, eq=False)
class Column:
    title: str
    header: Header
    cells: pl.Series
    chosen: bool = False  # by the user, so its cells are not second-guessed

    @cached_property
    def sample(self) -> list[str]:
        """The first cells that hold something, in lower case."""
        top = self.cells.head(20 * _SAMPLE_CELLS)
        filled = (top if top.count() >= _SAMPLE_CELLS else self.cells).drop_nulls()
        cells = as_text(filled.head(_SAMPLE_CELLS)).drop_nulls().to_list()
        return [text for text in map(word, cells) if text not in BLANKS and text not in ABSENCES]

    def share(self, test: Callable[[str], object]) -> float:
        passed = sum(uses for cell, uses in Counter(self.sample).items() if test(cell))
        return passed / max(len(self.sample), 1)

    def mostly(self, test: Callable[[str], object]) -> bool:
        """A typo must not hide what a column is: it has to be reported, with its row."""
        return self.share(test) >= 0.5

    @cached_property
    def numeric(self) -> bool:
        names = self.header.role in ("player", "player_id", "team")  # where P1 and T2 are no places
        return self.mostly(
            lambda cell: is_number(cell) or (place_of(cell) is not None and not (names and _TAG.match(cell)))
        )

    @cached_property
    def textual(self) -> bool:
        return bool(self.sample) and not self.numeric


@dataclass
class Columns:
    """Also keeps the account of one attempt to read them: the columns used, and what was skipped."""

    sheet: Sheet
    options: ReadOptions
    all: list[Column]
    used: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @property
    def origin(self) -> Origin:
        return self.sheet.origin

    @property
    def height(self) -> int:
        return self.sheet.table.height

    @property
    def absent(self) -> set[str]:
        """The user's own mark for someone who did not play."""
        return set() if self.options.absent is None else {word(str(self.options.absent))}

    def afresh(self) -> "Columns":
        return Columns(self.sheet, self.options, self.all, notes=list(self.sheet.notes))

    def filter(self, kept: pl.Series) -> "Columns":
        """The same attempt, on fewer rows."""
        columns = [replace(column, cells=column.cells.filter(kept)) for column in self.all]
        return replace(self, sheet=self.sheet.filter(kept), all=columns)

    def having(self, role: str, side: str = "") -> list[Column]:
        """The columns in a role, best first."""
        found = [c for c in self.all if (c.header.role, c.header.side) == (role, side)]
        return sorted(found, key=lambda c: (not c.chosen, c.header.preference))

    def find(self, role: str, test: Callable[[str], object] | None = None) -> Column | None:
        """The best column in a role, of those whose cells mostly pass the test."""
        return next((c for c in self.having(role) if test is None or c.chosen or c.mostly(test)), None)

    def take(self, column: Column) -> pl.Series:
        self.used.add(column.title)
        return column.cells

    def keep_type(self, plain: str, *sources: pl.Series) -> None:
        """Have the results give a plain column the type that a frame's columns for it share."""
        dtype, *others = {cells.dtype for cells in sources}
        labels = dtype.is_numeric() or dtype in (pl.Categorical, pl.Enum)
        if not others and (dtype in (pl.Date, pl.Datetime) if plain == "date" else labels):
            origin = replace(self.origin, types={**self.origin.types, plain: dtype})
            self.sheet = replace(self.sheet, origin=origin)

    def labels(self, cells: pl.Series) -> pl.Series:
        return cells if self.sheet.typed else whole_labels(cells)

    def titles_used(self) -> list[str]:
        return [title for title in self.sheet.table.columns if title in self.used]

    def numbers(self, cells: pl.Series, origin: Origin, kind: str) -> pl.Series:
        return parse_numbers(
            cells, origin, kind, self.options.decimal, decimal_point=self.sheet.decimal_point
        )

    def left_out(self, plain: str) -> bool:
        return any(not title and name_key(key) == plain for key, title in self.options.columns.items())

    def note(self, text: str, count: object = 1) -> None:
        """Add to the account, unless the count, which takes the place of {}, is zero."""
        if count:
            self.notes.append(text.replace("({})", f"({count:,})"))

    def refusal(self, cause: str, cure: str, row: int | None = None) -> PodiumError:
        return self.origin.error(row, cause, cure)


def label_columns(sheet: Sheet, options: ReadOptions) -> Columns:
    """The columns that hold something, less those that the user left out."""
    headers = _headers(sheet.table.columns)
    columns = [Column(cells.name, header, cells) for cells, header in zip(sheet.table, headers, strict=True)]
    columns = [replace(c, header=Header(words=c.header.words)) if _counts_players(c) else c for c in columns]
    chosen = [_chosen(key, title, columns, sheet.origin) for key, title in options.columns.items() if title]
    dropped = {column.title for column in chosen}
    for key, title in options.columns.items():
        if not title:
            dropped |= _meant_by(key, columns, sheet.origin)
    # The user's choice for a role shuts out the columns that would have had it.
    taken = {(c.header.role, c.header.side, c.header.member) for c in chosen if c.header.role}
    filled = [column for column in columns if column.cells.count() or sheet.table.is_empty()]
    kept = [c for c in filled if (c.header.role, c.header.side, c.header.member) not in taken]
    position = {title: at for at, title in enumerate(sheet.table.columns)}
    columns = sorted([*chosen, *(c for c in kept if c.title not in dropped)], key=lambda c: position[c.title])
    return Columns(sheet, options, columns, notes=list(sheet.notes))


def listed(columns: Iterable[Column], most: int = 12) -> str:
    titles = [quoted(column.title) for column in columns]
    return ", ".join(titles[:most]) + (", ..." if len(titles) > most else "")


def _headers(titles: list[str]) -> list[Header]:
    """The repeats in "Player, Score, Player, Score" are numbered sides."""
    known = set(titles)
    bases = [found[1] if (found := _COPY.fullmatch(t)) and found[1] in known else t for t in titles]
    uses, seen = Counter(bases), Counter[str]()
    headers = []
    for base in bases:
        header = parse_header(base)
        seen[base] += 1
        if uses[base] > 1 and header.role in _REPEATABLE:
            header = replace(header, **{"member" if header.side else "side": str(seen[base])})  # type: ignore[arg-type]
        headers.append(header)
    return headers


def _counts_players(column: Column) -> bool:
    header = column.header
    return header.plural and header.role == "player" and not header.side and column.share(str.isdigit) == 1


def _chosen(key: str, title: str, columns: list[Column], origin: Origin) -> Column:
    exact = [column for column in columns if column.title == str(title)]
    found = exact or [column for column in columns if name_key(column.title) == name_key(str(title))]
    if not found:
        cure = f"The columns are {listed(columns, 40)}."
        if title in PLAIN_COLUMNS and any(column.title == key for column in columns):
            cure = f"Your own header comes second, as in {advice.columns({title: key})}."
        raise origin.error(None, f"There is no column {quoted(title)}.", cure)
    if name_key(key) == name_key(found[0].title) and key not in PLAIN_COLUMNS:
        # A player's own column, whatever its header looks like
        return Column(found[0].title, Header(), found[0].cells, chosen=True)
    if not (header := parse_header(key)).role:
        raise _unknown(key, origin)
    return Column(found[0].title, replace(header, preference=-1), found[0].cells, chosen=True)


def _meant_by(key: str, columns: list[Column], origin: Origin) -> set[str]:
    """The titles that the option `columns` leaves out."""
    titled = {column.title for column in columns if name_key(column.title) == name_key(key)}
    if (plain := name_key(key)) not in PLAIN_COLUMNS:
        if not titled:
            raise _unknown(key, origin)
        return titled
    if plain == "winner":
        return {c.title for c in columns if c.header.role == "result" or c.header.side == "winner"}
    return {column.title for column in columns if column.header.role == plain}


def _unknown(key: str, origin: Origin) -> SettingError:
    cause = f"{quoted(key)} is no kind of column that Podium knows."
    cure = choose_from(key, PLAIN_COLUMNS) + ' A side may be added, as in "player 2" or "home score".'
    return SettingError(cause, cure, source=origin.name)
