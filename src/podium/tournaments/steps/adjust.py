"""The organiser's hand on the pairings. Breaking a rule is allowed here, with a warning."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from podium.errors import quoted
from podium.history.limits import MAX_HANDICAP
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Entrant, Event, Game, Step, Who
from podium.tournaments.pairing.colours import seat
from podium.tournaments.pairing.field import Field
from podium.tournaments.pairing.objections import objections
from podium.tournaments.progression import current_round, game_at, latest_round
from podium.tournaments.rules import MAX_SEATS, MAX_TABLE
from podium.tournaments.steps.rounds import with_tables


def forbid(event: Event, one: Who, other: Who, forbidden: bool = True) -> Step:
    """Keep two players apart, or with `forbidden=False` let them meet again."""
    first, second = sorted(entrant.number for entrant in _distinct(event, [one, other]))
    pairs = event.forbidden | {(first, second)} if forbidden else event.forbidden - {(first, second)}
    names = " and ".join(event.names((first, second)))
    warnings = tuple(
        f"They are paired in round {round} already."
        for round, held in enumerate(event.rounds, 1)
        if forbidden and (game := held.game_of.get(first)) and game.is_open and second in game.players
    )
    return Step(
        replace(event, forbidden=pairs), f"{'Forbade' if forbidden else 'Allowed'} {names} to meet", warnings
    )


def fix(
    event: Event,
    players: Sequence[Who],
    round: int | None = None,
    table: int | None = None,
    as_given: bool = False,
) -> Step:
    """Put players at one table, or give one player a bye. Their present games in that round are dissolved.

    Colours and handicap follow the rules, unless `as_given` makes the first player White in an even game.
    """
    entrants = _distinct(event, players)
    if event.rules.system == "round-robin":
        raise TournamentError("A round robin's games follow its table.", "Swap two players instead.")
    most = 2 if event.rules.two_player else MAX_SEATS
    if not 1 <= len(entrants) <= most:
        raise TournamentError(f"A game here has up to {most} players.", "Name them, or one player for a bye.")
    round = current_round(event) if round is None else round
    one, numbers = event.round(round), tuple(entrant.number for entrant in entrants)
    dissolved = {one.game_of[player] for player in numbers if player in one.game_of}
    _check_open(round, *dissolved)
    event = _present(event, entrants, round)
    game = Game(0, numbers)
    if event.rules.two_player and len(numbers) == 2 and not as_given:
        game = _by_the_rules(event, round, numbers)
    game = replace(game, fixed=True)
    one = with_tables(event, one.with_games(g for g in one.games if g not in dissolved), [game])
    event = event.with_round(round, one)
    if table is not None and not game.is_bye:
        event = move(event, one.game_of[numbers[0]].table, table, round).event
    warnings = objections(event, round, [game])
    if freed := [p for old in dissolved for p in old.players if p not in numbers]:
        warnings.append(
            f"Now without a game: {listed(event.names(sorted(freed)))}. Pair round {round} again."
        )
    what = "a bye for " if game.is_bye else "a game for "
    return Step(
        event, f"Fixed {what}{listed(event.names(numbers), ' and ')} in round {round}", tuple(warnings)
    )


def swap(event: Event, first: Who, second: Who, round: int | None = None) -> Step:
    """Two players trade places. Two opponents thereby trade colours, and keep their own points."""
    entrants = _distinct(event, [first, second])
    round = latest_round(event) if round is None else round
    one, (a, b) = event.round(round), (entrant.number for entrant in entrants)
    touched = {one.game_of[player] for player in (a, b) if player in one.game_of}
    if not touched:
        raise TournamentError(f"Neither of them has a game in round {round}.", "Fix one, or pair the round.")
    event, changed = _present(event, entrants, round), []
    for game in touched:
        players = tuple({a: b, b: a}.get(player, player) for player in game.players)
        if set(players) == set(game.players):
            seats = [game.players.index(player) for player in players]
            results = {name: getattr(game, name) for name in ("points", "places", "scores")}
            moved: dict[str, Any] = {
                name: values and tuple(values[at] for at in seats) for name, values in results.items()
            }
            new = replace(game, players=players, colours_known=True, **moved)
        else:
            _check_open(round, game)
            duel = event.rules.two_player and not game.is_bye
            new = _by_the_rules(event, round, players) if duel else Game(0, players)
        changed.append(replace(new, table=game.table, fixed=True))
    event = event.with_round(round, one.with_games([g for g in one.games if g not in touched] + changed))
    warnings = objections(event, round, changed)
    warnings += [f"{e.name} now has no game." for e in entrants if e.number not in event.round(round).game_of]
    return Step(event, f"Swapped {' and '.join(event.names((a, b)))} in round {round}", tuple(warnings))


def move(event: Event, table: int, to: int, round: int | None = None) -> Step:
    """Play a game at another table. A game that is there takes the table left free."""
    round = latest_round(event) if round is None else round
    game_at(event, round, table)
    if not 1 <= to <= MAX_TABLE:
        raise TournamentError(f"There is no table {to}.", f"Give a number from 1 to {MAX_TABLE:,}.")
    one = event.round(round)
    games = (replace(game, table={table: to, to: table}.get(game.table, game.table)) for game in one.games)
    return Step(
        event.with_round(round, one.with_games(games)), f"Moved table {table} of round {round} to {to}"
    )


def set_handicap(event: Event, table: int, stones: int, round: int | None = None) -> Step:
    """Change the stones that Black receives at one table."""
    round = latest_round(event) if round is None else round
    game = game_at(event, round, table)
    if not event.rules.two_player or not 0 <= stones <= MAX_HANDICAP:
        raise TournamentError(
            f"This game cannot have {stones} stones.", f"Games for two have 0 to {MAX_HANDICAP}."
        )
    one = event.round(round)
    games = (replace(other, handicap=stones) if other is game else other for other in one.games)
    summary = f"Set the handicap at table {table} of round {round} to {stones}"
    return Step(event.with_round(round, one.with_games(games)), summary)


def _by_the_rules(event: Event, round: int, players: Sequence[int]) -> Game:
    return seat(Field(event, round, players), 0, 1)[0]


def _distinct(event: Event, players: Sequence[Who]) -> list[Entrant]:
    entrants = [event.find(who) for who in players]
    if len({entrant.number for entrant in entrants}) < len(entrants):
        raise TournamentError("The same player is named twice.", "Name different players.")
    return entrants


def _present(event: Event, entrants: Sequence[Entrant], round: int) -> Event:
    """Giving someone a game says that they are there."""
    for entrant in entrants:
        if not entrant.checked_in or 0 < entrant.withdrawn_from <= round:
            state = "has withdrawn" if entrant.checked_in else "has not checked in"
            raise TournamentError(f"{quoted(entrant.name)} {state}.", "Bring them into the tournament first.")
    return event.with_entrants(replace(entrant, absent=entrant.absent - {round}) for entrant in entrants)


def _check_open(round: int, *games: Game) -> None:
    for game in games:
        if game.has_result:
            raise TournamentError(f"Table {game.table} of round {round} has a result.", "Clear it first.")
