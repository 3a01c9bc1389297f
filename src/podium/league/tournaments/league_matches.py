"""Keep a tournament's played games and the league's matches the same, in both directions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from podium.errors import quoted
from podium.league import clock, edits
from podium.league.boards import rating
from podium.league.errors import ConflictError
from podium.league.imports.same_event import RoundGame, twins
from podium.league.matches import histories
from podium.league.matches.corrections import MATCH
from podium.league.transaction import Transaction
from podium.store import bulk, frames
from podium.store import tournaments as stored
from podium.store.matches import COUNTS, VOID, WITHDRAWN, Line, Match
from podium.store.schema import league as schema
from podium.tournaments.errors import listed
from podium.tournaments.event import Event, Game, GameKey
from podium.tournaments.played_games import weighted_class


def follow(
    tx: Transaction, old: Event, new: Event, links: Mapping[GameKey, int], adopted: Mapping[GameKey, int]
) -> dict[GameKey, int]:
    """Record, correct and void matches to follow a step. Returns each game's match after it.

    Matches that were just `adopted` stay as they are.
    """
    before, after = rated_games(old), rated_games(new)
    void(tx, [links[key] for key in before.keys() - after.keys() if key in links])
    # A game whose result was cleared keeps its match, which counts again with the next result.
    links = {key: match for key, match in links.items() if key in new.games}
    labels = _labels(tx, new) if after else {}
    if links and after and (relabelled := {k: v for k, v in labels.items() if v != _labels(tx, old)[k]}):
        _update_all(tx, list(links.values()), relabelled)
    if (
        links
        and new.rules.first_day not in ("", old.rules.first_day)
        and (when := _when(tx, new))["instant"] is None
    ):
        _update_all(tx, list(links.values()), when)
    regraded = {
        e.number for e in new.entrants if e.number in old.index and e.grade != old.entrant(e.number).grade
    }
    added: list[Match] = []
    for key, game in after.items():
        if key in adopted:
            continue
        if key not in links:
            links[key] = tx.head.last_match + len(added) + 1
            added.append(
                Match(links[key], round=str(key[0]), lines=_lines(new, game), **labels, **_when(tx, new))
            )
        elif game != before.get(key) or regraded & key[1]:
            edits.edit(
                tx, "correct", MATCH, links[key], {"lines": _lines(new, game), "status": COUNTS, **labels}
            )
    if added:
        tx.rating_later = True  # a round's results come in a rush, and the next reader rates them together
        _add(tx, added)
    return {**links, **adopted}


def void(tx: Transaction, ids: Sequence[int]) -> None:
    if ids:
        _update_all(tx, ids, {"status": VOID})


def as_in_league(
    tx: Transaction, game: Game, match: Match, member_of: Mapping[int, int], two_player: bool
) -> tuple[Game, int | None]:
    """A game after its match was edited through the league, and that match if it still is this game."""
    if match.status == WITHDRAWN:  # it came with an import that was undone, which says nothing of the game
        return game, None
    by_member = {tx.people.member(line.player).id: line for line in match.lines}
    same_players = by_member.keys() == {member_of[player] for player in game.players}
    if not same_players or match.status != COUNTS:
        cleared = replace(game, points=(), places=(), scores=()) if game.finish else game
        return cleared, match.id if same_players else None
    lines = [by_member[member_of[player]] for player in game.players]
    if two_player:
        white, black = lines
        points = 0.5 + (black.place - white.place) / 2
        stones = max(round(black.handicap or -(white.handicap or 0)), 0)
        return replace(game, points=(points, 1 - points), handicap=stones, forfeit=False), match.id
    scores = tuple(line.score for line in lines if line.score is not None)
    places = tuple(line.place for line in lines)
    return replace(game, places=places, scores=scores if len(scores) == len(lines) else ()), match.id


def adopt(
    tx: Transaction, event: Event, links: Mapping[GameKey, int]
) -> tuple[Event, dict[GameKey, int], list[str]]:
    """Link the games that have no match to those that the league has of them, whose results stand."""
    people, rules, games = tx.people, event.rules, rated_games(event)
    owners = {e.number: people.by_external_id.get(e.pin) or people.called(e.name) for e in event.entrants}
    member_of = {number: people.member(owner.id).id if owner else 0 for number, owner in owners.items()}
    days = [clock.read_date(day, tx.settings.zone)[0] for day in (rules.first_day, rules.last_day) if day]
    ours = [
        RoundGame(str(at), frozenset(zip((member_of[n] for n in game.players), game.finish, strict=True)))
        for (at, _), game in games.items()
    ]
    _check_nobody_returns(tx, event.name, days, ours)
    keys = list(games)
    found = {
        keys[at]: twin for at, twin in twins(tx, event.name, days, ours).items() if keys[at] not in links
    }
    if not found:
        return event, {}, []
    # The fullest copy names the event, so that a model which rates whole events sees one.
    if outgrown := [twin.match.id for twin in found.values() if twin.among <= len(games)]:
        _update_all(tx, outgrown, {name: label for name, label in _labels(tx, event).items() if label})
    overruled = {
        key: as_in_league(tx, games[key], twin.match, member_of, rules.two_player)[0]
        for key, twin in found.items()
        if twin.changed or twin.match.status != COUNTS
    }
    rounds = tuple(
        one.with_games(overruled.get((at, game.party), game) for game in one.games)
        for at, one in enumerate(event.rounds, 1)
    )
    remarks = [f"The league has {len(found):,} of these games already, and counts them once."]
    if overruled:
        numbers = listed([str(found[key].match.id) for key in overruled])
        remarks.append(f"The league's result stands where the file has another, in match {numbers}.")
    return replace(event, rounds=rounds), {key: twin.match.id for key, twin in found.items()}, remarks


def _check_nobody_returns(tx: Transaction, name: str, days: list[int], games: list[RoundGame]) -> None:
    """An old file would bring back an erased name as a stranger, the member 0, and their games with it."""
    people = tx.people
    erased = {player.id for player in people.players.values() if player.anonymous}
    for at, twin in twins(tx, name, days, games, erased).items() if erased else ():
        theirs = {people.member(line.player).id for line in twin.match.lines}
        for member in theirs - games[at].table[1]:
            who = quoted(people.players[member].name)
            cause = f"This file seems to have match {twin.match.id}, from before {who} was anonymised."
            raise ConflictError(cause, f"Write {who} for that player in the file, without a PIN.")


def rated_games(event: Event) -> dict[GameKey, Game]:
    return {key: game for key, game in event.games.items() if game.finish} if event.rules.rated else {}


def _labels(tx: Transaction, event: Event) -> dict[str, Any]:
    rules = event.rules
    game = tx.title(rules.game, add=True) if rules.game else None
    return {
        "game": game,
        "event": event.name,
        "event_class": weighted_class(event),
        "lowest_wins": rules.lowest_wins,
    }


def _when(tx: Transaction, event: Event) -> dict[str, Any]:
    """Now, unless the event's days say that it is being entered at another time than it is played."""
    now, rules = clock.wall_clock(tx.now(), tx.settings.zone), event.rules
    today, first_day = clock.in_words(now)[:10], rules.first_day or rules.last_day
    if first_day and not rules.first_day <= today <= (rules.last_day or today):
        return {"played_at": clock.read_match_date(first_day, tx.settings.zone)[0], "instant": None}
    return {"played_at": now, "instant": tx.now()}


