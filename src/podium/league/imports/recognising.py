"""Tell which of a file's matches a league already has.

Neither labels nor content can settle that match by match: two files may both number from 1, and two
real games may end alike. So a file is compared as a whole with each *source*: an earlier file with
its continuations, or the league as it would be exported. Only if it is a version of that source are
the matches that they share taken to be the same.

Frames here have a row a match, in order: `label`, `fingerprint` and `played_at`. The file's also have
`at` (the position), `size`, and `exported` (the fingerprint with merged players as one). The league's
have `id`, `source`, and `stamped` (whether the league's own clock dated the match).
"""

from typing import NamedTuple

import polars as pl

from podium.league.imports.aligning import MANY_PLAYERS, PAIRS, alignments, unlikely
from podium.store.matches import UNDATED

EXPORT = 0  # as a source

# The matches that must agree for each one that does not. Results that agree on several dates are
# hardly chance, but a few players can produce any results on one day.
_ACROSS_DATES, _OTHERWISE = 2, 10
_SEVERAL_DATES = 3
_BEYOND_CHANCE = 1 / 5  # among many players, chance cannot make this share of the labels agree


class Recognised(NamedTuple):
    pairs: pl.DataFrame  # `at`, `id`, and whether the match is `changed` in the file
    source: int | None  # that the file continues
    doubt: int  # in how many matches it agrees with a source, if that is too few to tell and yet most

    @classmethod
    def nothing(cls) -> "Recognised":
        return cls(pl.DataFrame(schema=PAIRS), None, 0)


def recognise(file: pl.DataFrame, known: pl.DataFrame, players: int) -> Recognised:
    pairs, continued = Recognised.nothing().pairs, None
    for source, earlier in _likeliest_first(file, known):
        rest = file.join(pairs, "at", "anti", maintain_order="left")
        if rest.is_empty() or (source == EXPORT and continued):
            continue
        earlier = earlier.join(pairs, "id", "anti", maintain_order="left")
        if source == EXPORT:
            found = _by_label(rest.with_columns(fingerprint="exported"), earlier, players)
        else:
            found = _as_version(rest, earlier, players)
        if found is not None:
            pairs = pl.concat([pairs, found.select(pairs.columns)])
            continued = continued or source
    return Recognised(pairs, continued or None, 0)


def with_lookalikes(
    found: Recognised, file: pl.DataFrame, known: pl.DataFrame, namesakes: list[int]
) -> Recognised:
    """Pair the matches that are left with those of a source that may well be the same file, edited.

    That is one that has the same `lineup` of players under the same labels on several dates, as after a
    new column or another way of reading it. Or it agrees in half of its matches, which may be chance,
    and is among the `namesakes`: the sources whose file had the same name.
    """
    rest = file.join(found.pairs, "at", "anti")
    earlier = known.filter(pl.col("source") != EXPORT).join(found.pairs, "id", "anti")
    both = rest.join(earlier.unique(["source", "label"], keep="last"), "label").with_columns(
        changed=pl.col("fingerprint") != pl.col("fingerprint_right"),
        alike=(pl.col("lineup") == pl.col("lineup_right")),
    )
    doubt = 0
    for (source,), shared in sorted(both.partition_by("source", as_dict=True).items(), reverse=True):
        alike, agreeing = shared.filter("alike"), shared.height - int(shared["changed"].sum())
        on_several_dates = (
            alike["played_at"].n_unique() >= _SEVERAL_DATES and 2 * alike.height > shared.height
        )
        half_agrees = 2 * agreeing >= shared.height
        if on_several_dates or (half_agrees and source in namesakes):
            pairs = pl.concat([found.pairs, shared.select(found.pairs.columns)])
            return Recognised(pairs, found.source or source, 0)
        doubt = max(doubt, agreeing * half_agrees)
    return found._replace(doubt=doubt)


