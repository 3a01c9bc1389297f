"""Read OpenGotha's XML, as OpenGotha and pairgoth write it.

What Podium has no use for stays in the `extra` of the event and its entrants, and is written back.
What OpenGotha has no place for comes in `podium` attributes, which it ignores.
"""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePath
from typing import Any
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from podium import advice, settings
from podium.errors import InputError, quoted
from podium.formats.go import gotha_settings
from podium.formats.go.common import (
    Imported,
    located,
    told_apart,
    with_rounds,
)
from podium.formats.go.gotha_players import OWN, Keys, on_egf_scale, own_values, read_player, with_boards
from podium.formats.source import Upload
from podium.history.limits import MAX_HANDICAP, MAX_NESTING
from podium.tournaments.event import Event, Game
from podium.tournaments.rules import MAX_ENTRANTS, MAX_ROUNDS, MAX_TABLE, changed_rules

_MOST_TAGS = 300_000  # a player and a game take one or two each
TEMPLATE = "opengotha"  # in an event's `extra`: the rest of its file
RESULTS = {"WHITEWINS": (1.0, 0.0), "BLACKWINS": (0.0, 1.0), "EQUAL": (0.5, 0.5)}
RESULTS |= {"BOTHWIN": (1.0, 1.0), "BOTHLOSE": (0.0, 0.0)}


def read_xml(file: Upload) -> Imported:
    root, remarks = _parse(file), list[str]()
    players = root.findall("Players/Player")
    file.check_limit("players", len(players), MAX_ENTRANTS, "Split the event into sections.")
    with located(file.name):
        own = own_values(root)
        entrants = []
        for number, element in enumerate(players, 1):
            with located(file.name, about=f"Player {number}, {quoted(element.get('name', ''))}"):
                entrants.append(read_player(element, number))
        entrants = on_egf_scale(entrants) if root.get("dataVersion", "") < "201" else entrants
        keys = Keys(players)
        games = _games(root, keys, remarks)
        rules = gotha_settings.read_settings(root, remarks)
        name = rules.title or PurePath(file.name).stem
        rules = changed_rules(rules, settings.shown(rules) | own.get("settings", {}))
        rules = rules._replace(rounds=max([rules.rounds, *games]))
        event = with_rounds(Event(name, rules, told_apart(with_boards(root, entrants, keys), remarks)), games)
        event = _with_own(event, own) if own else _as_left(event, root, remarks)
    root[:] = [part for part in root if part.tag not in ("Players", "Games", "ByePlayers", "ByePlayer")]
    root.attrib.clear()
    return Imported(replace(event, extra={TEMPLATE: tostring(root, "unicode")}), remarks)


def _parse(file: Upload) -> Element:
    cure = "Save it again from OpenGotha."
    file.check_limit("tags", file.data.count(b"<"), _MOST_TAGS, cure)
    try:
        root: Element = fromstring(file.data.lstrip())  # which loads nothing that a DOCTYPE names
    except ParseError as error:
        raise file.error(
            f"This is not well-formed XML: {str(error).partition(':')[0]}.", cure, error.position[0]
        ) from None
    except (DefusedXmlException, LookupError, ValueError):
        raise file.error(
            "This XML declares entities or an encoding that Podium does not read.", cure
        ) from None
    if root.tag != "Tournament" or root.find("Players") is None:
        raise file.error(
            "This XML is not an OpenGotha tournament.", "Podium reads OpenGotha's and pairgoth's."
        )
    level, depth = [root], 0
    while level := [child for element in level for child in element]:
        file.check_limit("levels of nesting", depth := depth + 1, MAX_NESTING, cure)
    return root


