"""Compare a file with a league in each of the forms in which the league may have its matches."""

import re

import numpy as np
import polars as pl

from podium import advice
from podium.errors import quoted
from podium.history.history import History
from podium.league.boards.trails import digest
from podium.league.errors import ConflictError
from podium.league.imports.fingerprints import fingerprints, lineups, sizes_of
from podium.league.imports.recognising import EXPORT, Recognised, recognise, with_lookalikes
from podium.league.imports.same_event import RoundGame, twins
from podium.league.transaction import Transaction
from podium.store import log
from podium.store.frames import Frames
from podium.store.matches import COUNTS, UNDATED, WITHDRAWN


def compare(tx: Transaction, history: History, new: Frames, stored: Frames) -> Recognised:
    """`new` is the history in the store's columns."""
    if stored.matches.is_empty():
        return Recognised.nothing()
    stored = _dated_like(new, stored)
    member_of, players = tx.people.member_of, len(history.roster)
    file = _file(new, new.matches["fingerprint"], fingerprints(_renamed(tx, new), member_of))
    known = _known(stored, stored.matches["fingerprint"], fingerprints(_renamed(tx, stored), member_of))
    if new.results["player"].to_numpy().max() > stored.results["player"].to_numpy().max():
        known = known.with_columns(stamped=False)  # a file with newcomers is no export of this league
    found = recognise(file, known, players)
    if found.source is None and found.pairs.height < file.height and known["source"].max() != EXPORT:
        mark, sources = file_mark(history), stored.matches["source"].drop_nulls().unique()
        namesakes = [
            entry.id
            for entry in log.read(tx.connection, sources.to_list())
            if mark and entry.after.get("file") == mark
        ]
        theirs = known.join(
            stored.matches.select("id", lineups(stored, member_of)), "id", maintain_order="left"
        )
        found = with_lookalikes(found, file.with_columns(lineups(new, member_of)), theirs, namesakes)
    # A match that was corrected in both places is no longer different.
    exported = known.filter(source=EXPORT).select("id", exported="fingerprint")
    alike = found.pairs.filter("changed").join(file, "at").join(exported, ["id", "exported"], "semi")["at"]
    pairs = found.pairs.with_columns(pl.col("changed") & ~pl.col("at").is_in(alike.implode()))
    if history.go_start is not None:
        more = _of_event(tx, new).cast(pairs.schema)
        pairs = pl.concat([pairs, more.join(pairs, "at", "anti").join(pairs, "id", "anti")])
    _check_nobody_returns(tx, history, new, stored, pairs.filter(~pl.col("changed")))
    return found._replace(pairs=pairs)


def file_mark(history: History) -> int | None:
    """Stands for the name of the history's file, which may hold a person's and so is not kept."""
    name = re.split(r"[/\\]", history.origin.name)[-1]
    return digest(name.encode(errors="replace")) if "." in name else None


def _renamed(tx: Transaction, given: Frames) -> Frames:
    """With games under their present names, as an export has them."""
    return given._replace(matches=given.matches.with_columns(pl.col("game").replace(tx.settings.renamed)))


def _dated_like(new: Frames, stored: Frames) -> Frames:
    """When an export is read, its undated matches take the date of the first that has one."""
    when = pl.col("played_at")
    first = when.filter(when != UNDATED, pl.col("status") == COUNTS).min().fill_null(UNDATED)
    if new.matches["played_at"][0] == UNDATED:
        return stored
    return stored._replace(matches=stored.matches.with_columns(when.replace(UNDATED, None).fill_null(first)))


def _file(new: Frames, imported: pl.Series, exported: pl.Series) -> pl.DataFrame:
    return new.matches.select(
        "label", "played_at", at="id", size=sizes_of(new), fingerprint=imported, exported=exported
    )


def _known(stored: Frames, imported: pl.Series, exported: pl.Series) -> pl.DataFrame:
    """Void matches are among the exported ones, as an earlier export had them."""
    standing = stored.matches.with_columns(fingerprint=imported, exported=exported).filter(
        pl.col("status") != WITHDRAWN
    )
    as_imported = standing.drop_nulls("source").select(
        "id", "played_at", "source", "label", "fingerprint", stamped=False
    )
    as_exported = standing.select(
        "id",
        "played_at",
        source=pl.lit(EXPORT, pl.Int64),
        label=pl.col("id").cast(pl.String),
        fingerprint="exported",
        stamped=pl.col("source").is_null() & pl.col("instant").is_not_null(),
    )
    return pl.concat([as_imported, as_exported])


def _of_event(tx: Transaction, new: Frames) -> pl.DataFrame:
    """A tournament's file may be of an event that the league ran, or has from another kind of file."""
    lines = new.results.group_by("match", maintain_order=True).agg("player", "place").drop("match")
    games = [
        RoundGame(round_, frozenset(zip(tx.people.member_of[players].tolist(), places, strict=True)))
        for round_, (players, places) in zip(new.matches["round"], lines.iter_rows(), strict=True)
    ]
    name, day = new.matches.select("event", "played_at").row(0)
    found = twins(tx, name, [] if day == UNDATED else [day], games)
    rows = [(at, twin.match.id, twin.changed) for at, twin in found.items()]
    return pl.DataFrame(rows, ["at", "id", "changed"], orient="row")


def _check_nobody_returns(
    tx: Transaction, history: History, new: Frames, stored: Frames, settled: pl.DataFrame
) -> None:
    """An old file would bring back an erased name as a new player, and their matches with it.

    Nothing is kept of that name, so compare once more with the anonymised and the newer players as one.
    """
    people = tx.people
    erased = [player.id for player in people.players.values() if player.anonymous]
    theirs = stored.results.filter(pl.col("player").is_in(erased)).select("player", id="match")
    if theirs.is_empty():
        return
    newest = (
        stored.results.join(theirs, left_on="match", right_on="id", how="semi")["player"].to_numpy().max()
    )
    masked = np.where(np.isin(people.member_of, erased) | (people.member_of > newest), 0, people.member_of)
    newer = new.results.filter(pl.col("player") > newest).select(at="match")
    if new.matches["played_at"][0] == UNDATED:  # such matches may have been given the time of their import
        undated = pl.when(pl.col("instant").is_null()).then("played_at").otherwise(UNDATED)
        stored = stored._replace(matches=stored.matches.with_columns(played_at=undated))
    ours, known = fingerprints(new, masked), fingerprints(stored, masked)
    pairs = recognise(_file(new, ours, ours), _known(stored, known, known), len(history.roster)).pairs
    again = pairs.filter(~pl.col("changed")).join(settled, "at", "anti").join(newer, "at", "semi")
    if (again := again.join(theirs, "id")).height:
        at, match, player = again.sort("at").select("at", "id", "player").row(0)
        name = quoted(people.member(player).name)
        raise history.error(
            at,
            f"This seems to be the league's match {match}, imported before {name} was anonymised.",
            f"Write {name} for that player throughout the file or, if it is another file, "
            f"use {advice.option('all_new')}.",
            ConflictError,
        )
