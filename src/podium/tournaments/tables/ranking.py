"""Standings from the results of tables. Sums are exact fractions, so that equal records tie."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from podium.errors import SettingError

_CATAN_TABLE = 4


class Finish(NamedTuple):
    """How one player did at one table. Lower places are better, and equal ones tie."""

    player: int
    place: float
    score: float = 0


class Standing(NamedTuple):
    rank: int  # equal records share one
    player: int
    games: int
    wins: float  # a shared first place is split
    points: float  # for places; 0 in the Catan ranking
    score: float  # the games' own, such as victory points
    share: float  # the summed per cent of each table's scores


@dataclass
class _Record:
    games: int = 0
    wins: Fraction = Fraction(0)
    points: Fraction = Fraction(0)
    score: Fraction = Fraction(0)
    share: Fraction = Fraction(0)


def rank_by_points(
    players: Iterable[int],
    games: Sequence[Sequence[Finish]],
    points: Sequence[float] | Mapping[int, Sequence[float]],
    *,
    byes: Iterable[int] = (),
    bye_points: float | None = None,
) -> list[Standing]:
    """Rank by points for places, then by wins. Those who tie at a table pool their places' points.

    `points` goes from first place down, and later places get none. It may be given for each size of table.
    `byes` names a player once for each bye, which counts as a win unless `bye_points` is given.
    """
    records = _records(players, games)
    for game in games:
        if isinstance(points, Mapping) and len(game) not in points:
            raise SettingError(f"There are no points for a table of {len(game)}.", "Give them for each size.")
        for player, earned in _pooled(game, points[len(game)] if isinstance(points, Mapping) else points):
            records[player].points += earned
    for player in byes:
        win = (points[max(points)] if isinstance(points, Mapping) else points)[0]
        records[player].points += _exact(win if bye_points is None else bye_points)
        records[player].wins += bye_points is None
    return _ranked(records, "points", "wins")


def rank_catan(
    players: Iterable[int], games: Sequence[Sequence[Finish]], *, byes: Iterable[int] = ()
) -> list[Standing]:
    """Rank by wins, then victory points, then the summed share of each table's points.

    A bye counts as a win, with the player's own mean victory points and share.
    """
    records = _records(players, games)
    for player, count in Counter(byes).items():
        record = records[player]
        record.wins += count
        if record.games:
            record.score += count * record.score / record.games
            record.share += count * record.share / record.games
    return _ranked(records, "wins", "score", "share")


def _exact(number: float) -> Fraction:
    return Fraction(str(number))  # as typed, so that 0.1 and 0.2 make 0.3


def _records(players: Iterable[int], games: Sequence[Sequence[Finish]]) -> dict[int, _Record]:
    records = defaultdict(_Record, {player: _Record() for player in players})
    for game in games:
        scores = [_exact(finish.score) for finish in game]
        # A smaller table counts its own mean for each empty seat.
        total = sum(scores) * Fraction(max(len(game), _CATAN_TABLE), len(game))
        for (player, won), score in zip(_pooled(game, [1]), scores, strict=True):
            record = records[player]
            record.games += 1
            record.wins += won
            record.score += score
            record.share += 100 * score / total if total else 0
    return records


def _pooled(game: Sequence[Finish], points: Sequence[float]) -> Iterable[tuple[int, Fraction]]:
    places = sorted(finish.place for finish in game)
    for finish in game:
        ahead, tied = places.index(finish.place), places.count(finish.place)
        yield finish.player, Fraction(sum(map(_exact, points[ahead : ahead + tied])), tied)


def _ranked(records: Mapping[int, _Record], *criteria: str) -> list[Standing]:
    keys = {player: tuple(-getattr(record, name) for name in criteria) for player, record in records.items()}
    ranks: dict[tuple[Fraction, ...], int] = {}
    standings = []
    for position, player in enumerate(sorted(keys, key=keys.__getitem__), 1):
        record = records[player]
        figures = map(float, (record.wins, record.points, record.score, record.share))
        standings.append(Standing(ranks.setdefault(keys[player], position), player, record.games, *figures))
    return standings
