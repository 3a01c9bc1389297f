"""Split the players who have turned up into fair tables or teams."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from podium.compiled import Floats
from podium.league.league import League
from podium.tournaments.tables.seating import check_count, table_sizes

MAX_PLAYERS = 200
_EFFORT = 600  # fresh starts of the search, times players


def fair_tables(
    league: League,
    players: Sequence[str],
    size: int = 4,
    *,
    mixed: bool = False,
    game: str | None = None,
    season: str | None = None,
) -> pl.DataFrame:
    """A row a player: table, player, rating, win. Tables seat at most `size`; one left over has no table.

    Players of like strength sit together, for close matches. With `mixed`, the tables are equally strong.
    """
    rated = _rated(league, players, game, season)
    sizes = table_sizes(len(players), size, 2)
    seated = rated.head(sum(sizes)).sort(
        "rating", descending=True, maintain_order=True
    )  # the last named waits
    numbers = np.repeat(np.arange(len(sizes)), sizes)
    if mixed:
        numbers = _balance(seated["rating"].to_numpy(), numbers, np.array(sizes, float))
    tables = seated.with_columns(table=numbers + 1).sort("table", maintain_order=True).partition_by("table")
    chances = [
        table.with_columns(league.predict(table["player"].to_list(), game=game, season=season)["win"])
        for table in tables
    ]
    waiting = rated.slice(sum(sizes))
    return pl.concat([*chances, waiting], how="diagonal").select("table", "player", "rating", "win")


def fair_teams(
    league: League,
    players: Sequence[str],
    teams: int = 2,
    *,
    game: str | None = None,
    season: str | None = None,
) -> pl.DataFrame:
    """A row a player: team, player, rating, and the team's chance to `win`, as even as can be found."""
    rated = _rated(league, players, game, season).sort("rating", descending=True, maintain_order=True)
    check_count(teams, "teams", 2, len(players))
    numbers = np.arange(len(players)) % teams

    def split(divisors: Floats) -> pl.DataFrame:
        team = _balance(rated["rating"].to_numpy(), numbers, divisors)
        sides = [rated["player"].filter(team == number).to_list() for number in range(teams)]
        win = league.predict(sides, game=game, season=season)["win"].gather(team)
        return rated.select(pl.Series("team", team + 1), "player", "rating", win).sort(
            "team", maintain_order=True
        )

    # Some models go by a team's mean rating and some by its total, which matters where sizes differ.
    splits = [split(np.bincount(numbers).astype(float)), split(np.ones(teams))]
    return min(splits, key=lambda one: float(np.ptp(one["win"].to_numpy())))


def _rated(league: League, players: Sequence[str], game: str | None, season: str | None) -> pl.DataFrame:
    check_count(len(players), "players", 2, MAX_PLAYERS)
    return league.predict(list(players), game=game, season=season).select(player="side", rating="rating")


def _balance(ratings: Floats, groups: Any, divisors: Floats) -> Any:
    """Deal out the groups' places so that their totals, each over its divisor, vary least."""
    random = np.random.default_rng(0)
    found = [_swap(ratings, random.permutation(groups), divisors) for _ in range(_EFFORT // len(ratings))]
    return min(found, key=lambda one: float(np.var(np.bincount(one, ratings) / divisors)))


def _swap(ratings: Floats, groups: Any, divisors: Floats) -> Any:
    """Make the best swap of two players until none helps."""
    gain = ratings[None, :] - ratings[:, None]  # to the row's group, from swapping with the column's player
    while True:
        strength = np.bincount(groups, ratings) / divisors
        off, shift = (strength - strength.mean())[groups, None], gain / divisors[groups, None]
        one_sided = shift * (2 * off + shift)
        change = one_sided + one_sided.T - (shift + shift.T) ** 2 / len(divisors)  # of the sum of squares
        change[groups[:, None] == groups] = 0
        one, other = np.unravel_index(change.argmin(), change.shape)
        if change[one, other] > -1e-9 * (1 + np.abs(strength).max() * np.abs(gain).max()):
            return groups
        groups[[one, other]] = groups[[other, one]]
