"""Add, rename, merge and retire players, and give them aliases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from podium.errors import quoted
from podium.history.names import name_key
from podium.history.near_misses import near_misses as similar_pairs
from podium.league import edits, values
from podium.league.boards import rating, standings
from podium.league.edits import Kind, Outcome
from podium.league.errors import ConflictError
from podium.league.players import enrolment
from podium.league.players.listed import listed
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store.log import Values
from podium.store.players import Name, Player

_MOST_COMPARED = 200  # pairs of similar names


def _read(tx: Transaction, player: int) -> Values:
    return tx.people.players[player]._asdict() | {"names": [n.name for n in tx.people.names_of([player])]}


def _write(tx: Transaction, player: int, given: Values) -> None:
    people = tx.people
    old, new = people.players[player], Player(*(given[name] for name in Player._fields))
    names = {name_key(name): Name(name_key(name), name, player) for name in given["names"]}
    for key in names.keys() & people.names.keys():
        if people.names[key].player != player:
            cause = f"The name {quoted(names[key].name)} belongs to another player."
            raise ConflictError(cause, "If they are one person, merge the other name into that one.")
    if new.merged_into not in (None, old.merged_into):
        _check_merge(tx, old, people.member(new.merged_into))
    gone = [name.key for name in people.names_of([player]) if name.key not in names]
    tx.save_players([new], list(names.values()), gone)
    if new._replace(retired=old.retired) != old:
        tx.change_the_past()


def _check_merge(tx: Transaction, player: Player, into: Player) -> None:
    both = f"{quoted(player.name)} and {quoted(into.name)}"
    if tx.people.member(player.id) == into:
        raise ConflictError(f"{both} are one player already.", "There is nothing to merge.")
    groups = (tx.people.ids_of(tx.people.member(one.id).id) for one in (player, into))
    if match := matches.shared_by(tx.connection, *groups):
        raise ConflictError(f"{both} both played in match {match}.", "Correct or void that match first.")


PLAYER = Kind("player", _read, _write)


def players(tx: Transaction) -> pl.DataFrame:
    """Every member by name, with or without matches: player, player_id, matches, aliases, retired."""
    people = tx.people
    aliases: dict[int, list[str]] = {}
    for name in sorted(people.names.values()):
        if name.name != (member := people.member(name.player)).name:
            aliases.setdefault(member.id, []).append(name.name)
    plays = standings.standing(tx, tx.board())[0]["plays"].tolist()
    rows = [(p.name, p.external_id, plays[p.id], aliases.get(p.id, []), p.retired) for p in listed(tx)]
    columns: dict[str, Any] = {"player": pl.String, "player_id": pl.String, "matches": pl.Int64}
    schema = pl.Schema({**columns, "aliases": pl.List(pl.String), "retired": pl.Boolean})
    return pl.DataFrame(rows, schema, orient="row")


def likely_duplicates(tx: Transaction) -> list[tuple[str, str]]:
    """Pairs of members with much the same name who have never met, the one with fewer matches first."""
    people, board, found = tx.people, tx.board(), []
    names = [player.name for player in listed(tx) if not player.anonymous and not player.retired]
    for pair in similar_pairs(names)[:_MOST_COMPARED]:
        members = [people.find(name) for name in pair]
        one, other = (rating.trail(tx, board, member.id)["match"] for member in members)
        if not all(member.external_id for member in members) and not np.isin(one, other).any():
            found.append(pair if len(one) <= len(other) else (pair[1], pair[0]))
    return found


def knows(tx: Transaction, name: str) -> bool:
    """Whether anyone goes by this name."""
    return tx.people.called(name) is not None


def near_misses(tx: Transaction, names: Sequence[str]) -> dict[str, list[str]]:
    """For each name that would make a new player, the members with much the same name."""
    return enrolment.near_misses(tx.people, [values.name(name) for name in names])


def add_player(tx: Transaction, name: str, player_id: str | None = None) -> Outcome:
    """Add a player ahead of their first match. A `player_id`, such as a PIN, keeps namesakes apart."""
    with edits.watching(tx) as outcome:
        token = tx.head.players_token
        named = values.name(name), values.text(player_id, "player_id")
        ids, outcome.new_players, outcome.near_misses = enrolment.enrol(tx, [named])
        if tx.head.players_token != token or tx.people.member(ids[0]) not in listed(tx):
            tx.log("add", PLAYER.name, ids[0])
    return outcome


def rename(tx: Transaction, player: str, name: str) -> Outcome:
    """Show a player under a new name. The old one stays as an alias, so old files still find them."""
    member, name = tx.people.find(player), values.name(name)
    return edits.apply(tx, "rename", PLAYER, member.id, {"name": name, "names": _with(tx, member, name)})


def add_alias(tx: Transaction, player: str, alias: str) -> Outcome:
    """Let another name stand for a player."""
    member, alias = tx.people.find(player), values.name(alias)
    names = {} if tx.people.called(alias) == member else {"names": _with(tx, member, alias)}
    return edits.apply(tx, "alias", PLAYER, member.id, names)


def remove_alias(tx: Transaction, alias: str) -> Outcome:
    """Free a name for somebody else."""
    owner = tx.people.owner(alias)
    if name_key(alias) == name_key(owner.name):
        cure = "Take back the merge instead." if owner.merged_into else "Rename them first."
        raise ConflictError(f"{quoted(alias)} is a player's own name, not an alias.", cure)
    kept = [name.name for name in tx.people.names_of([owner.id]) if name.key != name_key(alias)]
    return edits.apply(tx, "alias", PLAYER, owner.id, {"names": kept})


def _with(tx: Transaction, player: Player, name: str) -> list[str]:
    names = {known.key: known.name for known in tx.people.names_of([player.id])} | {name_key(name): name}
    return [names[key] for key in sorted(names)]


def merge(tx: Transaction, player: str, into: str) -> Outcome:
    """Count one player's matches, past and future, as another's."""
    one, other = tx.people.find(player), tx.people.find(into)
    return edits.apply(tx, "merge", PLAYER, one.id, {"merged_into": other.id})


def unmerge(tx: Transaction, player: str) -> Outcome:
    """Take back a merge. The player gets every match that was entered under one of their own names."""
    owner = tx.people.owner(player)
    if owner.merged_into is None:
        raise ConflictError(f"{quoted(player)} was not merged into anyone.", "Give the name that was merged.")
    return edits.apply(tx, "unmerge", PLAYER, owner.id, {"merged_into": None})


def retire(tx: Transaction, player: str, retired: bool = True) -> Outcome:
    """Take a player's rank away, or with `retired=False` give it back. Their matches still count."""
    action = "retire" if values.flag(retired, "retired") else "reinstate"
    return edits.apply(tx, action, PLAYER, tx.people.find(player).id, {"retired": bool(retired)})
