"""Import a history: all or nothing, and safe to repeat."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from podium import advice
from podium.errors import SettingError, choose_from, quoted
from podium.formats.values.words import LAST
from podium.history.build import build_history
from podium.history.history import History
from podium.history.near_misses import name_remarks, near_misses
from podium.history.origin import first_true
from podium.league import clock, edits, values
from podium.league.boards import rating
from podium.league.edits import Kind, Outcome
from podium.league.errors import ConflictError
from podium.league.imports.comparing import compare, file_mark
from podium.league.imports.fingerprints import fingerprints
from podium.league.imports.recognising import Recognised
from podium.league.matches.corrections import MATCH
from podium.league.matches.histories import MATCH_DETAILS
from podium.league.players import starts
from podium.league.players.enrolment import enrol
from podium.league.tournaments import storage
from podium.league.transaction import Transaction
from podium.store import frames, matches
from podium.store.frames import Frames
from podium.store.log import Values
from podium.store.matches import COUNTS, UNDATED, WITHDRAWN, Line

# What to do with a match that differs from when its file was last imported
WHEN_CHANGED = ("refuse", "update", "keep", "add")
_MOST_PAIRS = 8
_UPDATED = ("game", "event", "round", "event_class", "rated", "lowest_wins", "fingerprint")


@dataclass
class Imported(Outcome):
    added: int = 0
    known: int = 0  # matches that the league had already
    updated: int = 0
    remarks: list[str] = field(default_factory=list)


def _read(tx: Transaction, entry: int) -> Values:
    span = tx.entry(entry).after
    return {"counts": not matches.any_withdrawn(tx.connection, span["first"], span["last"])}


def _write(tx: Transaction, entry: int, new: Values) -> None:
    if new["counts"]:
        raise ConflictError("An import that was undone cannot be redone.", "Import the file again.")
    span = tx.entry(entry).after
    matches.change_status(tx.connection, span["first"], span["last"], COUNTS, WITHDRAWN)
    tx.change_the_past()
    storage.record_lost_games(tx)


IMPORT = Kind("import", _read, _write)


def import_history(tx: Transaction, history: History, changed: str, all_new: bool, utc: bool) -> Imported:
    """With `utc`, the history's times are in UTC, and otherwise in the league's time zone."""
    if changed not in WHEN_CHANGED:
        raise SettingError(
            f"{quoted(changed)} is no value for changed.", choose_from(str(changed), WHEN_CHANGED)
        )
    done = Imported(remarks=[*history.remarks, *name_remarks(history, similar=False)])
    with edits.watching(tx, outcome=done):
        roster, entries = history.roster, tx.head.last_entry
        _check_dates(history)
        named = list(zip(roster.names, roster.ids or [None] * len(roster), strict=True))
        ids, done.new_players, done.near_misses = enrol(tx, named)
        done.remarks += _taken_by_id(tx, roster.names, ids)
        new = _as_frames(tx, history, np.array(ids))
        if (ruled := _by_the_games_rules(tx, history)) is not None:
            # The fingerprints stay those of the file, as a rule may change before the file comes again.
            as_read, new = new.matches["fingerprint"], _as_frames(tx, ruled, np.array(ids))
            new = new._replace(matches=new.matches.with_columns(as_read))
        if utc and "date" in history.matches:
            wall = clock.wall_clocks(new.matches["played_at"], tx.settings.zone)
            new = new._replace(matches=new.matches.with_columns(instant="played_at", played_at=wall))
        stored = frames.read_all(tx.connection, tx.head.last_match)
        pairs, source, doubt = Recognised.nothing() if all_new else compare(tx, history, new, stored)
        if doubt:
            done.remarks.append(
                f"This is taken for another file, though {doubt:,} of its matches are in an earlier one. "
                "If it is that file with edits, undo this import and correct those matches instead."
            )
        differing = pairs.filter("changed").sort("at")
        if differing.height and changed == "refuse":
            raise _changed_error(history, differing)
        if changed == "update":
            for at, match in differing.select("at", "id").iter_rows():
                _update(tx, match, new.between(at, at))
            done.updated = differing.height
        elif changed == "add":
            pairs = pairs.filter(~pl.col("changed"))
        done.known, done.added = pairs.height - done.updated, len(history) - pairs.height
        first = tx.head.last_match + 1
        if done.added:
            if history.go_start is not None and tx.board().model.go:
                starts.start_newcomers(tx, history.go_start, stored)
            _add(tx, new, pairs["at"], source)
        if done.added or tx.head.last_entry > entries:
            span = {"first": first, "last": tx.head.last_match, "steps": tx.head.last_entry - entries}
            after = {"counts": True, "updated": done.updated, "file": file_mark(history), **span}
            tx.log("import", IMPORT.name, tx.head.last_entry + 1, {"counts": False}, after)
        rating.check_boards(tx)
    done.remarks += _similar_newcomers(tx, done)
    return done


def _by_the_games_rules(tx: Transaction, history: History) -> History | None:
    """The history with the lowest score winning in the games that have that rule, if it has any of them."""
    table = history.table
    if not {"game", "score"} <= set(table.columns) or not tx.settings.titles:
        return None
    titles = table["game"].drop_nulls().unique()
    lowest = [t for t in titles if str(t).strip() and tx.settings.lowest_wins(tx.title(t, add=True))]
    if not lowest:
        return None
    ruled, changes = pl.col("game").is_in(lowest).any().over("match"), {}
    if "place" in table:
        # Places that are given stand, but a reader also makes them from the scores where it meets a DNF.
        place, score = pl.col("place"), pl.col("score")
        falling, rising = (score.rank("min", descending=way).fill_null(LAST) for way in (True, False))
        made = (place == LAST).any() & place.eq_missing(falling).all().over("match")
        turned = ruled & made & (pl.col("lowest_wins").is_null() if "lowest_wins" in table else True)
        ruled &= place.is_null().all().over("match") | made
        changes["place"] = pl.when(turned).then(rising.over("match")).otherwise(place)
    changes["lowest_wins"] = pl.col("lowest_wins").fill_null(ruled) if "lowest_wins" in table else ruled
    return build_history(table.with_columns(**changes), history.origin)


def _similar_newcomers(tx: Transaction, done: Imported) -> list[str]:
    """`near_misses` compares them with earlier members alone."""
    with_ids = {player.name for player in tx.people.by_external_id.values()}
    pairs = [pair for pair in near_misses(done.new_players) if not with_ids.issuperset(pair)]
    shown = "; ".join(" and ".join(map(quoted, pair)) for pair in pairs[:_MOST_PAIRS])
    more = f"; and {len(pairs) - _MOST_PAIRS:,} more" if len(pairs) > _MOST_PAIRS else ""
    how = advice.worded("merge them", terminal="use `podium player merge`", page="merge them under Players")
    return [f"Similar names: {shown}{more}. If two are one person, {how}."] if pairs else []


def _check_dates(history: History) -> None:
    if "date" in history.matches:
        times = history.matches["date"].dt.epoch("us")
        first, end = clock.plausible_span()
        # A simulation may run on into any future. A slip leaps there.
        leaps = (times.diff() > 366 * clock.DAY).fill_null(True)
        if (at := first_true((times < first) | ((times >= end) & leaps))) is not None:
            raise history.error(at, *clock.implausible(times[at]))


def _taken_by_id(tx: Transaction, names: list[str], ids: list[int]) -> list[str]:
    """A player_id outranks the name, which deserves a word where the two disagree."""
    people = tx.people
    odd = [
        f"{quoted(name)} as {quoted(people.member(id_).name)}"
        for name, id_ in zip(names, ids, strict=True)
        if people.called(name) != people.players[id_]
    ]
    return (
        [f"Going by player_id, took {len(odd):,} under other names, such as {', '.join(odd[:3])}."]
        if odd
        else []
    )


def _as_frames(tx: Transaction, history: History, ids: Any) -> Frames:
    """The history in the store's columns, with each match's position for its id."""
    arrays, table = history.arrays, history.matches
    texts = {name: _texts(table[plain], name) for plain, name in MATCH_DETAILS.items() if plain in table}
    if "game" in texts:
        titles = texts["game"].drop_nulls().unique(maintain_order=True)
        texts["game"] = texts["game"].replace({game: tx.title(game, add=True) for game in titles})
    of_matches = pl.DataFrame({"id": np.arange(len(history)), **texts}).with_columns(
        label=table["match"].cast(pl.String).str.replace_all("\0", ""),
        played_at=table["date"].dt.epoch("us") if "date" in table else pl.lit(UNDATED),
        rated=table["rated"].fill_null(True) if "rated" in table else True,
        lowest_wins=table["lowest_wins"].fill_null(False) if "lowest_wins" in table else False,
        status=COUNTS,
    )
    given = {name: history.column(name) for name in ("score", "seat", "handicap", "team", "grade")}
    lines = {
        name: _texts(column, name) if name in ("team", "grade") else column.cast(pl.Float64).fill_nan(None)
        for name, column in given.items()
        if column is not None
    }
    match, side = history.match_of_row, history.side_of_row
    placed = {"side": side - arrays.first_side[match], "place": arrays.place[side]}
    of_results = pl.DataFrame({"match": match, "player": ids[arrays.player], **placed, **lines})
    _check_nobody_twice(tx, history, tx.people.member_of[ids])
    new = frames.complete(Frames(of_matches, of_results.sort("match", "player")))
    return new._replace(matches=new.matches.with_columns(fingerprints(new)))


def _texts(column: pl.Series, what: str) -> pl.Series:
    text = column.cast(pl.String)
    checked = {typed: values.text(typed, what) for typed in text.drop_nulls().unique()}
    return text.replace({typed: tidy for typed, tidy in checked.items() if typed != tidy})


def _check_nobody_twice(tx: Transaction, history: History, members: Any) -> None:
    """Two names in the file may be one member's."""
    if len(np.unique(members)) < len(members):
        seats = pl.DataFrame({"match": history.match_of_row, "member": members[history.arrays.player]})
        if (row := first_true(seats.is_duplicated())) is not None:
            match, member = seats.row(row)
            cause = f"{quoted(tx.people.players[member].name)} is in this match twice, under two names."
            raise history.error(match, cause, "Correct the file, or take back the alias or the merge.")


