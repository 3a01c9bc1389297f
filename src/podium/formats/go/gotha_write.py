"""Write a tournament as OpenGotha's XML, which Podium reads back whole."""

import json
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from defusedxml.ElementTree import fromstring

from podium import settings
from podium.formats.go import gotha_settings
from podium.formats.go.common import Exported, lenient_grade, name_parts, naming_remarks
from podium.formats.go.gotha_players import BOARDS, GOTHA_ROUNDS, OWN, player_key, read_player
from podium.formats.go.gotha_read import RESULTS, TEMPLATE
from podium.tournaments.event import Entrant, Event
from podium.tournaments.grades import grade_of_step
from podium.tournaments.starts import bar_in_force
from podium.tournaments.steps.details import DETAILS

_WORDS: dict[tuple[float, ...], str] = {points: word for word, points in RESULTS.items()}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_xml(event: Event) -> Exported:
    root: Element = fromstring(event.extra.get(TEMPLATE, "<Tournament/>"))
    before = gotha_settings.read_settings(root, []) if TEMPLATE in event.extra else None
    rules = event.rules._replace(bar=bar_in_force(event), title=event.rules.title or event.name)
    gotha_settings.write_settings(root, rules, before)
    general = root.find(f".//{gotha_settings.GENERAL}")
    if general is not None:  # OpenGotha names its files after this
        general.attrib.setdefault("shortName", re.sub(r"\W+", "_", event.name))

    players, keys = Element("Players"), dict[int, str]()
    taken: set[str] = set()
    for entrant in event.entrants:
        players.append(element := _player(entrant, taken))
        keys[entrant.number] = player_key(element.attrib["name"], element.attrib["firstName"])
        taken.add(keys[entrant.number])
    teams = list(root.iter("Team"))
    for entrant in event.entrants:
        for team, board in json.loads(entrant.extra.get(BOARDS, "[]")):
            SubElement(teams[team], "Board", board, player=keys[entrant.number])
    root[:0] = [players, *_games(event, keys)]
    # Without the data version, OpenGotha silently drops games.
    root.attrib = {"dataVersion": "201", OWN: json.dumps(_unsaid(event, root))}
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, "unicode"))
    return Exported(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(), _remarks(event))


def _player(entrant: Entrant, taken: set[str]) -> Element:
    surname, first_name = name_parts(entrant)
    while player_key(surname, first_name) in taken:
        first_name += f" {entrant.number}"
    extra = {name: value for name, value in entrant.extra.items() if name != BOARDS}
    if lenient_grade(extra.get("rank", "")) != entrant.grade:
        extra["rank"] = grade_of_step(entrant.grade_step).upper()
        extra["grade"] = entrant.grade.upper() or extra["rank"]
    made_up = extra.get("ratingOrigin") == "INI"
    if entrant.rating is not None or not made_up:
        extra["rating"] = f"{entrant.strength:z.0f}"
        origin = "MAN" if made_up or not entrant.extra else extra.get("ratingOrigin", "")
        extra["ratingOrigin"] = "INI" if entrant.rating is None else origin
    rounds = range(
        1,
        max(GOTHA_ROUNDS, entrant.withdrawn_from, *(at + 1 for at in entrant.absent if at > GOTHA_ROUNDS))
        + 1,
    )
    element = Element(
        "Player",
        extra,
        name=surname,
        firstName=first_name,
        # OpenGotha refuses a longer club or country.
        club=entrant.club[:4],
        country=entrant.country if len(entrant.country) == 2 else "",
        egfPin=entrant.pin,
        participating="".join("0" if entrant.is_absent(at) else "1" for at in rounds),
        registeringStatus="FIN" if entrant.checked_in else "PRE",
        smmsCorrection=str(entrant.correction),
    )
    read_back = read_player(element, entrant.number)
    lost = {name: getattr(entrant, name) for name in ("name", *DETAILS) if name != "absent"}
    if lost := {
        name: "" if value is None else value
        for name, value in lost.items()
        if value != getattr(read_back, name)
    }:
        element.set(OWN, json.dumps(lost))
    return element


def _games(event: Event, keys: dict[int, str]) -> tuple[Element, Element]:
    games, byes = Element("Games"), Element("ByePlayers")
    for at, one in enumerate(event.rounds, 1):
        for game in one.games:
            shared = {"roundNumber": str(at)} | ({OWN: json.dumps({"fixed": True})} if game.fixed else {})
            if game.is_bye:
                SubElement(byes, "ByePlayer", shared, player=keys[game.players[0]])
                continue
            SubElement(
                games,
                "Game",
                shared,
                tableNumber=str(game.table),
                whitePlayer=keys[game.players[0]],
                blackPlayer=keys[game.players[1]],
                handicap=str(game.handicap),
                knownColor=str(game.colours_known).lower(),
                result=f"RESULT_{_WORDS.get(game.points, 'UNKNOWN')}{'_BYDEF' * game.forfeit}",
            )
    return games, byes


def _unsaid(event: Event, root: Element) -> dict[str, object]:
    """What reading OpenGotha's own attributes would not give back. Players go by their place in the file."""
    said = settings.shown(gotha_settings.read_settings(root, []))
    place = {number: at + 1 for number, at in event.index.items()} | {0: 0}
    return {
        "settings": {
            name: value for name, value in settings.shown(event.rules).items() if value != said[name]
        },
        "forbidden": sorted([place[a], place[b]] for a, b in event.forbidden),
        "lots": [place[number] for number in event.lots],
        "drafts": [at for at, one in enumerate(event.rounds, 1) if one.draft],
    }


def _remarks(event: Event) -> list[str]:
    remarks = naming_remarks(event.entrants)
    if event.rules.system == "macmakko":
        remarks.append(
            "OpenGotha has no MacMakko, and will rank this event by wins. Podium reads it back whole."
        )
    if event.rules.rounds > GOTHA_ROUNDS:
        remarks.append(f"OpenGotha cannot open more than {GOTHA_ROUNDS} rounds.")
    if crowded := [
        at for at, one in enumerate(event.rounds, 1) if sum(game.is_bye for game in one.games) > 1
    ]:
        remarks.append(f"Round {crowded[0]} has several byes, of which OpenGotha keeps only the last.")
    return remarks
