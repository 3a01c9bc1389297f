"""Matches, log entries, settings and careers in plain words. Names are those of today."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from podium.formats.reading import counted
from podium.league import clock
from podium.league.players.careers import Career
from podium.league.players.people import People
from podium.league.settings import Settings
from podium.league.transaction import Transaction
from podium.store.log import Entry, Values
from podium.store.matches import COUNTS, Line

_MOST_SHOWN = 8
_SUBJECTS = {
    "league": "the settings",
    "starts": "start ratings",
    "import": "the import",
    "backup": "a backup",
}
_UNSPOKEN = {"instant", "fingerprint", "counts", "steps"}
_SAYS_IT_ALL = {"void", "restore", "retire", "reinstate"}
_LABELS = {
    "lines": "result",
    "played_at": "date",
    "provisional_games": "matches for a rank",
    "inactive_days": "days until inactive",
}


def result_in_words(people: People, lines: Iterable[Sequence[Any]]) -> str:
    """Such as "1. Ann (10), 2. Bo + Cy (7)"."""
    sides = []
    for _, side in groupby(map(Line._make, lines), lambda line: line.side):
        members = list(side)
        score = "" if members[0].score is None else f" ({members[0].score:.15g})"
        sides.append(
            f"{members[0].place}. {' + '.join(people.member(m.player).name for m in members)}{score}"
        )
    more = f" and {len(sides) - _MOST_SHOWN:,} more" if len(sides) > _MOST_SHOWN else ""
    return ", ".join(sides[:_MOST_SHOWN]) + more


def describe(tx: Transaction, entry: Entry) -> str:
    people, changed = tx.people, entry.after
    if entry.action == entry.kind == "import":
        count, updated = changed["last"] - changed["first"] + 1, changed.get("updated")
        added = f"Imported {counted(count, 'match')}"
        added += f", from number {changed['first']}" if count else ""
        return f"{added}, and corrected {updated:,}." if updated else f"{added}."
    if entry.kind == "tournament":
        return (
            f"Tournament {changed['name']}: {changed.get('step') or _past_tense(entry.action).lower() + '.'}"
        )
    if entry.kind == "league" and (sentences := _games_and_seasons(entry)):
        return " ".join([f"Undid entry {entry.undoes}."] * bool(entry.undoes) + sentences)
    if entry.action == "merge":
        return (
            f"Merged {people.players[entry.subject].name} into {people.players[changed['merged_into']].name}."
        )
    if entry.action == "rename" and "name" in changed:
        return f"Renamed {entry.before['name']} to {changed['name']}."
    if entry.action == "anonymise":
        return f"Anonymised a player, who is now {people.players[entry.subject].name}."
    subject = _SUBJECTS.get(entry.kind, f"{entry.kind} {entry.subject}")
    if entry.kind == "player":
        subject = people.players[entry.subject].name
    spoken = [
        name for name in changed if name not in _UNSPOKEN and (name != "names" or "name" not in changed)
    ]
    if entry.action in _SAYS_IT_ALL:
        spoken = []
    changes = [
        words
        for name in spoken[:_MOST_SHOWN]
        for words in _changes(people, name, entry.before.get(name), changed[name])
    ]
    if len(spoken) > _MOST_SHOWN:
        changes.append(f"and {len(spoken) - _MOST_SHOWN:,} more")
    done = f"Undid entry {entry.undoes}, about" if entry.undoes else _past_tense(entry.action)
    return f"{done} {subject}{': ' if changes else ''}{'; '.join(changes)}."


def _games_and_seasons(entry: Entry) -> list[str]:
    def differences(group: str) -> list[tuple[str, Any, Any]]:
        old, new = entry.before.get(group, {}), entry.after.get(group, {})
        return [(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]

    said, renamed = [], entry.after.get("renamed", {})
    for title, was, now in differences("renamed"):
        if now and not was:
            said.append(f"{title} now counts as {now}.")
        elif not now and title not in renamed.values():
            said.append(f"{title} is a game of its own again.")
    if "renamed" not in entry.after:
        said += [f"Rules for {game}: {rules_in_words(now)}." for game, _, now in differences("titles")]
    for season, was, now in differences("seasons"):
        if now is None:
            said.append(f"Removed the season {season}.")
        else:
            verb = (
                "Added"
                if was is None
                else "Closed"
                if now.get("closed", 0) > was.get("closed", 0)
                else "Changed"
            )
            said.append(f"{verb} the season {season}: {rules_in_words(now)}.")
    if corrected := entry.after.get("steps"):
        said.append(f"That corrects {counted(corrected, 'match')}.")
    return said


def rules_in_words(own: Values | None) -> str:
    """Those of a game or a season, such as "from 2026-03-01 to 2026-05-31; points 3, 1"."""
    own, said = own or {}, []
    if "first" in own:
        said.append(
            f"from {own['first']} " + (f"to {own['last']}" if "last" in own else "until it is closed")
        )
    if "lowest_wins" in own:
        said.append(f"the {'lowest' if own['lowest_wins'] else 'highest'} score wins")
    if "model" in own:
        said.append(
            f"model {own['model']}" + (f" with {value_in_words(own['settings'])}" if own["settings"] else "")
        )
    if "points" in own:
        said.append(f"points {value_in_words(own['points'])}")
    return "; ".join(said) or "as for the league"


def _past_tense(action: str) -> str:
    if action in ("alias", "start", "configure"):
        return "Changed"
    return (f"{action.removesuffix('e')}ed" if action.isalpha() else f"{action}:").capitalize()


def _changes(people: People, name: str, old: Any, new: Any) -> list[str]:
    if name == "status":
        return ["it counts again" if new == COUNTS else "it no longer counts"]
    if name == "merged_into":
        return [f"{'now' if new else 'no longer'} one with {people.players[new or old].name}"]
    label = _LABELS.get(name, name.replace("_", " "))
    if name.isdecimal():  # start ratings go by player id
        label = people.players[int(name)].name
    was = "" if old in (None, [], {}) else f" (was {_value(people, name, old)})"
    return [f"{label} {_value(people, name, new)}{was}"]


def _value(people: People, name: str, value: Any) -> str:
    if name == "lines":
        return result_in_words(people, value)
    if name == "played_at":
        return clock.in_words(value)
    if name == "provisional_games" and value is None:
        return "as the model says"
    return value_in_words(value)


def value_in_words(value: Any) -> str:
    if value in (None, [], {}):
        return "none"
    if isinstance(value, dict):
        return ", ".join(f"{key} {value_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(value_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def settings_in_words(settings: Settings) -> list[tuple[str, str]]:
    plain = asdict(settings)
    for group, kind in (("titles", "game"), ("seasons", "season")):
        plain |= {f"{kind} {name}": rules_in_words(own) for name, own in plain.pop(group).items()}
    plain |= {f"game {title}": f"counts as {game}" for title, game in plain.pop("renamed").items()}
    if settings.provisional_games is None:
        plain["provisional_games"] = "as the model says"
    return [(name, value_in_words(value)) for name, value in plain.items()]


def career_in_words(career: Career) -> list[str]:
    if (standing := career.standing) is None:
        return [f"{career.player} has not played yet."]
    marks = [mark for mark in ("retired", "inactive", "provisional") if standing.get(mark)]
    rank = [f"rank {standing['rank']}"] if standing["rank"] else []
    lines = [", ".join([f"{career.player}: rating {standing['rating']:.1f}", *rank, *marks])]
    if career.peak is not None:
        run = (
            "none" if not career.streak else f"{abs(career.streak)} {'won' if career.streak > 0 else 'lost'}"
        )
        places = [f"{count:,} × place {place}" for place, count in career.places.items()]
        lines += [
            f"Matches: {career.games:,}. Wins: {career.wins:,}. Highest rating: {career.peak:.1f}.",
            f"Places: {', '.join(places[:_MOST_SHOWN])}{', ...' * (len(places) > _MOST_SHOWN)}",
            f"Current streak: {run}. Most wins in a row: {career.longest_streak}.",
        ]
    return lines
