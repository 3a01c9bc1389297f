"""Where a contest stands today."""

from podium.league.contests import cache, field
from podium.league.contests.state import Loaded
from podium.league.transaction import Transaction
from podium.prizes.statement import Reckoning, reckon


def reckoning(tx: Transaction, contest: Loaded) -> Reckoning | None:
    """What closing now would state, or None before the first race."""

    def work() -> Reckoning | None:
        now = field.load(tx, contest)
        if now.rows.is_empty():
            return None
        return reckon(now.races, contest.state.terms, now.withdrawn).with_names(names(tx))

    return cache.until_changed(tx, contest, "reckoning", (), work)


def names(tx: Transaction) -> dict[int, str]:
    return {player.id: player.name for player in tx.people.players.values()}
