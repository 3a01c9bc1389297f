"""Erase a player's names from a league, and keep their matches."""

import functools
import re
from collections.abc import Callable
from typing import Any

import polars as pl

from podium.history.names import name_key
from podium.league import edits
from podium.league.edits import Outcome
from podium.league.matches.corrections import MATCH
from podium.league.players.members import PLAYER
from podium.league.tournaments.identities import forget_players
from podium.league.transaction import Transaction
from podium.store import access, frames, log, matches
from podium.store.log import Entry, Values
from podium.store.matches import Line
from podium.store.players import Name

_PERSONAL = ("name", "names", "external_id")
_WORDLIKE = re.compile(r"[^\W\d_]{2}")

Blot = Callable[[str], str]


def anonymise(tx: Transaction, player: str) -> Outcome:
    """Erase a player's names and id for good, wherever free text holds them. Their matches stay."""
    people = tx.people
    ids = people.ids_of(people.find(player).id)
    names = people.names_of(ids)
    entries = log.latest(tx.connection, tx.head.last_entry + 1, None, edited=True)
    own = [entry for entry in entries if entry.kind == PLAYER.name and entry.subject in ids]
    # An alias that was removed still stands in the log, and perhaps in a note.
    spellings = {name.name for name in names} | {n for entry in own for n in entry.before.get("names", ())}

    with edits.watching(tx) as outcome:
        nameless = [
            people.players[id_]._replace(name=_pseudonym(tx, id_), external_id=None, anonymous=True)
            for id_ in ids
        ]
        new_names = [Name(name_key(one.name), one.name, one.id) for one in nameless]
        tx.save_players(nameless, new_names, [name.key for name in names])
        forget_players(tx, ids)
        _blot_out(tx, spellings, nameless[0].name, entries)
        for entry in own:
            log.redact(tx.connection, entry, lambda old: {k: v for k, v in old.items() if k not in _PERSONAL})
        tx.change_the_past()
        tx.log("anonymise", PLAYER.name, ids[0])
        tx.erased = True
    return outcome


def _pseudonym(tx: Transaction, player: int) -> str:
    name = f"Anonymous {player}"
    while (owner := tx.people.called(name)) and owner.id != player:
        name += "*"
    return name


def _blot_out(tx: Transaction, spellings: set[str], pseudonym: str, entries: list[Entry]) -> None:
    """From notes, team labels, matches' ids and labels, links' labels and the log's authors."""
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    mention = re.compile(rf"(?<![^\W_])(?:{longest_first})(?![^\W_])", re.IGNORECASE)

    def blot(text: str) -> str:
        return mention.sub(lambda _: pseudonym, text)

    def blot_code(code: str) -> str:
        """In r-7, neither part is the name of the player R or of the player 7."""
        return mention.sub(lambda found: pseudonym if _WORDLIKE.search(found[0]) else found[0], code)

    for match in matches.read(tx.connection, _mentioning(tx, blot, blot_code)):
        clean = match._replace(**_blotted(blot, match._asdict()))
        reference, label = (code and blot_code(code) for code in (match.reference, match.label))
        if reference and matches.with_reference(tx.connection, reference) not in (None, match.id):
            reference = f"{reference} ({match.id})"
        tx.rewrite(clean._replace(reference=reference, label=label))
    for entry in entries:
        if entry.kind == MATCH.name:
            log.redact(tx.connection, entry, functools.partial(_blotted, blot))
    log.rename_authors(tx.connection, blot_code)
    tx.who = blot_code(tx.who)
    for token in access.all_tokens(tx.connection):
        access.write(
            tx.connection,
            token._replace(label=blot_code(token.label), created_by=blot_code(token.created_by)),
        )


def _mentioning(tx: Transaction, blot: Blot, blot_code: Blot) -> list[int]:
    """The matches that have something to blot out."""
    stored, found = frames.read_all(tx.connection, tx.head.last_match), set()
    for frame, match, column, clean in (
        (stored.matches, "id", "note", blot),
        (stored.matches, "id", "reference", blot_code),
        (stored.matches, "id", "label", blot_code),
        (stored.results, "match", "team", blot),
    ):
        texts = [text for text in frame[column].drop_nulls().unique() if clean(text) != text]
        found |= set(frame.filter(pl.col(column).is_in(texts))[match])
    return sorted(found)


def _blotted(blot: Blot, match: Values) -> Values:
    clean: dict[str, Any] = {}
    if match.get("note"):
        clean["note"] = blot(match["note"])
    if "lines" in match:
        lines = map(Line._make, match["lines"])
        clean["lines"] = tuple(line._replace(team=line.team and blot(line.team)) for line in lines)
    return match | clean