def _changed_error(history: History, differing: pl.DataFrame) -> Exception:
    at, match, _ = differing.row(0)
    others = f", as do {differing.height - 1:,} more" if differing.height > 1 else ""
    return history.error(
        at,
        f"This file was imported before, and this match differs from the league's match {match}{others}.",
        advice.worded(
            f"Use {advice.option('changed', 'update')} to correct the league, "
            f"{advice.option('changed', 'keep')} to leave it, {advice.option('changed', 'add')} if such "
            f"matches are further ones, or {advice.option('all_new')} if this is another file altogether.",
            page="Choose what to do under “Matches that have changed”.",
        ),
        ConflictError,
    )


def _update(tx: Transaction, match: int, new: Frames) -> None:
    row = new.matches.row(0, named=True)
    changes = {name: row[name] for name in _UPDATED}
    if row["played_at"] not in (UNDATED, tx.match(match).played_at):
        changes |= {"played_at": row["played_at"], "instant": row["instant"]}
    if tx.match(match).source is None:  # the fingerprint of a match that was sent with an id is not ours
        del changes["fingerprint"]
    lines = new.results.sort("side", "player").select(Line._fields).rows()
    edits.edit(tx, "correct", MATCH, match, changes | {"lines": lines})


def _add(tx: Transaction, new: Frames, known: pl.Series, source: int | None) -> None:
    first, entry = tx.head.last_match + 1, tx.head.last_entry + 1
    wanted = np.ones(new.matches.height, np.bool_)
    wanted[known.to_numpy()] = False
    ids, owner = first - 1 + wanted.cumsum(), new.results["match"].to_numpy()
    of_matches = new.matches.with_columns(id=ids, source=pl.lit(source or entry, pl.Int64)).filter(wanted)
    # Undated matches stay so for as long as the league has no dates. After that, they are played now.
    if of_matches["played_at"][0] == UNDATED and matches.any_dated(tx.connection):
        times = {"played_at": clock.wall_clock(tx.now(), tx.settings.zone), "instant": tx.now()}
        of_matches = of_matches.with_columns(pl.lit(at, pl.Int64).alias(name) for name, at in times.items())
    frames.add_all(
        tx.connection, Frames(of_matches, new.results.with_columns(match=ids[owner]).filter(wanted[owner]))
    )
    tx.head = tx.head._replace(last_match=int(ids[-1]))
