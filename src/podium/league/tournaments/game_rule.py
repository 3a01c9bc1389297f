"""Which score wins a table: where the league has a rule for the tournament's game, that rule."""

from collections.abc import Mapping
from contextlib import suppress

from podium.errors import quoted
from podium.league.errors import ConflictError, NotFoundError
from podium.league.transaction import Transaction
from podium.tournaments.rules import Rules, changed_rules


def ruled(tx: Transaction, rules: Rules) -> Rules:
    if rules.game and not rules.two_player:
        with suppress(NotFoundError):
            own = tx.settings.titles.get(tx.game(rules.game), {})
            return rules._replace(lowest_wins=own.get("lowest_wins", rules.lowest_wins))
    return rules


def with_game_rule(tx: Transaction, rules: Rules, given: Mapping[str, object]) -> Mapping[str, object]:
    """The organiser's settings and, if they bring in a game with another rule, that rule."""
    new = changed_rules(rules, given)
    if (rule := ruled(tx, new).lowest_wins) == new.lowest_wins:
        return given
    if changed_rules(rules._replace(lowest_wins=rule), given).lowest_wins != rule:
        cause = f"In this league, the {'lowest' if rule else 'highest'} score wins {quoted(new.game)}."
        raise ConflictError(cause, "Change the game's rule, or give the tournament another game.")
    return {**given, "lowest_wins": rule}
