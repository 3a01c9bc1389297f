"""The tags of chess games in PGN. The moves are passed over."""

import re

import polars as pl

from podium.formats.options import ReadOptions
from podium.formats.sheet import Sheet
from podium.formats.source import Upload
from podium.history.origin import Origin

_TAGS = ("Event", "Date", "UTCDate", "UTCTime", "Round", "White", "Black", "Result")
_TAG = re.compile(rf'\[[ \t]*({"|".join(_TAGS)})[ \t]+"((?:[^"\\\n]|\\.)*)"[ \t]*\]', re.IGNORECASE)


def read(file: Upload, options: ReadOptions) -> list[Sheet]:
    text = file.utf8(options.encoding)[0].decode()
    games: list[dict[str, str]] = []
    lines, line, counted_to = [], 1, 0
    for tag in _TAG.finditer(text):
        name = tag[1].lower()
        if not games or name in games[-1]:
            line += text.count("\n", counted_to, tag.start())
            counted_to = tag.start()
            games.append({})
            lines.append(line)
        games[-1][name] = tag[2]
    if not games:
        raise file.error("There are no games with PGN tags.", "Each game needs White, Black and Result tags.")
    table = pl.DataFrame(
        {tag: pl.Series([game.get(tag.lower()) for game in games], dtype=pl.String) for tag in _TAGS}
    )
    value = pl.all().str.replace_all(r'\\(["\\])', "$1").str.strip_chars()
    table = table.select(pl.when(~value.str.contains(r"^[-?.]*$")).then(value).name.keep())
    # An unknown month or day counts as the first.
    day = pl.col("Date").str.replace_all("??", "01", literal=True)
    table = table.with_columns(
        Date=pl.coalesce(pl.col("UTCDate") + " " + pl.col("UTCTime") + "Z", day, "UTCDate")
    )
    sheet = Sheet(table.drop("UTCDate", "UTCTime"), Origin(file.name, pl.Series(lines)))
    named = table["White"].is_not_null() & table["Black"].is_not_null()
    notes = () if named.all() else (f"skipped games of unknown players ({(~named).sum():,})",)
    kept = sheet.filter(named)
    return [Sheet(kept.table, kept.origin, notes=notes)]
