"""Find a tournament's games among a league's matches, whichever way they came in.

Copies of one event differ in name, format and the rounds that they have reached, but agree on who met
in which round, and nearly always on how that ended.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from podium.league import clock
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store.matches import COUNTS, Match

_AGREEING = 3 / 4  # of the games in the rounds that both have
_FEWEST = 3  # games that must agree, unless the names do


class RoundGame(NamedTuple):
    round: str | None
    places: frozenset[tuple[int, int]]  # of each member

    @property
    def table(self) -> tuple[str | None, frozenset[int]]:
        return self.round, frozenset(member for member, _ in self.places)


class Twin(NamedTuple):
    match: Match
    changed: bool  # it ended otherwise
    among: int  # matches of its event


def twins(
    tx: Transaction, name: str, days: Sequence[int], games: Sequence[RoundGame], masked: Container[int] = ()
) -> dict[int, Twin]:
    """The match for each game that has one, by position. `days` are the event's first and last, if known.

    The members who are `masked` all count as the member 0.
    """

    def seen(round_: str | None, places: Iterable[tuple[int, int]]) -> RoundGame:
        return RoundGame(round_, frozenset((0 if one in masked else one, place) for one, place in places))

    games = [seen(*game) for game in games]
    people, ours = tx.people, {game.table: at for at, game in enumerate(games)}
    members = {member for game in games for member, _ in game.places}
    players = [player for player in people.players if people.member_of[player] in members]
    span = (days[0], days[-1] + clock.DAY) if days else None
    candidates = matches.in_rounds(tx.connection, players, span, open_ended=len(days) == 1)
    events: dict[str | None, list[tuple[RoundGame, Match]]] = defaultdict(list)
    for match in matches.read(tx.connection, candidates):
        places = ((people.member(line.player).id, line.place) for line in match.lines)
        events[match.event].append((seen(match.round, places), match))

    found: dict[int, Twin] = {}
    for event, theirs in events.items():
        counting = {game for game, match in theirs if match.status == COUNTS}
        rounds = {game.round for game in counting} & {game.round for game in games}
        compared = min(sum(game.round in rounds for game in side) for side in (counting, games))
        if len(counting.intersection(games)) >= max(_AGREEING * compared, 1 if event == name else _FEWEST):
            for game, match in theirs:
                at = ours.get(game.table)
                if at is not None and (at not in found or match.status == COUNTS):
                    found[at] = Twin(match, game != games[at], len(counting))
    return found