def _lines(event: Event, game: Game) -> tuple[Line, ...]:
    """Best first. Colours are no seats: White moves first in chess and second in Go."""
    duel, lines = event.rules.two_player, []
    for side, seat in enumerate(sorted(range(len(game.players)), key=game.finish.__getitem__)):
        entrant = event.entrant(game.players[seat])
        line = Line(entrant.player or 0, side, game.finish[seat], grade=entrant.grade or None)
        if duel:
            lines.append(line._replace(handicap=float(game.handicap * seat) if game.handicap else None))
        else:
            lines.append(line._replace(score=game.scores[seat] if game.scores else None, seat=seat + 1))
    return tuple(lines)


def _add(tx: Transaction, added: Sequence[Match]) -> None:
    histories.of_matches(added, tx.people)  # two entrants may have been merged in the league
    for match in {len(match.lines): match for match in added}.values():
        rating.check_rateable(tx, match)
    of_matches = [match[:-1] for match in added]
    of_results = sorted((match.id, *line) for match in added for line in match.lines)
    tables = ((of_matches, schema.matches), (of_results, schema.results))
    frames.add_all(
        tx.connection,
        frames.Frames._make(
            pl.DataFrame(rows, bulk.schema_of(table.c), orient="row") for rows, table in tables
        ),
    )
    tx.head = tx.head._replace(last_match=added[-1].id)


def _update_all(tx: Transaction, ids: Sequence[int], values: Mapping[str, Any]) -> None:
    stored.update_matches(tx.connection, ids, values)
    tx.change_the_past()
    rating.check_boards(tx)
