"""A stored match with other scores, or with the other end of them for the best.

Only places are stored, so how they came about is read from how they agree with the scores.
"""

import math
from collections.abc import Mapping, Sequence

from podium.league.matches import results
from podium.league.matches.results import Result
from podium.league.players.people import People
from podium.store.matches import Match


def rescored(
    match: Match, people: People, lowest_wins: bool, scores: Mapping[int, float | None] | None = None
) -> Match:
    """Places that followed from the scores are worked out again. A marked winner and given places stand.

    `scores` has new ones by position among the lines. Team mates who shared a score go on sharing it.
    """
    scores, lines, old = scores or {}, match.lines, _scores(match)
    shared = {(lines[at].side, old[at]): score for at, score in scores.items()}
    new = match._replace(
        lowest_wins=lowest_wins,
        lines=tuple(
            line._replace(score=scores.get(at, shared.get((line.side, old[at]), line.score)))
            for at, line in enumerate(lines)
        ),
    )
    places = _order([line.place for line in lines])
    ways = (_places(new, marked) for marked in (False, True) if _places(match, marked) == places)
    if (new_places := next(ways, places)) == places:
        return new
    rows = [
        Result(
            people.member(line.player).name,
            place,
            line.score,
            None,
            line.team,
            line.seat,
            line.handicap,
            line.grade,
        )
        for line, place in zip(new.lines, new_places, strict=True)
    ]
    return new._replace(lines=results.resolve(rows, [line.player for line in lines], people, lowest_wins))


def _scores(match: Match) -> list[float | None]:
    """A team's score may stand on the line of just one member."""
    of_side = {line.side: line.score for line in match.lines if line.score is not None}
    return [of_side.get(line.side) if line.score is None else line.score for line in match.lines]


def _places(match: Match, winner_marked: bool) -> list[int]:
    """By score. Whoever has none did not finish."""
    sign = 1 if match.lowest_wins else -1
    keys = [
        -math.inf if winner_marked and line.place == 1 else math.inf if score is None else sign * score
        for line, score in zip(match.lines, _scores(match), strict=True)
    ]
    return _order(keys)


def _order(keys: Sequence[float]) -> list[int]:
    rank = {key: at for at, key in enumerate(sorted(set(keys)), 1)}
    return [rank[key] for key in keys]
