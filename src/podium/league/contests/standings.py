"""A contest's standings and luck: its statement's once it is closed, and until then today's."""

import functools
import statistics
from collections.abc import Callable

import polars as pl

from podium.contests.luck import Luck, assess
from podium.errors import quoted
from podium.league.contests import cache, closing, field, scheduling, today
from podium.league.contests.state import Loaded
from podium.league.transaction import Transaction
from podium.prizes.money import Pool
from podium.prizes.payout import some_of
from podium.prizes.statement import Reckoning, award_table

_ENOUGH_RACES = 100  # for a rating to have left its start behind


def reckoning(tx: Transaction, contest: Loaded) -> Reckoning | None:
    """The races, digest, awards and rest: the statement's if the contest is closed, else today's, if any."""
    return closing.statement(tx, contest).outcome if contest.state.closed else today.reckoning(tx, contest)


def standings(tx: Transaction, contest: Loaded) -> pl.DataFrame:
    """Best first: rank, player, version, races, rating, amount. Those of a closed contest are frozen."""
    found = reckoning(tx, contest)
    return award_table(found.awards if found else [], Pool.parse(contest.state.terms.pool))


def notices(tx: Transaction, contest: Loaded) -> list[str]:
    """What a reader of the standings should know: what has changed since closing, or would spoil it now."""
    if contest.state.closed:
        return closing.notices(tx, contest)
    awaited = scheduling.count_awaited(tx, contest)
    found = [f"Races that still await a result: {awaited:,}."] if awaited else []
    if (standing := today.reckoning(tx, contest)) and (awards := standing.awards):
        few = min(_ENOUGH_RACES, statistics.median(award.races for award in awards) / 4)
        unraced = [quoted(a.player) for a in awards if a.version < contest.state.version(a.entrant)]
        unsettled = [f"{quoted(a.player)} ({a.races})" for a in awards if a.races < few]
        if unraced:
            found.append(f"Ranked by an older version, as the newest has not raced: {some_of(unraced)}.")
        if unsettled:
            found.append(f"Ranked on far fewer races than the others: {some_of(unsettled)}.")
    return found


def prepare_luck(tx: Transaction, contest: Loaded) -> Callable[..., Luck]:
    """Read what luck follows from. The slow part is left to be called outside the transaction."""
    if contest.state.closed:
        (races, names), withdrawn = closing.frozen(tx, contest), closing.statement(tx, contest).unpaid
    else:
        now = field.load(tx, contest)
        races, names, withdrawn = now.races, today.names(tx), now.withdrawn
    done, rated = races.rate(contest.state.terms.rating_model(), withdrawn)
    entrants = rated.select("number", player=pl.col("entrant").replace_strict(names))
    return functools.partial(assess, done, entrants, contest.state.terms.prizes())


def shared_luck(tx: Transaction, contest: Loaded) -> Callable[[Callable[[], Luck]], Luck]:
    """A function that takes a way to work out luck, and uses it only if the last answer will not do."""
    shared: cache.Throttled[Luck] = cache.of(tx).setdefault((contest.id, "luck"), cache.Throttled())
    last_match = 0 if contest.state.closed else tx.head.last_match
    return functools.partial(shared.get, cache.basis(tx, contest), last_match)
