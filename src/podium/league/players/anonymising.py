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
from podium.store import frames, log, matches
from podium.store.log import Values
from podium.store.matches import Line
from podium.store.players import Name

_PERSONAL = ("name", "names", "external_id")


def anonymise(tx: Transaction, player: str) -> Outcome:
    """Erase a player's names and id for good, also from notes and team labels. Their matches stay."""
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
        longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        mention = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
        blot = functools.partial(mention.sub, nameless[0].name)
        for match in matches.read(tx.connection, _mentioning(tx, mention)):
            clean = _blotted(blot, match._asdict())
            matches.replace(tx.connection, match._replace(note=clean["note"], lines=clean["lines"]))
        for entry in entries:
            if entry.kind == MATCH.name:
                log.redact(tx.connection, entry, functools.partial(_blotted, blot))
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


def _mentioning(tx: Transaction, mention: re.Pattern[str]) -> list[int]:
    """The matches whose note or team labels hold the name."""
    stored, found = frames.read_all(tx.connection, tx.head.last_match), set()
    for frame, match, text in ((stored.matches, "id", "note"), (stored.results, "match", "team")):
        texts = [one for one in frame[text].drop_nulls().unique() if mention.search(one)]
        found |= set(frame.filter(pl.col(text).is_in(texts))[match])
    return sorted(found)


def _blotted(blot: Callable[[str], str], match: Values) -> Values:
    clean: dict[str, Any] = {}
    if match.get("note"):
        clean["note"] = blot(match["note"])
    if "lines" in match:
        lines = map(Line._make, match["lines"])
        clean["lines"] = tuple(line._replace(team=line.team and blot(line.team)) for line in lines)
    return match | clean
