"""Load a tournament from a league, and save a step of it."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.history.names import name_key
from podium.league import values
from podium.league.errors import ConflictError, NotFoundError
from podium.league.session import Session
from podium.league.tournaments import league_matches, stored_json
from podium.league.tournaments.game_rule import ruled
from podium.league.tournaments.identities import as_known_today, linked
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store import tournaments as stored
from podium.store.head import Head
from podium.store.tournaments import EntrantRow, GameRow, Heading
from podium.tournaments.event import Event, Game, GameKey, Step

KIND = "tournament"  # of subject, in the log


@dataclass(frozen=True)
class Loaded:
    """A tournament as it stands, with the rows that it was read from."""

    event: Event
    heading: Heading
    entrants: dict[int, EntrantRow]
    games: dict[GameKey, GameRow]
    links: dict[GameKey, int]  # each game's match
    refreshed: frozenset[GameKey] = frozenset()  # games whose rows the league has overtaken


# For each open league, the tournaments that have been loaded since anything in it last changed
_loaded: WeakKeyDictionary[Session, tuple[Head, dict[int, Loaded]]] = WeakKeyDictionary()


def find(tx: Transaction, name: str) -> Heading:
    if heading := stored.heading(tx.connection, name_key(values.name(name, "tournament's name"))):
        return heading
    names = [heading.name for heading, _, _ in stored.overview(tx.connection)]
    cure = values.guess(name, names, advice.worded(terminal="`podium tournament list` shows them."))
    raise NotFoundError(f"There is no tournament {quoted(name)}.", cure)


def overview(tx: Transaction) -> pl.DataFrame:
    rows = [
        (heading.name, rules.system, players, reached, rules.rounds, rules.first_day or None, heading.id)
        for heading, players, reached in stored.overview(tx.connection)
        for rules in [stored_json.rules_of(heading.settings)]
    ]
    schema = {"name": str, "system": str, "players": int, "round": int, "rounds": int, "first_day": str}
    return pl.DataFrame(rows, schema | {"number": int}, orient="row")


def name_for(tx: Transaction, key: str) -> str:
    """The name of the tournament with this number or, failing that, the key itself."""
    is_number = re.fullmatch("[1-9][0-9]{0,8}", key)
    return (is_number and stored.name_of(tx.connection, int(key))) or key


def load(tx: Transaction, name: str) -> Loaded:
    heading = find(tx, name)
    head, known = _loaded.get(tx.session, (None, {}))
    known = known if head == tx.head else {}
    loaded = known.get(heading.id) or _read(tx, heading)
    if not tx.writing:  # what a writer sees may be rolled back, and its head then stand for another state
        _loaded[tx.session] = tx.head, known | {heading.id: loaded}
    return loaded


def _read(tx: Transaction, heading: Heading) -> Loaded:
    """The league has the last word: its names, and its corrections to matches, outrank what is stored."""
    entrant_rows, game_rows = stored.contents(tx.connection, heading.id)
    entrants, rules = as_known_today(tx, entrant_rows), ruled(tx, stored_json.rules_of(heading.settings))
    member_of = {row.number: tx.people.member(row.player).id for row in entrant_rows}
    edited = {
        match.id: match
        for match in matches.read(tx.connection, stored.edited_matches(tx.connection, heading))
    }
    rows, links, refreshed = {}, {}, set()
    games: dict[int, list[Game]] = defaultdict(list)
    for row in game_rows:
        game, match = stored_json.game_of(row.details), row.match
        key = row.round, game.party
        if match in edited:
            game, match = league_matches.as_in_league(tx, game, edited[match], member_of, rules.two_player)
            refreshed.add(key)
        if match:
            links[key] = match
        rows[key] = row
        games[row.round].append(game)
    event = stored_json.event_of(heading.name, rules, heading.state, entrants, games)
    return Loaded(
        event, heading, {row.number: row for row in entrant_rows}, rows, links, frozenset(refreshed)
    )


def create(tx: Transaction, step: Step) -> Step:
    name = values.name(step.event.name, "tournament's name")
    if stored.heading(tx.connection, name_key(name)):
        raise ConflictError(f"There is a tournament {quoted(name)} already.", "Give this one another name.")
    entry = tx.log("create", KIND, tx.head.last_entry + 1, after={"name": name})
    empty = Event(name, step.event.rules)
    heading = Heading(entry.id, name_key(name), name, entry.id, "", "")
    _write_heading(tx, heading, empty)
    return save(tx, Loaded(empty, heading, {}, {}, {}), step._replace(event=replace(step.event, name=name)))


def save(tx: Transaction, old: Loaded, step: Step) -> Step:
    """Store what the step changed, bring the league's matches into line, and log it."""
    event, links, adopted, found = step.event, old.links, dict[GameKey, int](), list[str]()
    if _has_unrecorded_games(old, event):
        event, adopted, found = league_matches.adopt(tx, event, links)
    elif event == old.event:
        return step
    if old.event.rules.rated and not event.rules.rated:
        links = _own_links(tx, old)
    event, remarks = linked(tx, event)
    links = league_matches.follow(tx, old.event, event, links, adopted)
    _write_entrants(tx, old, event)
    before, after = old.event.games, event.games
    changed = [
        GameRow(old.heading.id, key[0], min(key[1]), links.get(key), stored_json.details_json(game))
        for key, game in after.items()
        if game != before.get(key) or links.get(key) != old.links.get(key) or key in old.refreshed
    ]
    stored.write_games(tx.connection, changed, [row for key, row in old.games.items() if key not in after])
    what = _without_names(step.summary, old.event, event)
    entry = tx.log("change", KIND, old.heading.id, after={"name": event.name, "step": what})
    _write_heading(tx, old.heading._replace(revision=entry.id), event)
    return step._replace(event=event, warnings=(*step.warnings, *found, *remarks))


