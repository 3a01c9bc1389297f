"""Names that are different players by the rule in `names`, but may be one person mistyped."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import polars as pl

from podium.errors import quoted
from podium.history.history import History
from podium.history.names import name_key, tidy_name, unaccented

_WORD = re.compile(r"\d+|[^\W\d_]+")
# Numbers, initials and Roman numerals are how people tell namesakes apart: "bot-2", "Ann K", "Rovers II".
_LABEL = re.compile(r"\d+|[a-z]|[ivx]{2,3}")
_SHORTEST_WITH_TYPO = 4  # Dan and Jan are two people
_EXAMPLES = 5


class _Shape(NamedTuple):
    labels: str
    letters: str
    sorted_words: str


def similar_names(name: str, names: Iterable[str]) -> list[str]:
    """Those of `names` that differ from `name` only by accents, punctuation, word order or one typo."""
    key, shape = name_key(name), _shape(name)
    return [other for other in names if _close(shape, _shape(other)) and name_key(other) != key]


def near_misses(names: Sequence[str]) -> list[tuple[str, str]]:
    """Every pair of similar names, in about linear time: such a pair is equal once each drops a letter."""
    shapes = [_shape(name) for name in names]
    table = pl.DataFrame(shapes, dict.fromkeys(_Shape._fields, pl.String), orient="row").with_row_index()
    table = table.filter(pl.col("labels").is_duplicated())
    letters, gap = pl.col("letters"), pl.col("gap")
    shortened = (
        table.filter(letters.str.len_chars() >= _SHORTEST_WITH_TYPO)
        .with_columns(gap=pl.int_ranges(letters.str.len_chars()))
        .explode("gap")
        .select("index", "labels", form=letters.str.slice(0, gap) + letters.str.slice(gap + 1))
    )
    whole = [table.select("index", "labels", form=form) for form in ("letters", "sorted_words")]
    forms = pl.concat([shortened, *whole]).select("index", form=pl.struct("labels", "form").hash()).unique()
    groups = forms.filter(pl.col("form").is_duplicated()).group_by("form").agg("index")["index"]
    pairs = {pair for group in groups.to_list() for pair in combinations(sorted(group), 2)}
    return [
        (names[a], names[b])
        for a, b in sorted(pairs)
        if _close(shapes[a], shapes[b]) and name_key(names[a]) != name_key(names[b])
    ]


def name_remarks(history: History, *, similar: bool = True) -> list[str]:
    """Which differing spellings were taken as one player, and which similar ones were not."""
    remarks = []
    if merged := _merged_spellings(history):
        remarks.append(f"Taken as one player: {_examples(merged)}.")
    ids = history.roster.ids
    settled = {name for name, key in zip(history.roster.names, ids, strict=True) if key} if ids else set()
    if similar and len(settled) < len(history.roster):
        pairs = [pair for pair in near_misses(history.roster.names) if not settled.issuperset(pair)]
        if pairs:
            cure = "To merge two, spell them alike."
            remarks.append(f"Similar names, kept as different players: {_examples(pairs)}. {cure}")
    return remarks


def _merged_spellings(history: History) -> list[list[str]]:
    typed = history.table["player"].to_frame().lazy().unique().collect(engine="streaming").to_series()
    shown = set(history.roster.names)
    spellings: dict[int, set[str]] = {}
    for name in typed.drop_nulls().cast(pl.String).to_list():
        if name not in shown and (player := history.roster.find(name)) is not None:
            spellings.setdefault(player, {history.roster.names[player]}).add(tidy_name(name))
    return sorted(sorted(group) for group in spellings.values() if len(group) > 1)


def _examples(groups: Sequence[Sequence[str]]) -> str:
    shown = "; ".join(" and ".join(map(quoted, group[:_EXAMPLES])) for group in groups[:_EXAMPLES])
    return shown + (f"; and {len(groups) - _EXAMPLES:,} more" if len(groups) > _EXAMPLES else "")


def _shape(name: str) -> _Shape:
    key = name_key(name)
    words = _WORD.findall(unaccented(key).replace("'", "")) or [key]
    labels = [word for word in words if _LABEL.fullmatch(word)]
    words = [word for word in words if word not in labels]
    return _Shape(" ".join(labels), "".join(words), "".join(sorted(words)))


def _close(a: _Shape, b: _Shape) -> bool:
    return a.labels == b.labels and (a.sorted_words == b.sorted_words or _one_typo(a.letters, b.letters))


def _one_typo(a: str, b: str) -> bool:
    """Whether at most one letter is added, dropped, changed or swapped with its neighbour."""
    if max(len(a), len(b)) < _SHORTEST_WITH_TYPO:
        return a == b
    same = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
