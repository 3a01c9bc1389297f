"""Seasons: boards of the matches between two days, on which everyone starts afresh."""

import datetime as dt
from typing import NamedTuple, Unpack

from podium.errors import InputError, quoted
from podium.league import clock, edits, values
from podium.league.boards import standings
from podium.league.configuring import LEAGUE, Rules, checked_rules, stored_settings
from podium.league.edits import Outcome
from podium.league.errors import NotFoundError
from podium.league.transaction import Transaction
from podium.store.log import Values


class Season(NamedTuple):
    season: str
    first: dt.date
    last: dt.date | None  # None while it runs on
    over: bool  # it was closed, or its last day has passed
    decided_by: str  # "points" where it has a points table, and otherwise "rating"
    leaders: list[str]  # its winners once it is over; several if they tie
    best: float | None  # their points or rating

    @property
    def verdict(self) -> str:
        """Such as "Ann won Spring with 41 points."."""
        if self.best is None:
            return f"Nobody {'won' if self.over else 'leads'} {self.season}."
        verb = "won" if self.over else "lead" if len(self.leaders) > 1 else "leads"
        points = f"{round(self.best, 2):,.10g} point{'s' * (self.best != 1)}"
        result = points if self.decided_by == "points" else f"a rating of {self.best:.0f}"
        return f"{' and '.join(self.leaders)} {verb} {self.season} with {result}."


def names(tx: Transaction) -> list[str]:
    """The latest first."""
    return sorted(tx.settings.seasons, key=lambda name: tx.settings.seasons[name]["first"], reverse=True)


def read_season(tx: Transaction, season: str) -> Season:
    """A season's days, and who leads or has won it."""
    name = tx.season(season)
    own = tx.settings.seasons[name]
    first, last = dt.date.fromisoformat(own["first"]), own.get("last") and dt.date.fromisoformat(own["last"])
    by = "points" if tx.board(season=name).points else "rating"
    table = (standings.points_table if by == "points" else standings.leaderboard)(tx, season=name)
    top = table.filter(rank=1)
    over = tx.settings.is_over(name)
    return Season(name, first, last, over, by, top["player"].to_list(), top[by][0] if top.height else None)


def seasons(tx: Transaction) -> list[Season]:
    """Every season, the latest first."""
    return [read_season(tx, name) for name in names(tx)]


def set_season(
    tx: Transaction,
    season: str,
    first: clock.When | None = None,
    last: clock.When | None = None,
    **rules: Unpack[Rules],
) -> Outcome:
    """Add or change a season.

    A new one starts today, or tomorrow if another ends today. Without a `last` day it
    runs until it is closed.
    """
    try:
        name = tx.season(season)
    except NotFoundError:
        name = values.name(season, "season's name")
    old = tx.settings.seasons.get(name) or {"first": str(_next_first_day(tx))}
    given = {"first": first, "last": last}
    new = old | {end: clock.read_day(day, tx.settings.zone) for end, day in given.items() if day is not None}
    if new.get("last") != old.get("last"):
        new.pop("closed", None)
    return _save(tx, name, new | checked_rules(stored_settings(tx) | old, rules))


def close_season(tx: Transaction, season: str, last: clock.When | None = None) -> Outcome:
    """End a season, today unless it has ended or an earlier day is given. The summary names its winner."""
    name, today = tx.season(season), str(_today(tx))
    old = tx.settings.seasons[name]
    day = min(old.get("last", today), today) if last is None else clock.read_day(last, tx.settings.zone)
    if day > today:
        cause = f"The season {quoted(name)} cannot have a winner before {day}."
        raise InputError(cause, "Set that as its last day without closing it, and it will end by itself.")
    outcome = _save(tx, name, old | {"last": day, "closed": True})
    outcome.summary += f" {read_season(tx, name).verdict}"
    return outcome


def remove_season(tx: Transaction, season: str) -> Outcome:
    """Remove a season's board. Its matches stay."""
    others = dict(tx.settings.seasons)
    del others[tx.season(season)]
    return edits.apply(tx, "configure", LEAGUE, 0, {"seasons": others})


def _save(tx: Transaction, name: str, own: Values) -> Outcome:
    if own.get("last", own["first"]) < own["first"]:
        cause = f"The season {quoted(name)} has no days: it would end before it starts on {own['first']}."
        raise InputError(cause, "Give its first day, and then its last.")
    watched = name if name in tx.settings.seasons else None
    with edits.watching(tx, lambda: tx.board(season=watched)) as outcome:
        edits.edit(tx, "configure", LEAGUE, 0, {"seasons": tx.settings.seasons | {name: own}})
    return outcome


def _today(tx: Transaction) -> dt.date:
    return dt.datetime.now(tx.settings.zone).date()


def _next_first_day(tx: Transaction) -> dt.date:
    """The evening on which one season is closed does not count for the next as well."""
    today = _today(tx)
    ends_today = any(own.get("last") == str(today) for own in tx.settings.seasons.values())
    return today + dt.timedelta(days=ends_today)
