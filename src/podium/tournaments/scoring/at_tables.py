"""Rank an event with three or more at a table."""

import numpy as np

from podium.compiled import Floats
from podium.tournaments.event import Event, Round
from podium.tournaments.rules import MAX_SEATS
from podium.tournaments.scoring.ranking import Ranking, strengths
from podium.tournaments.tables import Finish, final_order, rank_by_points, rank_catan


def rank_tables(event: Event, rounds: int) -> Ranking:
    """The ordinary rounds make the figures. After a cut, whoever got further stands higher."""
    rules, players = event.rules, list(event.index)
    ordinary = [one for one in event.rounds[:rounds] if not one.cut]
    games = [game for one in ordinary for game in _finishes(one)]
    byes = [game.players[0] for one in ordinary for game in one.games if game.is_bye]
    # Even steps from the top to 0 make every size of table worth the same on average.
    steps = {size: np.linspace(rules.table - 1, 0, size).tolist() for size in range(2, MAX_SEATS + 1)}
    as_win = bool(rules.bye_wins)
    by_points = rank_by_points(
        players, games, rules.points or steps, byes=byes, bye_points=None if as_win else rules.bye
    )
    points = {row.player: row for row in by_points}
    catan = {row.player: row for row in rank_catan(players, games, byes=byes if as_win else ())}
    missed = [
        sum(entrant.is_absent(at) and entrant.number not in one.game_of for at, one in enumerate(ordinary, 1))
        for entrant in event.entrants
    ]
    sign = -1 if rules.lowest_wins else 1
    score = np.array([points[player].points for player in players]) + rules.absence * np.array(missed)
    sos = _of_opponents(event, games, score)
    figures = {
        "games": np.array([points[player].games for player in players], float),
        "wins": np.array([points[player].wins for player in players], float),
        "score": score,
        "victory_points": sign * np.array([catan[player].score for player in players], float),
        "share": sign * np.array([catan[player].share for player in players], float),
        "sos": sos,
        "sosos": _of_opponents(event, games, sos),
        "sodos": _of_opponents(event, games, score, beaten=True),
        "rating": strengths(event),
    }
    ranking = Ranking(figures, rules.ranking)
    if stages := [one for one in event.rounds[:rounds] if one.cut]:
        ranked = [players[at] for at in ranking.order]
        order = final_order(ranked, *(_finishes(one, unfinished=True) for one in stages))
        made_it = [event.index[player] for player in order if any(player in one.game_of for one in stages)]
        figures["stage"] = np.zeros(len(players))
        figures["stage"][made_it] = range(len(made_it), 0, -1)
        return Ranking(figures, ("stage", *rules.ranking))
    return ranking


def _finishes(one: Round, unfinished: bool = False) -> list[list[Finish]]:
    """A round's results. With `unfinished`, a table that is still playing counts as all level."""
    return [
        [
            Finish(player, game.places[seat] if game.places else 1, game.scores[seat] if game.scores else 0)
            for seat, player in enumerate(game.players)
        ]
        for game in one.games
        if game.places or (unfinished and game.is_open)
    ]


def _of_opponents(event: Event, games: list[list[Finish]], values: Floats, beaten: bool = False) -> Floats:
    """Summed over a player's games: the opponents' mean value, or the beaten ones' part of it."""
    sums, listed = np.zeros(len(values)), values.tolist()
    for game in games:
        for own in game:
            others = (other for other in game if other is not own and (not beaten or other.place > own.place))
            sums[event.index[own.player]] += sum(listed[event.index[o.player]] for o in others) / (
                len(game) - 1
            )
    return sums
