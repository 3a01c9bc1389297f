"""How far an event has come, and whether it still stands as someone last saw it."""

from collections.abc import Sequence

from podium.errors import quoted
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Event, Game

_LOOK_AGAIN = "Nothing was changed. Look at the round as it is now."


def round_in_play(event: Event) -> int:
    """The round that players look for: the last one paired, or 0.

    Where rounds are paired ahead, it is the one that results have reached, or the next once that is done.
    """
    if not event.rules.planned:
        return event.paired
    paired = event.rounds[: event.paired]
    begun = max((at for at, one in enumerate(paired, 1) if any(g.has_result for g in one.games)), default=1)
    waiting = (at for at, one in enumerate(paired, 1) if at >= begun and any(g.is_open for g in one.games))
    return next(waiting, event.paired)


def latest_round(event: Event) -> int:
    """The round that the pairing list shows: the last one paired, or the next if it has fixed games."""
    if not event.rounds:
        raise TournamentError(f"No round of {quoted(event.name)} is paired yet.", "Pair one first.")
    return (
        event.paired + 1
        if event.paired < len(event.rounds) and current_round(event) > event.paired
        else event.paired
    )


def current_round(event: Event) -> int:
    """The round that is being played or, between rounds, prepared."""
    last = event.paired
    return last if last and any(game.is_open for game in event.round(last).games) else last + 1


def round_to_pair(event: Event) -> int:
    """The running round, if someone in it lacks a game, and otherwise the next."""
    last = event.paired
    running = last and any(game.is_open for game in event.round(last).games)
    return last if running and not event.lots and event.waiting(last) else last + 1


def running_round(event: Event) -> int | None:
    """The last round paired, while a latecomer could still be given a game in it."""
    last = event.rounds[event.paired - 1] if event.paired else None
    closed = not last or last.cut or event.lots or not any(game.is_open for game in last.games)
    return None if closed else event.paired


def is_past_the_end(event: Event, round: int) -> bool:
    """Whether no ordinary round of this number is to come."""
    if event.rounds and event.rounds[-1].cut:
        return True
    return round > event.rules.rounds and not (event.rules.more_rounds and not event.lots)


def game_at(event: Event, round: int, table: int) -> Game:
    for game in event.round(round).games:
        if game.table == table and not game.is_bye:
            return game
    raise TournamentError(f"Round {round} has no game at table {table}.", "See the round's pairings.")


def open_tables(event: Event, before: int) -> str:
    """The games without a result in the earlier rounds, in words."""
    tables = ([game.table for game in one.games if game.is_open] for one in event.rounds[: before - 1])
    return "; ".join(f"round {at}, table {listed(found)}" for at, found in enumerate(tables, 1) if found)


def check_seated(event: Event, round: int, table: int, players: Sequence[int]) -> None:
    if not any((g.table, g.players) == (table, tuple(players)) for g in event.round(round).games):
        raise TournamentError(f"This game of round {round} has been changed meanwhile.", _LOOK_AGAIN)


def check_in_play(event: Event, round: int | None) -> None:
    """For a helper's correction: later rounds may have been paired on an earlier one's results."""
    if round is not None and round < round_in_play(event):
        raise TournamentError(f"Only the organiser can still correct round {round}.", "Ask them to.")


def check_last(event: Event, round: int) -> None:
    if round != len(event.rounds):
        raise TournamentError(f"Round {round} is not the last one that has games.", _LOOK_AGAIN)


def check_paired(event: Event, rounds: int) -> None:
    if rounds != event.paired:
        raise TournamentError(f"The last round that is paired is {event.paired}, not {rounds}.", _LOOK_AGAIN)
