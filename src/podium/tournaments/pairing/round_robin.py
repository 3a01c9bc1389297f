"""Everyone meets everyone: the lots, Berger's tables, and the place that a latecomer can take."""

from dataclasses import replace

import numpy as np

from podium.errors import LimitError
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Event, Game
from podium.tournaments.pairing.colours import seat
from podium.tournaments.pairing.field import Field
from podium.tournaments.rules import MAX_ROUNDS

FREE = 0  # the lot that nobody has in an odd field


def berger_round(players: int, number: int) -> list[tuple[int, int]]:
    """White and Black at each board, from 0, for an even field. Each further cycle swaps the colours."""
    last = players - 1
    cycle, turn = divmod(number - 1, last)
    pivot = turn * (players // 2) % last  # meets the last player, while the others mirror about them
    pairs = [(last, pivot) if turn % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, players // 2)]
    return [(black, white) for white, black in pairs] if cycle % 2 else pairs


def with_lots_drawn(event: Event) -> Event:
    """A round robin's field is settled at its first pairing, and with it the number of rounds."""
    if not event.lots:
        lots = np.random.default_rng(event.rules.seed).permutation([e.number for e in event.present]).tolist()
        event = replace(event, lots=(*lots, *[FREE] * (len(lots) % 2)))
    rounds = max(event.rules.cycles * (len(event.lots) - 1), len(event.rounds), 1)
    if rounds > MAX_ROUNDS:
        cause = f"This round robin would take {rounds:,} rounds, and the most is {MAX_ROUNDS}."
        raise LimitError(cause, "Split it into sections, or choose the system swiss.")
    return replace(event, rules=event.rules._replace(rounds=rounds))


def round_robin_games(event: Event, number: int) -> tuple[list[Game], list[str]]:
    """Also returns what the organiser should know about them."""
    games = _games(event, number, _meetings(event, number))
    away = [
        event.entrant(player).name
        for game in games
        for player in game.players
        if game.is_open and event.entrant(player).is_absent(number)
    ]
    warning = f"Absent, with a game that stays open to be played or forfeited: {listed(away)}."
    return games, [warning] * bool(away)


def with_free_place_taken(event: Event, player: int) -> tuple[Event, dict[int, Game]]:
    """Give a latecomer the free lot. Returns their game, without a table, in each round that is paired."""
    event = replace(event, lots=tuple(player if lot == FREE else lot for lot in event.lots))
    games = {}
    for number, one in enumerate(event.rounds, 1):
        # Who has the bye is Berger's choice, unless the organiser has swapped them.
        if bye := next((game for game in one.games if game.is_bye), None):
            due = next(players for players in _meetings(event, number) if player in players)
            games[number] = _games(event, number, [tuple(p if p == player else bye.players[0] for p in due)])[
                0
            ]
    return event, games


def as_paired(event: Event, number: int, game: Game) -> Game:
    """A game without its result, as pairing would give it now. Its table stays, and any handicap."""
    new = _games(event, number, [game.players])[0]
    if new.handicap and not game.handicap:  # it was a forfeit from the start
        return replace(new, table=game.table)
    return replace(game, points=new.points, forfeit=new.forfeit)


def check_room(event: Event, latecomers: int) -> None:
    if latecomers > event.lots.count(FREE):
        cure = "Only an odd field has room for one more. Unpair its rounds to start again with everyone."
        raise TournamentError("This round robin is under way, and has no free place.", cure)


def _meetings(event: Event, number: int) -> list[tuple[int, ...]]:
    boards = berger_round(len(event.lots), number)
    return [tuple(event.lots[place] for place in board if event.lots[place] != FREE) for board in boards]


def _games(event: Event, number: int, meetings: list[tuple[int, ...]]) -> list[Game]:
    """Someone who has withdrawn forfeits. In a handicap game the stronger player has White."""
    field = Field(event, number, filter(None, event.lots)) if event.rules.max_handicap else None
    games = []
    for players in meetings:
        game = Game(0, players)
        there = tuple(float(not 0 < event.entrant(player).withdrawn_from <= number) for player in players)
        if not game.is_bye and not all(there):
            game = replace(game, points=there, forfeit=True)
        elif not game.is_bye and field:
            by_strength, _ = seat(field, *(field.position[player] for player in players))
            game = by_strength if by_strength.handicap else game
        games.append(game)
    return games
