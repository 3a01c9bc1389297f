"""Enter and correct results.

The same result again changes nothing, and a different one needs `force`, so that two people who enter
results at once cannot silently overwrite each other.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from podium import advice
from podium.errors import quoted
from podium.history.limits import MAX_SCORE
from podium.tournaments.errors import NeedsConsentError, TournamentError, listed
from podium.tournaments.event import Event, Game, Step, Who, places_by
from podium.tournaments.progression import game_at, latest_round

# Points for White and Black. The first word of each is the one that is shown.
OUTCOMES: dict[tuple[float, ...], tuple[str, ...]] = {
    (1, 0): ("1-0", "white", "w"),
    (0, 1): ("0-1", "black", "b"),
    (0.5, 0.5): ("½-½", "jigo", "draw", "j", "=", "1/2-1/2", "0.5-0.5"),
    (1, 1): ("1-1", "both-win"),
    (0, 0): ("0-0", "both-lose"),
    (): ("", "none", "?"),
}
_POINTS = {word: points for points, words in OUTCOMES.items() for word in words}
_OWN_POINTS = {"win": 1.0, "won": 1.0, "+": 1.0, "loss": 0.0, "lost": 0.0, "-": 0.0}
_HOW_TO_SAY_IT = (
    "Give white, black, jigo, both-win, both-lose or none, or for a player win or loss. Add ! for a forfeit."
)
_FORFEIT = re.compile(r"[\s-]*(!|\(?(by )?forfeit\)?)$")
_ON_A_SLIP = re.compile(r"([wb])\+(|f|r|res|resign|t|time|[0-9]+(?:[.,][0-9]+)?)")  # B+R, W+3.5


def enter_outcomes(
    event: Event, outcomes: Mapping[Who, str], round: int | None = None, force: bool = False
) -> Step:
    """Results of games for two. A key is a table's number, or a player's name, PIN or "#12"."""
    changes = []
    for key, outcome in outcomes.items():
        word, forfeit = _FORFEIT.subn("", str(outcome).strip().lower().replace("_", "-"))
        if slip := _ON_A_SLIP.fullmatch(word):
            word, forfeit = slip[1], forfeit or slip[2] == "f"
        player = event.find(key).number if isinstance(key, str) else None
        if player is None:
            at = latest_round(event) if round is None else round
            game = game_at(event, at, int(key))
        else:
            at, game = _game_of(event, player, round, force or _POINTS.get(word) == ())
        if word in _OWN_POINTS and player is not None and event.rules.two_player:
            points = tuple(_OWN_POINTS[word] if p == player else 1 - _OWN_POINTS[word] for p in game.players)
        elif word in _POINTS and (event.rules.two_player or not _POINTS[word]):
            points = tuple(map(float, _POINTS[word]))
        else:
            cure = _HOW_TO_SAY_IT if event.rules.two_player else "Give each player's score or place."
            raise TournamentError(f"{quoted(outcome)} is no result here.", cure)
        new = replace(game, points=points, places=(), scores=(), forfeit=bool(forfeit and points))
        changes.append((at, game, new))
    return _entered(event, changes, force)


def enter_table(
    event: Event,
    scores: Mapping[Who, float] | None = None,
    places: Mapping[Who, float] | None = None,
    winner: Who | None = None,
    round: int | None = None,
    force: bool = False,
) -> Step:
    """The result at one larger table. A winner outranks places, and places outrank scores.

    Those who are left out of the places share the last.
    """
    if event.rules.two_player:
        raise TournamentError(
            "These are games for two.", "Name the winner, or give the table and the colour."
        )
    scored, placed = _by_number(event, scores or {}), _by_number(event, places or {})
    first = [] if winner is None else [event.find(winner).number]
    if not (named := [*scored, *placed, *first]):
        raise TournamentError("No result is given.", "Give each player's score or place.")
    at, game = _game_of(event, named[0], round, force, with_players=set(named))
    if scored and len(scored) < len(game.players):
        missing = event.names(player for player in game.players if player not in scored)
        raise TournamentError(
            f"There is no score for {listed(missing)}.", "Give one for everyone at the table."
        )
    sign = 1 if event.rules.lowest_wins else -1
    keys = [
        (p not in first, placed.get(p, math.inf), 0 if placed else sign * scored.get(p, 0))
        for p in game.players
    ]
    new = replace(
        game,
        places=places_by(keys),
        scores=tuple(scored[player] for player in game.players) if scored else (),
    )
    return _entered(event, [(at, game, new)], force)


def result_text(game: Game) -> str:
    if game.places:
        return " ".join(map(str, game.places)) + (
            f" ({' '.join(f'{s:g}' for s in game.scores)})" * bool(game.scores)
        )
    return "bye" if game.is_bye else OUTCOMES[game.points][0] + "!" * game.forfeit


def _in_words(event: Event, game: Game) -> str:
    names = event.names(game.players)
    if game.places:
        return ", ".join(f"{place}. {name}" for place, name in sorted(zip(game.places, names, strict=True)))
    return f"{names[0]} {result_text(game)} {names[1]}" if game.points else "no result"


def _by_number(event: Event, values: Mapping[Who, float]) -> dict[int, float]:
    found = {}
    for who, value in values.items():
        try:
            amount = float(value)
        except (TypeError, ValueError):
            amount = math.nan
        if not abs(amount) <= MAX_SCORE:
            raise TournamentError(f"{quoted(value)} is no result for {who}.", "Give a number.")
        found[event.find(who).number] = amount
    if len(found) < len(values):
        raise TournamentError("The same player is named twice.", "Give one result for each.")
    return found


def _game_of(
    event: Event, player: int, round: int | None, correcting: bool, with_players: set[int] | None = None
) -> tuple[int, Game]:
    """The player's game in a round. Without a round: their only open game, or else their latest."""
    together = with_players or {player}
    rounds = enumerate(event.rounds, 1) if round is None else [(round, event.round(round))]
    games = [
        (at, game)
        for at, one in rounds
        if (game := one.game_of.get(player)) and not game.is_bye and together <= set(game.players)
    ]
    names = listed(event.names(sorted(together)), " and ")
    waiting = [(at, game) for at, game in games if game.is_open and at <= max(event.paired, round or 1)]
    if len(waiting) > 1 or (correcting and waiting and len(games) > 1):
        cause = f"That could be the game of {names} in round {listed([at for at, _ in games], ' or ')}."
        raise TournamentError(cause, f"Name the round, as in {advice.option('round', games[0][0])}.")
    if waiting:
        return waiting[0]
    # An older game is never meant without its round: the latest may have been a bye or an absence.
    if not games or (round is None and games[-1][0] < event.paired):
        raise TournamentError(f"Round {round or event.paired} has no game of {names}.", "See its pairings.")
    return games[-1]


