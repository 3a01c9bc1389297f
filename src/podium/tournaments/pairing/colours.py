"""Who takes White."""

from random import Random

from podium.tournaments.event import Game
from podium.tournaments.pairing.field import Field


def seat(field: Field, a: int, b: int) -> tuple[Game, str]:
    """The game between two positions, still without a table, and the reason for its colours."""
    stones = int(field.handicap(a, b))
    white, reason = _white(field, a, b, stones)
    players = field.entrants[white].number, field.entrants[a + b - white].number
    return Game(0, players, stones), reason


def _white(field: Field, a: int, b: int, stones: int) -> tuple[int, str]:
    if stones:
        return (a if field.handicap_level[a] > field.handicap_level[b] else b), "as the stronger player"
    if field.balance[a] != field.balance[b]:
        return (a if field.balance[a] < field.balance[b] else b), "being more due for it"
    for mine, theirs in zip(field.colours[a, ::-1], field.colours[b, ::-1], strict=True):
        if mine != theirs:
            return (
                a if mine < theirs else b
            ), "to alternate from the last round in which their colours differed"
    first, second = min(a, b), max(a, b)
    lot = f"{field.rules.seed} {field.round} {field.entrants[first].number} {field.entrants[second].number}"
    return (first if Random(lot).random() < 0.5 else second), "by lot"
