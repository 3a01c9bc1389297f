"""Read and write a Go tournament in whichever of the two formats a file has."""

import re
from pathlib import PurePath

import polars as pl

from podium.errors import InputError, quoted
from podium.formats.go.common import MAX_BYTES, Exported, Imported
from podium.formats.go.egd_read import read_table
from podium.formats.go.egd_write import write_table
from podium.formats.go.gotha_read import read_xml
from podium.formats.go.gotha_write import write_xml
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.source import Upload, fetch
from podium.history.origin import Origin
from podium.history.start import build_rating_list
from podium.tournaments.event import Event
from podium.tournaments.played_games import plain_table, split_ratings, weighted_class


def read_event(source: str | PurePath | Upload, encoding: str | None = None) -> Imported:
    file = fetch(source)
    file.check_limit("bytes", len(file.data), MAX_BYTES, "Check that this is a tournament's file.")
    return read_xml(file) if _is_xml(file) else read_table(file, encoding)


def write_event(event: Event, name: str, forfeits: bool = True) -> Exported:
    """In the format that a file name's ending stands for: .xml, or .h0 to .h9 or .txt."""
    ending = name.lower().rpartition(".")[2]
    if not event.rules.two_player:
        raise InputError(
            "Go's files hold games for two only.", "Save the standings or the cross-table instead."
        )
    if not re.fullmatch("xml|h[0-9]|txt", ending):
        raise InputError(
            f"{quoted(name)} names no tournament format.", "End it in .h9 for the EGD, or .xml for OpenGotha."
        )
    return write_xml(event) if ending == "xml" else write_table(event, forfeits)


def read(file: Upload, options: ReadOptions) -> Reading:
    """The games that count for ratings. Under the model `egf` they give the change to expect from the EGF."""
    event, _, lines = read_event(file, options.encoding)
    games = plain_table(event)
    if games.is_empty():
        raise file.error("No game in it has been played.", "Rate it once it has results.")
    table, start = split_ratings(games, file.name)
    origin = Origin(file.name, games["number"].replace_strict(lines) if lines else None)

    left_out = sum(not game.is_bye and not game.finish for one in event.rounds for game in one.games)
    notes = [f"forfeits and games without a result left out ({left_out:,})"] * bool(left_out)
    if not weighted_class(event):
        notes.append("no EGF class, so weighted like class A")
    if unrated := games.filter(pl.col("rating").is_null())["number"].n_unique():
        notes.append(f"players without a rating start at their grade's ({unrated:,})")
    layout = "an OpenGotha tournament" if _is_xml(file) else "an EGD table"
    nobody = build_rating_list(pl.DataFrame(schema={"player": pl.String, "rating": pl.Float64}), origin)
    return Reading(table, origin, layout, notes=notes, go_start=start or nobody)


def _is_xml(file: Upload) -> bool:
    return file.suffix == ".xml" or file.data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
