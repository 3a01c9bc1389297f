"""The games of one round, best first, still without tables."""

from dataclasses import replace

import numpy as np

from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Entrant, Event, Game
from podium.tournaments.pairing.berger import berger_round
from podium.tournaments.pairing.colours import seat
from podium.tournaments.pairing.field import Field
from podium.tournaments.pairing.solve import solve
from podium.tournaments.rules import changed_rules


def matched_games(event: Event, number: int, players: list[Entrant]) -> tuple[list[Game], list[str]]:
    """By the cheapest matching. Also returns what the organiser should know about it."""
    unplaced = [entrant.name for entrant in players if not entrant.grade and entrant.rating is None]
    if unplaced and (event.rules.system != "swiss" or event.rules.max_handicap):
        cause = f"Some players have neither a grade nor a rating: {listed(unplaced)}."
        raise TournamentError(cause, "Give them one, so that they have somewhere to start.")
    field = Field(event, number, (entrant.number for entrant in players))
    solution = solve(field)
    games = [
        seat(field, a, b)[0] if b < len(field) else Game(0, (field.entrants[a].number,))
        for a, b in solution.pairs
    ]
    ignored = f"In a field this large, the pairing could not also weigh: {', '.join(solution.ignored)}."
    return games, [ignored] * bool(solution.ignored)


def with_lots_drawn(event: Event) -> Event:
    """A round robin's field is settled at its first pairing, and with it the number of rounds."""
    if not event.lots:
        present = [e.number for e in event.entrants if e.checked_in and not e.withdrawn_from]
        lots = np.random.default_rng(event.rules.seed).permutation(present).tolist()
        event = replace(event, lots=(*lots, *[0] * (len(lots) % 2)))
    rounds = max(event.rules.cycles * (len(event.lots) - 1), len(event.rounds), 1)
    return replace(event, rules=changed_rules(event.rules, {"rounds": rounds}))


def round_robin_games(event: Event, number: int) -> tuple[list[Game], list[str]]:
    """Someone who has withdrawn forfeits. An absent player's game stays open, to be played later."""
    field = Field(event, number, filter(None, event.lots))
    games, warnings = [], []
    for places in berger_round(len(event.lots), number):
        players = tuple(event.lots[place] for place in places if event.lots[place])
        entrants = [event.entrant(player) for player in players]
        there = tuple(float(not 0 < entrant.withdrawn_from <= number) for entrant in entrants)
        game = Game(0, players)
        if len(players) == 2:
            by_strength, _ = seat(field, *(field.position[player] for player in players))
            if not all(there):
                game = replace(game, points=there, forfeit=True)
            elif by_strength.handicap:
                game = by_strength
            if game.is_open and (away := [entrant.name for entrant in entrants if entrant.is_absent(number)]):
                warnings.append(
                    f"{listed(away)} is absent: their game stays open, to be played or forfeited."
                )
        games.append(game)
    return games, warnings
