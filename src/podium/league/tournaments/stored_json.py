"""An event's parts as JSON, and back. Defaults are left out, so a later release can add fields.

Every step reads the whole event and changes little of it, so what has been parsed is kept.
"""

import json
from dataclasses import fields
from functools import lru_cache
from typing import Any

from podium import settings
from podium.tournaments.event import Entrant, Event, Game, Round
from podium.tournaments.rules import Rules

_IN_COLUMNS = ("number", "player")


def details_json(part: Entrant | Game) -> str:
    values = {}
    for field in fields(part):
        value = getattr(part, field.name)
        if value != field.default and value != {} and field.name not in _IN_COLUMNS:
            values[field.name] = sorted(value) if isinstance(value, frozenset) else value
    return json.dumps(values)


@lru_cache(maxsize=16_384)
def entrant_of(details: str, number: int, player: int) -> Entrant:
    values = json.loads(details)
    return Entrant(
        **values | {"number": number, "player": player, "absent": frozenset(values.get("absent", ()))}
    )


@lru_cache(maxsize=65_536)
def game_of(details: str) -> Game:
    values: dict[str, Any] = {name: _frozen(value) for name, value in json.loads(details).items()}
    return Game(**values)


def settings_json(rules: Rules) -> str:
    """All of them, so that no later change of a default alters a stored event."""
    return json.dumps(settings.shown(rules))


@lru_cache(maxsize=256)
def rules_of(stored: str) -> Rules:
    return settings.changed(Rules(), json.loads(stored), "A tournament")


def state_json(event: Event) -> str:
    rounds = [{"draft": one.draft, "cut": one.cut} for one in event.rounds]
    lists = {"forbidden": sorted(event.forbidden), "lots": event.lots, "plan": event.plan}
    return json.dumps({"rounds": rounds, "extra": event.extra, **lists})


def event_of(
    name: str, rules: Rules, stored: str, entrants: list[Entrant], games: dict[int, list[Game]]
) -> Event:
    state = json.loads(stored)
    rounds = (Round(**flags).with_games(games.get(at, ())) for at, flags in enumerate(state["rounds"], 1))
    forbidden, lots, plan = (_frozen(state[part]) for part in ("forbidden", "lots", "plan"))
    return Event(
        name, rules, tuple(entrants), tuple(rounds), frozenset(forbidden), lots, plan, state["extra"]
    )


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