def _entered(event: Event, changes: list[tuple[int, Game, Game]], force: bool) -> Step:
    new_games: dict[tuple[int, Game], Game] = {}
    for at, old, new in changes:
        where = f"Table {old.table} of round {at}"
        if new_games.setdefault((at, old), new) != new:
            raise TournamentError(f"{where} is given two different results.", "Give one.")
        if old.has_result and new != old and not force:
            cause = f"{where} has the result {_in_words(event, old)}."
            raise NeedsConsentError(cause, advice.forcing("correct it"))
    new_games = {key: new for key, new in new_games.items() if new != key[1]}
    for at in {at for at, _ in new_games}:
        one = event.round(at)
        event = event.with_round(at, one.with_games(new_games.get((at, game), game) for game in one.games))
    lines = [
        f"round {at}, table {old.table}: {_in_words(event, new)}"
        + (f" (was {_in_words(event, old)})" if old.has_result else "")
        for (at, old), new in new_games.items()
    ]
    stale = any(at < event.paired and old.has_result for at, old in new_games)
    warning = "The standings follow the correction. Later rounds stay as they were paired."
    if len(lines) > 1:
        return Step(event, f"Entered {len(lines):,} results", (warning,) * stale, details=tuple(lines))
    return Step(event, f"Entered {lines[0] if lines else 'nothing new'}", (warning,) * stale)