def record_lost_games(tx: Transaction) -> None:
    """After an import is undone: the tournaments that had linked its matches record those games anew."""
    for name in stored.with_withdrawn_matches(tx.connection):
        old = load(tx, name)
        save(tx, old, Step(old.event, "Recorded its games again, as their import was undone"))


def _has_unrecorded_games(old: Loaded, event: Event) -> bool:
    """Whether results that this step did not enter lack a match, which the league may have all the same."""
    imported = not old.event.entrants
    return any(
        key not in old.links and (imported or game == old.event.games.get(key))
        for key, game in league_matches.rated_games(event).items()
    )


def _own_links(tx: Transaction, old: Loaded) -> dict[GameKey, int]:
    """Without the matches that an import or another tournament has too, and which must go on counting."""
    shared = stored.shared_matches(tx.connection, old.heading.id)
    return {key: match for key, match in old.links.items() if match not in shared}


def delete(tx: Transaction, old: Loaded, keep_games: bool) -> None:
    if not keep_games:
        rated = league_matches.rated_games(old.event)
        league_matches.void(tx, [match for key, match in _own_links(tx, old).items() if key in rated])
    stored.delete(tx.connection, old.heading.id)
    tx.log("delete", KIND, old.heading.id, after={"name": old.event.name})


def _write_heading(tx: Transaction, heading: Heading, event: Event) -> None:
    filled = heading._replace(
        settings=stored_json.settings_json(event.rules), state=stored_json.state_json(event)
    )
    stored.write_heading(tx.connection, filled)


def _write_entrants(tx: Transaction, old: Loaded, event: Event) -> None:
    before = {entrant.number: entrant for entrant in old.event.entrants}
    changed = [
        EntrantRow(
            old.heading.id, e.number, e.player, tx.people.member(e.player).name, stored_json.details_json(e)
        )
        for e in event.entrants
        if e.player and e != before.get(e.number)
    ]
    stored.write_entrants(
        tx.connection, changed, [row for n, row in old.entrants.items() if n not in event.index]
    )


def _without_names(summary: str, *events: Event) -> str:
    """The log is for ever and a name may have to be erased, so it has entrants' numbers instead."""
    numbers = {e.name: e.number for event in events for e in event.entrants if e.name in summary}
    names = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))
    return (
        re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: f"#{numbers[name[0]]}", summary)
        if numbers
        else summary
    )
