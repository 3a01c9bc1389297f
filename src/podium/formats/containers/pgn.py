"""The tags of chess games in PGN. The moves are passed over."""

from dataclasses import replace

import polars as pl

from podium.formats.options import ReadOptions
from podium.formats.sheet import Sheet
from podium.formats.source import Upload, encoding_notes
from podium.history.origin import Origin

_TAGS = ("Event", "Date", "UTCDate", "UTCTime", "Round", "White", "Black", "Result")
_TAG = rf'(?i)\[[ \t]*(?:{"|".join(_TAGS)})[ \t]+"(?:[^"\\]|\\.)*"[ \t]*\]'
_BYTES_AT_A_TIME = 20_000_000  # nearly all of a file is moves, which need not be held twice


def read(file: Upload, options: ReadOptions) -> list[Sheet]:
    data, encoding = file.utf8(options.encoding)
    tags = _tags(data)
    if tags.is_empty():
        raise file.error("There are no games with PGN tags.", "Each game needs White, Black and Result tags.")
    tags = tags.with_columns(game=_games(tags["tag"]))
    lines = tags.unique("game", keep="first", maintain_order=True)["line"]
    table = pl.DataFrame(
        pl.Series(name, dtype=pl.String).extend_constant(None, len(lines)).scatter(own["game"], own["value"])
        for name, own in ((name, tags.filter(tag=at)) for at, name in enumerate(_TAGS))
    )
    value = pl.all().str.replace_all(r'\\(["\\])', "$1").str.strip_chars()
    table = table.select(pl.when(~value.str.contains(r"^[-?.]*$")).then(value).name.keep())
    # An unknown month or day counts as the first.
    day = pl.col("Date").str.replace_all("??", "01", literal=True)
    table = table.with_columns(
        Date=pl.coalesce(pl.col("UTCDate") + " " + pl.col("UTCTime") + "Z", day, "UTCDate")
    )
    sheet = Sheet(table.drop("UTCDate", "UTCTime"), Origin(file.name, lines))
    named = table["White"].is_not_null() & table["Black"].is_not_null()
    notes = encoding_notes(" ".join(table["White"].head(1000).drop_nulls()), encoding)
    if not named.all():
        notes += (f"skipped games of unknown players ({(~named).sum():,})",)
    return [replace(sheet.filter(named), notes=notes)]


def _tags(data: bytes) -> pl.DataFrame:
    """Each tag's line, its position in _TAGS and its value."""
    position = {name.lower(): at for at, name in enumerate(_TAGS)}
    tag = pl.col("name").str.strip_chars("[ \t").str.to_lowercase()
    parts: list[pl.DataFrame] = []
    start, line = 0, 1
    while start < len(data) or not parts:
        stop = data.find(b"\n", start + _BYTES_AT_A_TIME) + 1 or len(data)
        lines = pl.Series("text", [data[start:stop]]).cast(pl.String).str.split("\n").explode()
        parts.append(
            lines.to_frame()
            .lazy()
            .with_row_index("line", line)
            .filter(pl.col("text").str.contains('"', literal=True))
            .with_columns(pl.col("text").str.extract_all(_TAG))
            .explode("text")
            .drop_nulls()
            .with_columns(pl.col("text").str.splitn('"', 2).struct.rename_fields(["name", "rest"]))
            .unnest("text")
            .select(
                "line",
                tag=tag.replace_strict(position, return_dtype=pl.UInt8),
                value=pl.col("rest").str.strip_chars_end("] \t").str.strip_suffix('"'),
            )
            .collect()
        )
        start, line = stop, line + len(lines) - 1
    return pl.concat(parts)


def _games(tags: pl.Series) -> pl.Series:
    """The game that each tag belongs to. The next one starts where a tag comes again."""
    starts, seen = [], 0
    for at, tag in enumerate(tags.to_list()):
        if seen >> tag & 1:
            starts.append(at)
            seen = 0
        seen |= 1 << tag
    return pl.zeros(len(tags), pl.UInt32, eager=True).scatter(starts, 1).cum_sum()