def _likeliest_first(file: pl.DataFrame, known: pl.DataFrame) -> list[tuple[int, pl.DataFrame]]:
    def sharing(*keys: str) -> pl.DataFrame:
        forms = file, file.with_columns(fingerprint="exported")
        parts = known.filter(pl.col("source") != EXPORT), known.filter(source=EXPORT)
        return pl.concat(part.join(form, keys, "semi") for part, form in zip(parts, forms, strict=True))

    stamped = known.filter("stamped").join(file, ["label", "played_at"], "semi")
    shared = pl.concat([sharing("fingerprint"), stamped.head(1)]).group_by("source").agg(shared=pl.len())
    same = sharing("fingerprint", "label").group_by("source").agg(same=pl.len())
    ranked = (
        shared.join(same, "source", "left").fill_null(0).sort("same", "shared", "source", descending=True)
    )
    sources = known.join(shared, "source", "semi", maintain_order="left").partition_by("source", as_dict=True)
    return [(source, sources[source,]) for source in ranked["source"]]


def _as_version(file: pl.DataFrame, earlier: pl.DataFrame, players: int) -> pl.DataFrame | None:
    """Of the ways to see the file as a version of an earlier one, that in which most matches agree."""
    found = _by_label(file, earlier, players)
    if found is None:
        found = _by_sequence(file, earlier)
    if found is not None and not found["changed"].any():
        return found
    ways = [way for way in (found, *alignments(file, earlier, players)) if way is not None]
    return max(ways, key=lambda pairs: (~pairs["changed"]).sum(), default=None)


def _by_label(file: pl.DataFrame, earlier: pl.DataFrame, players: int) -> pl.DataFrame | None:
    """A file that has grown, shrunk or been corrected, while its matches kept their labels."""
    both = file.join(earlier.unique("label", keep="last"), "label").with_columns(
        changed=pl.col("fingerprint") != pl.col("fingerprint_right")
    )
    agreeing = both.filter(~pl.col("changed"))
    needed = _ACROSS_DATES if agreeing["played_at"].n_unique() > 1 else _OTHERWISE
    mostly = agreeing.height >= max(1, needed * (both.height - agreeing.height))
    telling = players >= MANY_PLAYERS and agreeing.height >= max(_OTHERWISE, _BEYOND_CHANCE * both.height)
    timed = 2 * both.filter("stamped", played_at=pl.col("played_at_right")).height > both.height
    differing = both.height - agreeing.height
    if not (mostly or telling or timed or unlikely(agreeing, differing, [both.height], players)):
        return None
    # Where labels are row numbers, a row that was put in shifts those below it. Those are not changed.
    shifted = _by_content(
        *(part.join(agreeing, "label", "anti", maintain_order="left") for part in (file, earlier))
    )
    if shifted.height < _OTHERWISE and file["played_at"][0] == UNDATED:  # a few may be alike by chance
        shifted = shifted.clear()
    changed = both.filter("changed").join(shifted, "at", "anti").join(shifted, "id", "anti")
    return pl.concat([agreeing, changed, shifted], how="diagonal")


def _by_sequence(file: pl.DataFrame, earlier: pl.DataFrame) -> pl.DataFrame | None:
    """The same run of matches under other labels, over the time that both cover."""
    pairs = _by_content(file, earlier)
    if dated := file["played_at"][0] != UNDATED:
        file, earlier = _during(file, earlier), _during(earlier, file)
    unpaired = min(file.join(pairs, "at", "anti").height, earlier.join(pairs, "id", "anti").height)
    faults = unpaired + int((pairs["id"].diff() < 0).sum())
    return pairs if pairs.height >= max(_OTHERWISE * faults, 1 if dated else _OTHERWISE) else None


def _by_content(file: pl.DataFrame, earlier: pl.DataFrame) -> pl.DataFrame:
    """Pair the first match of some content with the first, the second with the second, and so on."""
    nth = pl.int_range(pl.len()).over("fingerprint").alias("nth")
    pairs = file.with_columns(nth).join(
        earlier.with_columns(nth), ["fingerprint", "nth"], maintain_order="left"
    )
    return pairs.select("at", "id", changed=False)


def _during(matches: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    times = others["played_at"]
    return matches.filter(pl.col("played_at").is_between(pl.lit(times.min()), pl.lit(times.max())))
