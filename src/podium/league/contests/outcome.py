"""A contest's standings and luck: its statement's once it is closed, and until then today's."""

import polars as pl

from podium.contests.luck import RESAMPLES, Luck, assess
from podium.league.contests import closing, field, memory, today
from podium.league.contests.state import Loaded
from podium.league.transaction import Transaction
from podium.prizes.money import Pool
from podium.prizes.statement import Reckoning, award_table


def reckoning(tx: Transaction, contest: Loaded) -> Reckoning | None:
    """The races, digest, awards and rest: the statement's if the contest is closed, else today's, if any."""
    return closing.statement(tx, contest).outcome if contest.state.closed else today.reckoning(tx, contest)


def standings(tx: Transaction, contest: Loaded) -> pl.DataFrame:
    """Best first: rank, player, version, races, rating, amount. Those of a closed contest are frozen."""
    found = reckoning(tx, contest)
    return award_table(found.awards if found else [], Pool.parse(contest.state.terms.pool))


def luck(tx: Transaction, contest: Loaded, resamples: int = RESAMPLES, seed: int = 0) -> Luck:
    """How much of the outcome is luck. The same seed gives the same answer."""

    def work() -> Luck:
        if contest.state.closed:
            (races, names), withdrawn = closing.frozen(tx, contest), closing.statement(tx, contest).withdrawn
        else:
            now = field.load(tx, contest)
            races, names, withdrawn = now.races, today.names(tx), now.withdrawn
        done, rated = races.rate(contest.state.terms.rating_model(), withdrawn)
        entrants = rated.select("number", player=pl.col("entrant").replace_strict(names))
        return assess(done, entrants, contest.state.terms.prizes(), resamples, seed)

    return memory.until_changed(tx, contest, "luck", (resamples, seed), work)
