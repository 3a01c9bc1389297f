"""Matches and log entries in plain words. The log holds ids, so names are those of today."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from podium.league import clock
from podium.league.people import People
from podium.league.transaction import Transaction
from podium.store.log import Entry
from podium.store.matches import COUNTS, Line

_MOST_SIDES = 8
_UNSPOKEN = {"instant", "fingerprint", "names"}


def result_in_words(people: People, lines: Iterable[Sequence[Any]]) -> str:
    """Such as "1. Ann (10), 2. Bo + Cy (7)"."""
    sides = []
    for _, side in groupby(map(Line._make, lines), lambda line: line.side):
        members = list(side)
        score = "" if members[0].score is None else f" ({members[0].score:.15g})"
        sides.append(
            f"{members[0].place}. {' + '.join(people.member(m.player).name for m in members)}{score}"
        )
    more = f" and {len(sides) - _MOST_SIDES:,} more" if len(sides) > _MOST_SIDES else ""
    return ", ".join(sides[:_MOST_SIDES]) + more


def describe(tx: Transaction, entry: Entry) -> str:
    subject = {
        "league": "the league",
        "player": entry.kind == "player" and tx.people.players[entry.subject].name,
    }.get(entry.kind, f"{entry.kind} {entry.subject}")
    if entry.action == "record":
        return f"Recorded {subject}."
    if entry.action == "import":
        count = entry.after["last"] - entry.after["first"] + 1
        return f"Imported {count:,} match{'es' * (count != 1)}, from number {entry.after['first']}."
    changes = [
        words
        for name in entry.after
        if name not in _UNSPOKEN or (name == "names" and "name" not in entry.after)
        for words in _changes(tx.people, name, entry.before.get(name), entry.after[name])
    ]
    done = f"Undid entry {entry.undoes}, on" if entry.undoes else _past_tense(entry.action)
    if entry.action in ("void", "restore", "retire", "reinstate"):
        changes = []
    return f"{done} {subject}{': ' if changes else ''}{'; '.join(changes)}."


def _past_tense(action: str) -> str:
    verbs = {"alias": "changed", "start": "changed", "configure": "changed"}
    return verbs.get(
        action, action.removesuffix("e") + "ed" if action.isalpha() else f"{action}:"
    ).capitalize()


def _changes(people: People, name: str, old: Any, new: Any) -> list[str]:
    if name in ("titles", "seasons"):
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        return [w for key in keys for w in _changes(people, f"{name[:-1]} {key}", old.get(key), new.get(key))]
    if name == "status":
        return ["it counts again" if new == COUNTS else "it no longer counts"]
    if name == "merged_into":
        return [f"{'now' if new else 'no longer'} one with {people.players[new or old].name}"]
    label = {"lines": "result", "played_at": "date", "rating": "start rating"}.get(
        name, name.replace("_", " ")
    )
    was = "" if old in (None, [], {}) else f" (was {_value(people, name, old)})"
    return [f"{label} {_value(people, name, new)}{was}"]


def _value(people: People, name: str, value: Any) -> str:
    if name == "lines":
        return result_in_words(people, value)
    if name == "played_at":
        return clock.in_words(value)
    return value_in_words(value)


def value_in_words(value: Any) -> str:
    if value in (None, [], {}):
        return "none"
    if isinstance(value, dict):
        return " ".join(f"{key}={value_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ",".join(map(value_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.15g}" if isinstance(value, float) else str(value)
