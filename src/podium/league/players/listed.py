"""Who is listed as a member. Players are never deleted, as a void match may count again."""

from podium.league.boards import standings
from podium.league.transaction import Transaction
from podium.store import log, matches, tournaments
from podium.store.players import Player


def listed(tx: Transaction) -> list[Player]:
    """The members by name, without those whom only matches that were undone brought in."""
    people, strays = tx.people, matches.players_in_void(tx.connection)
    if strays:
        plays = standings.standing(tx, tx.board())[0]["plays"]
        idle = [one for one in strays if not plays[one] and people.players[one].rating is None]
        entered = {entry.player for entry in tournaments.entries_of(tx.connection, idle)}
        strays = set(idle) - entered - log.subjects(tx.connection, "player", idle)
    return [player for player in people.by_name if player.id not in strays]
