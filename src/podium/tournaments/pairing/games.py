"""The games of one matched round, best first, still without tables."""

from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Entrant, Event, Game
from podium.tournaments.pairing.colours import seat
from podium.tournaments.pairing.field import Field
from podium.tournaments.pairing.solve import solve


def matched_games(event: Event, number: int, players: list[Entrant]) -> tuple[list[Game], list[str]]:
    """By the cheapest matching. Also returns what the organiser should know about it."""
    unplaced = [entrant.name for entrant in players if not entrant.has_strength]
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
