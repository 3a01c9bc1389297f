"""A contest's standings and luck: its statement's once it is closed, and until then today's."""

import functools
import statistics
from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Situation:
    """Where a contest stands, all as of one moment."""

    closed: bool
    outcome: Reckoning | None  # the statement's if it is closed, else today's; None before the first race
    table: pl.DataFrame  # as from `standings`
    notices: list[str]  # what has changed since it was closed, or what speaks against closing it now


def situation(tx: Transaction, contest: Loaded) -> Situation:
    """The standings with their totals and notices."""
    closed, outcome = contest.state.closed, _outcome(tx, contest)
    notices = closing.notices(tx, contest) if closed else _unsettled(tx, contest, outcome)
    return Situation(closed, outcome, _table(contest, outcome), notices)


def standings(tx: Transaction, contest: Loaded) -> pl.DataFrame:
    """Best first: rank, player, version, races, rating, amount. Those of a closed contest are frozen."""
    return _table(contest, _outcome(tx, contest))


def _outcome(tx: Transaction, contest: Loaded) -> Reckoning | None:
    return closing.statement(tx, contest).outcome if contest.state.closed else today.reckoning(tx, contest)


def _table(contest: Loaded, outcome: Reckoning | None) -> pl.DataFrame:
    return award_table(outcome.awards if outcome else [], Pool.parse(contest.state.terms.pool))


def _unsettled(tx: Transaction, contest: Loaded, outcome: Reckoning | None) -> list[str]:
    awaited = scheduling.count_awaited(tx, contest)
    found = [f"Races that still await a result: {awaited:,}."] if awaited else []
    if outcome and (awards := outcome.awards):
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
