"""What speaks against a game so strongly that the organiser must decide."""

from collections.abc import Iterable
from itertools import combinations

from podium.tournaments.errors import listed
from podium.tournaments.event import Event, Game


def objections(event: Event, number: int, games: Iterable[Game]) -> list[str]:
    """A sentence for each rematch, forbidden pair and second bye among some games of a round."""
    found = []
    # A round robin repeats on purpose, and larger tables cannot help it.
    others = [(at, one) for at, one in enumerate(event.rounds, 1) if at != number and not event.lots]
    for game in games:
        for pair in combinations(sorted(game.players), 2):
            if pair in event.forbidden:
                found.append(f"{' and '.join(event.names(pair))} must not meet.")
        if game.is_bye or event.rules.two_player:
            same = [
                at
                for at, one in others
                if (other := one.game_of.get(game.players[0])) and set(other.players) == set(game.players)
            ]
            if same:
                what = "has a bye" if game.is_bye else "meet"
                found.append(f"{' and '.join(event.names(game.players))} {what} in round {listed(same)} too.")
    return found
