"""Split a pool by a league's boards and tournaments."""

from dataclasses import replace

from podium.league.boards import standings
from podium.league.tournaments import storage
from podium.league.transaction import Transaction
from podium.prizes.payout import Payout, Prizes
from podium.tournaments.reports import standings as tournament_standings


def board(
    tx: Transaction, prizes: Prizes, game: str | None = None, season: str | None = None, points: bool = False
) -> Payout:
    if points:
        return prizes.by_rank(standings.points_table(tx, game=game, season=season))
    return prizes.by_board(standings.leaderboard(tx, game=game, season=season))


def tournament(tx: Transaction, prizes: Prizes, name: str) -> Payout:
    event = storage.load(tx, name).event
    result = prizes.by_rank(tournament_standings.standings(event))
    played, rounds = tournament_standings.rounds_counted(event), event.rules.rounds
    unfinished = [f"These are the standings after {played} of {rounds} rounds."] if played < rounds else []
    return replace(result, remarks=(*unfinished, *tournament_standings.remarks(event), *result.remarks))
