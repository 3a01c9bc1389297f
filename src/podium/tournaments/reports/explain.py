"""Answer "why this pairing?" for any system."""

from podium.errors import quoted
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Event, Game, Who
from podium.tournaments.pairing.explain import explain_game, explain_instead
from podium.tournaments.pairing.objections import objections
from podium.tournaments.progression import game_at, latest_round
from podium.tournaments.steps.seating import explain_table


def explain(event: Event, key: Who, round: int | None = None, instead: Who | None = None) -> list[str]:
    """Sentences about a table or a player's game, or about why that player did not meet `instead`."""
    round = latest_round(event) if round is None else round
    one = event.round(round)
    player = event.find(key).number if isinstance(key, str) else game_at(event, round, key).players[0]
    if (game := one.game_of.get(player)) is None:
        return [_why_unpaired(event, round, player)]
    names = event.names(game.players)
    heading = (
        f"{names[0]} has a bye" if game.is_bye else f"{listed(names, ' and ')} play at table {game.table}"
    )
    lines = [f"{heading} in round {round}.", *objections(event, round, [game])]
    if game.fixed:
        lines.append("The organiser set this by hand.")
    if instead is not None and (other := event.find(instead).number) not in game.players:
        return [*lines, *_why_not(event, round, player, other)]
    if event.lots:
        lots = listed(
            [event.lots.index(player) + 1 for player in game.players if player in event.lots], " and "
        )
        return [
            *lines,
            f"Berger's table for {len(event.lots)} sets the games and colours. Their lots: {lots}.",
        ]
    if not event.rules.two_player:
        return [*lines, *explain_table(event, round, game)]
    return lines if game.fixed and game.is_bye else [*lines, *explain_game(event, round, game)]


def _why_not(event: Event, round: int, player: int, other: int) -> list[str]:
    if not event.rules.two_player or event.lots:
        cause = f"The system {quoted(event.rules.system)} does not weigh single pairs."
        raise TournamentError(cause, "Ask about one player or table.")
    if (game := event.round(round).game_of.get(other)) is None:
        return [_why_unpaired(event, round, other)]
    if game.fixed:
        return [f"The organiser set the game of {event.entrant(other).name} by hand."]
    return objections(event, round, [Game(0, (player, other))]) + explain_instead(event, round, player, other)


def _why_unpaired(event: Event, round: int, player: int) -> str:
    entrant = event.entrant(player)
    if entrant.is_absent(round):
        reason = "is absent" if round in entrant.absent else "has withdrawn"
    elif not entrant.checked_in:
        reason = "has not checked in"
    else:
        reason = "did not make the cut" if event.round(round).cut else "is waiting to be paired"
    return f"{entrant.name} has no game in round {round}, and {reason}."