def _games(root: Element, keys: Keys, remarks: list[str]) -> dict[int, list[Game]]:
    games: dict[int, list[Game]] = defaultdict(list)
    seated: set[tuple[int, int]] = set()
    tables: set[tuple[int, int]] = set()
    for element in root.iter("Game"):
        at, table = (
            _whole(element, "roundNumber", 1, MAX_ROUNDS),
            _whole(element, "tableNumber", 0, MAX_TABLE),
        )
        players = []
        for key in filter(None, (element.get("whitePlayer"), element.get("blackPlayer"))):
            if (number := keys.get(key)) is None or (at, number) in seated:
                fault = "is not among the players" if number is None else "has another game in that round"
                raise InputError(
                    f"{quoted(key)}, at table {table} of round {at}, {fault}.", "Correct the game."
                )
            seated.add((at, number))
            players.append(number)
        if len(players) == 2:
            table = 0 if (at, table) in tables else table
            tables.add((at, table))
            games[at].append(_game(element, table, tuple(players)))
        elif players:
            games[at].append(Game(0, tuple(players)))
    for one in games.values():  # tables that were missing, or given twice, go at the end
        spare = iter(range(max(game.table for game in one) + 1, 2 * MAX_TABLE))
        one[:] = [game if game.table or game.is_bye else replace(game, table=next(spare)) for game in one]
    for element in root.iter("ByePlayer"):
        if key := element.get("player", ""):
            at = _whole(element, "roundNumber", 1, MAX_ROUNDS)
            if (number := keys.get(key)) is None or (at, number) in seated:
                remarks.append(
                    f"Left out the bye of {quoted(key)} in round {at}, who is unknown or has a game."
                )
            else:
                seated.add((at, number))
                games[at].append(Game(0, (number,), fixed=bool(own_values(element).get("fixed"))))
    return dict(games)


def _game(element: Element, table: int, players: tuple[int, ...]) -> Game:
    text = element.get("result", "RESULT_UNKNOWN").upper()
    word = text.removeprefix("RESULT_").removesuffix("_BYDEF").replace("LOOSE", "LOSE")
    if word not in (*RESULTS, "UNKNOWN"):
        raise InputError(f"{quoted(text)}, at table {table}, is not a result.", "Correct the game.")
    return Game(
        table,
        players,
        _whole(element, "handicap", 0, MAX_HANDICAP),
        RESULTS.get(word, ()),
        forfeit=word in RESULTS and text.endswith("_BYDEF"),
        fixed=bool(own_values(element).get("fixed")),
        colours_known=element.get("knownColor") != "false",
    )


def _whole(element: Element, name: str, low: int, high: int) -> int:
    text = element.get(name, str(low)).strip()
    if not re.fullmatch("[0-9]{1,9}", text) or not low <= int(text) <= high:
        raise InputError(
            f"A {element.tag} has the {name} {quoted(text)}.", f"Give a number from {low} to {high}."
        )
    return int(text)


def _with_own(event: Event, own: dict[str, Any]) -> Event:
    try:
        forbidden = frozenset((min(a, b), max(a, b)) for a, b in own.get("forbidden", ()))
        lots = tuple(own.get("lots", ()))
        event.names([*filter(None, lots), *(player for pair in forbidden for player in pair)])
        rounds = (replace(one, draft=at in own.get("drafts", ())) for at, one in enumerate(event.rounds, 1))
        return replace(event, forbidden=forbidden, lots=lots, rounds=tuple(rounds))
    except (TypeError, ValueError, KeyError):
        raise InputError(f"The attribute {OWN} is damaged.", "Delete it.") from None


def _as_left(event: Event, root: Element, remarks: list[str]) -> Event:
    """An unfinished event shows OpenGotha's figures until Podium pairs a round of it."""
    pairing = root.find(f".//{gotha_settings.PAIRING}")
    unfinished = event.paired < event.rules.rounds
    if unfinished and pairing is not None and pairing.get("paiSePreferMMSDiffRatherThanSameClub", "0") != "0":
        gaps = advice.worded("club_gap=3 and country_gap=1", page="“Club gap: 3” and “Country gap: 1”")
        remarks.append(
            "Podium parts clubmates and compatriots only where that widens no score gap. "
            f"The settings {gaps} come closest to OpenGotha's usual way."
        )
    if root.find("Teams/Team") is not None:
        remarks.append("Teams are kept for OpenGotha, but Podium pairs and ranks single players.")
    last_has_result = bool(event.rounds) and any(game.has_result for game in event.rounds[-1].games)
    return replace(event, rules=event.rules._replace(future_rounds=unfinished or not last_has_result))
