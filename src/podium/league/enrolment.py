"""Find the players that results name, and add those who are new."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from podium.history.names import name_key
from podium.league import values
from podium.league.people import People
from podium.league.transaction import Transaction
from podium.store.players import Name, Player

_MOST_COMPARISONS = 2_000_000  # of new names with known ones; a flood of newcomers is no slip of the finger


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
    if not strangers or len(strangers) * len(people.names) > _MOST_COMPARISONS:
        return {}
    from podium.history.near_misses import similar_names

    known = [name.name for name in people.names.values()]
    close = {name: [people.find(other).name for other in similar_names(name, known)] for name in strangers}
    return {name: list(dict.fromkeys(members)) for name, members in close.items() if members}
