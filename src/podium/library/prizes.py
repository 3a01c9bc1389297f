"""Split a prize pool."""

import os
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import polars as pl

from podium.errors import SettingError, quoted
from podium.formats.options import ReadOptions
from podium.formats.read import READ_OPTIONS, Source, read_results_or_ratings
from podium.formats.source import fetch
from podium.history.history import History
from podium.history.start import RatingList
from podium.library.results import rate, take
from podium.prizes.money import Pool
from podium.prizes.payout import Payout, Prizes
from podium.prizes.registry import PRESCRIBED_MODEL, RULE_SETTINGS, find_rule
from podium.ratings.ratings import Ratings
from podium.store.location import is_league

if TYPE_CHECKING:
    from podium.league.league import League

_OF_A_LEAGUE = {"season", "tournament", "points"}


def payout(source: Source, pool: int | float | str | Decimal, **options: Any) -> pl.DataFrame:
    """Split a prize pool: a frame of player, rating and amount. `split` also states the rest."""
    return split(source, pool, **options).table


def split(source: Source, pool: int | float | str | Decimal, **options: Any) -> Payout:
    """Split a pool: the amounts, and what is left unallocated.

    `rule` is monaco (with the settings `window` and `exponent`), shares (with `shares`) or winner.
    `hand_out_rest` gives what rounding leaves to the largest remainders.

    `source` is a Ratings, a table of `player` and `rating`, a league, or results; for the rules that go
    by place, also standings of `player` and `rank`. Results are rated with `sme`, unless `model` and the
    other keywords of `podium.rate` say otherwise. A league pays its overall board, or that of a `game`
    or a `season`, its `points` table, or a `tournament`.
    """
    prizes = take_prizes(pool, options)
    options = {name: value for name, value in options.items() if value is not None and value is not False}
    if is_league(source) and (options.keys() <= {"game"} or options.keys() & _OF_A_LEAGUE):
        return _from_league(source, prizes, options)
    _refuse(options.keys() & _OF_A_LEAGUE, "as the source is no league")
    if prizes.rule.by_place and not is_league(source) and not isinstance(source, Ratings | History):
        from podium.formats.prize_tables import read_standings

        source = fetch(os.fspath(source)) if isinstance(source, str | os.PathLike) else source  # for a pipe
        reading = {name: options[name] for name in READ_OPTIONS if name in options}
        if (standings := read_standings(source, ReadOptions(**reading))) is not None:
            _refuse(options.keys() - reading.keys(), "as the places are given")
            return prizes.by_rank(standings)
    found = rated(source, options)
    if isinstance(found, RatingList):
        return prizes.by_rating(found.with_ratings())
    result = prizes.by_board(found.named_leaderboard)
    return replace(result, remarks=(*found.remarks, *result.remarks))


def take_prizes(pool: int | float | str | Decimal, options: dict[str, Any]) -> Prizes:
    """Remove the keywords that say how the pool is split."""
    rule = find_rule(options.pop("rule", None), take(options, RULE_SETTINGS))
    return Prizes(Pool.parse(pool), rule, bool(options.pop("hand_out_rest", False)))


def rated(source: Source, options: dict[str, Any]) -> Ratings | RatingList:
    """The ratings that a source gives or holds."""
    if is_league(source):
        return rate(source, **options)
    if not isinstance(source, Ratings | History):
        source = read_results_or_ratings(source, ReadOptions(**take(options, READ_OPTIONS)))
    if isinstance(source, History):
        return rate(source, options.pop("model", None) or PRESCRIBED_MODEL, **options)
    _refuse({name for name, value in options.items() if value is not None}, "as the ratings are given")
    given: Ratings | RatingList = source
    return given


def _from_league(source: "League | str", prizes: Prizes, options: dict[str, Any]) -> Payout:
    from podium.league.boards import paying
    from podium.league.league import League

    if not isinstance(source, League):
        with League(source) as league:
            return _from_league(league, prizes, options)
    if "tournament" in options:
        _refuse(options.keys() - {"tournament"}, "as a tournament has its own standings")
        return source.read(lambda tx: paying.tournament(tx, prizes, options["tournament"]))
    _refuse(options.keys() - {"game", "season", "points"}, "as a board has its own rules")
    return source.read(lambda tx: paying.board(tx, prizes, **options))


def _refuse(unused: set[str], reason: str) -> None:
    if unused:
        cure = f"Leave it out. The rules' settings are {', '.join(RULE_SETTINGS)}."
        raise SettingError(f"{quoted(min(unused))} has no use here, {reason}.", cure)
