"""Cut an event at larger tables to semi-finals or a final."""

from dataclasses import replace

from podium.tournaments import tables
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Event, Game, Round, Step
from podium.tournaments.progression import open_tables
from podium.tournaments.scoring.at_tables import rank_tables
from podium.tournaments.steps.rounds import with_tables


def cut(event: Event, players: int | None = None) -> Step:
    """Seat the best players in a further round: by default one table, which is the final."""
    size, number = event.rules.table, event.paired + 1
    players = size if players is None else players
    if event.rules.two_player or number == 1:
        raise TournamentError("There is nothing to cut.", "A cut follows rounds at tables of three or more.")
    if missing := open_tables(event, len(event.rounds) + 1):
        raise TournamentError(f"Results are missing: {missing}.", "Enter them before the cut.")
    if players > size and players % size:
        raise TournamentError(
            f"{players} players do not fill tables of {size}.", f"Cut to a multiple of {size}."
        )
    ranking, last = rank_tables(event, event.paired), event.rounds[-1]
    ranked = [(event.entrants[at], rank) for at, rank in zip(ranking.order, ranking.ranks, strict=True)]
    ranked = [
        (entrant, rank) for entrant, rank in ranked if entrant.checked_in and not entrant.is_absent(number)
    ]
    if last.cut and players >= len(last.game_of):
        raise TournamentError(f"Only {len(last.game_of)} players are left.", "Cut to fewer, or stop here.")
    seating = tables.cut(
        [entrant.number for entrant, _ in ranked], min(players, size), max(players // size, 1)
    )
    level = [entrant.name for entrant, rank in ranked if rank == ranked[players - 1][1]]
    tied = len(ranked) > players and ranked[players][1] == ranked[players - 1][1]
    warning = f"Level at the cut, and so taken by rating and then as they registered: {listed(level)}."
    one = with_tables(event, Round(draft=False, cut=True), [Game(0, table) for table in seating.tables])
    event = replace(event, rules=event.rules._replace(rounds=number)).with_round(number, one)
    return Step(event, f"Cut to {players} players for round {number}", (warning,) * tied, number)
