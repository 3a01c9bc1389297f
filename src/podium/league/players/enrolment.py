"""Find the players that results name, and add those who are new."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from podium.history.names import name_key
from podium.history.near_misses import near_misses as similar_pairs
from podium.history.near_misses import similar_names
from podium.league import values
from podium.league.players.people import People
from podium.league.transaction import Transaction
from podium.store.players import Name, Player

_FEW = 4  # names; more are quicker to compare all at once
_NAMESAKE = re.compile(r"(.+) (?:\([^()]+\)|[^\W\d]\.?)")  # such as "Ann (2)" and "Ann K"


class Enrolled(NamedTuple):
    ids: list[int]  # of the players who own the names, merged or not
    new_players: list[str]
    near_misses: dict[str, list[str]]  # for a new player, the members with much the same name


def enrol(tx: Transaction, named: Iterable[tuple[str, str | None]]) -> Enrolled:
    """Each is a name and perhaps a `player_id`, which outranks the name and keeps namesakes apart."""
    people, ids = tx.people, []
    changed: dict[int, Player] = {}
    names: dict[str, Name] = {}
    by_new_id: dict[str, Player] = {}

    def called(name: str) -> Player | None:
        found = people.names.get(key := name_key(name)) or names.get(key)
        return found and (changed.get(found.player) or people.players[found.player])

    for name, external in named:
        known = external and (people.by_external_id.get(external) or by_new_id.get(external))
        player = known or called(name)
        while external and player and player.external_id not in (None, external):
            name = f"{name} ({external})"
            player = called(name)
        if player is None:
            name, external = values.name(name), values.text(external, "player_id")
            player = Player(len(people.players) + len(names) + 1, name, external)
            changed[player.id], names[name_key(name)] = player, Name(name_key(name), name, player.id)
        elif external and player.external_id is None:
            player = changed[player.id] = player._replace(external_id=values.text(external, "player_id"))
            tx.change_the_past()  # the id alters `reading_order`
        if external:
            by_new_id[external] = player
        ids.append(player.id)
    if changed:
        tx.save_players(list(changed.values()), list(names.values()))
    new = [name.name for name in names.values()]
    return Enrolled(ids, new, near_misses(people, new))


def near_misses(people: People, names: Sequence[str]) -> dict[str, list[str]]:
    """For each of these names that nobody has, the members who go by a similar one."""
    strangers = [name for name in names if people.called(name) is None]
    if not strangers or not people.names:
        return {}
    known = [name.name for name in people.names.values()]
    if len(strangers) <= _FEW:
        pairs = [(other, name) for name in strangers for other in similar_names(name, known)]
    else:
        pairs = similar_pairs([*known, *strangers])
    by_key = {name_key(name): name for name in strangers}
    namesakes = (found for other in known if (found := _NAMESAKE.fullmatch(other)))
    pairs += [(found[0], by_key[key]) for found in namesakes if (key := name_key(found[1])) in by_key]
    close: dict[str, list[str]] = {}
    for other, name in pairs:
        if (owner := people.called(other)) and people.called(name) is None:
            members = close.setdefault(name, [])
            if (member := people.member(owner.id).name) not in members:
                members.append(member)
    return close
