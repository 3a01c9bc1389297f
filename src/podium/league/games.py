"""The games that a league plays: their names, which score is best, and the rules of their boards."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

import polars as pl

from podium.errors import quoted
from podium.league import edits, values
from podium.league.configuring import LEAGUE, Rules, checked_rules, stored_settings
from podium.league.edits import Outcome
from podium.league.errors import ConflictError, NotFoundError
from podium.league.matches.corrections import edit_all, set_scoring
from podium.league.matches.rescoring import rescored
from podium.league.settings import Settings
from podium.league.transaction import Transaction
from podium.store import log, matches
from podium.store.log import Entry


def games(tx: Transaction) -> pl.DataFrame:
    """Every game by name: game, matches, lowest_wins, other_names."""
    settings = tx.settings
    counts: Counter[str | None] = Counter()
    for title, count in matches.count_by_title(tx.connection):
        counts[settings.game_of(title)] += count
    rows = [(g, counts[g], settings.lowest_wins(g), list(settings.other_names(g))) for g in tx.games()]
    schema: dict[str, Any] = {"game": pl.String, "matches": pl.Int64, "lowest_wins": pl.Boolean}
    return pl.DataFrame(rows, schema | {"other_names": pl.List(pl.String)}, orient="row")


def set_game(
    tx: Transaction,
    game: str,
    *,
    lowest_wins: bool | None = None,
    reset: bool = False,
    **rules: Unpack[Rules],
) -> Outcome:
    """Give a game rules of its own. `reset` first takes its model and points back to the league's.

    `lowest_wins` holds for its later matches, and corrects those that the league has.
    """
    stored, game = stored_settings(tx), tx.game(game, add=True)
    old = stored["titles"].get(game, {})
    own = {name: value for name, value in old.items() if not reset or name == "lowest_wins"}
    own |= checked_rules(stored | own, rules)
    with edits.watching(tx, lambda: tx.board(game)) as outcome:
        corrected = 0
        if lowest_wins not in (None, old.get("lowest_wins")):
            own["lowest_wins"] = values.flag(lowest_wins, "lowest_wins")
            corrected = set_scoring(tx, tx.board(game).scope, own["lowest_wins"])
        titles = {name: rules for name, rules in (stored["titles"] | {game: own}).items() if rules}
        edits.edit(tx, "configure", LEAGUE, 0, {"titles": titles}, steps=corrected)
    return outcome


def rename_game(tx: Transaction, game: str, name: str) -> Outcome:
    """Rename a game or, if another has that name, merge it into that one. The old name still finds it."""
    old, new, settings = tx.game(game), values.name(name, "game"), tx.settings
    own_titles = {old, *settings.other_names(old)}
    with suppress(NotFoundError):
        new = new if tx.game(new) == old else tx.game(new)
    renamed = {
        title: meant
        for title, meant in (settings.renamed | dict.fromkeys(own_titles, new)).items()
        if title != meant
    }
    titles = dict(settings.titles)
    if rules := titles.pop(old, {}) | titles.pop(new, {}):
        titles[new] = rules
    with edits.watching(tx, lambda: tx.board(new if new in tx.games() else old)) as outcome:
        corrected = 0
        if "lowest_wins" in rules:  # the game that lacked the rule takes it on
            for lacking in (one for one in (old, new) if one in tx.games()):
                if settings.titles.get(lacking, {}).get("lowest_wins") != rules["lowest_wins"]:
                    corrected += set_scoring(tx, tx.board(lacking).scope, rules["lowest_wins"])
        edits.edit(tx, "configure", LEAGUE, 0, {"renamed": renamed, "titles": titles}, steps=corrected)
    return outcome


def unmerge_game(tx: Transaction, name: str) -> Outcome:
    """Make one of a game's other names a game again, with its matches and the rules that it had."""
    title, renamed, titles = tx.title(name), dict(tx.settings.renamed), dict(tx.settings.titles)
    if (game := renamed.pop(title, None)) is None:
        raise ConflictError(f"{quoted(name)} was not merged into another game.", "Give the name that was.")
    since = _since_merge(tx, title)
    merge = since[-1]
    had = merge.before.get("titles", {})
    titles[title] = had.get(title, {})
    if merge.after.get("steps") and had and titles.get(game) == merge.after["titles"].get(game):
        titles[game] = had.get(game, {})  # it may have taken on the other's rule
    new: dict[str, Any] = {"renamed": renamed, "titles": {one: own for one, own in titles.items() if own}}
    with edits.watching(tx) as outcome:
        corrected = _turn_back(tx, since, replace(tx.settings, **new))
        edits.edit(tx, "configure", LEAGUE, 0, new, steps=corrected)
    return outcome


def _since_merge(tx: Transaction, title: str) -> list[Entry]:
    """The changes to the settings, newest first, back to the one that made a title another game's."""
    entries = log.latest(tx.connection, tx.head.last_entry + 1, None, (LEAGUE.name, [0]))
    at = next(at for at, entry in enumerate(entries) if title not in entry.before.get("renamed", [title]))
    return entries[: at + 1]


def _turn_back(tx: Transaction, entries: list[Entry], parted: Settings) -> int:
    """Take back what these entries corrected, in the matches whose rule changes. Gives how many."""
    earliest = {
        step.subject: step
        for entry in entries
        for step in log.latest(tx.connection, entry.id, entry.after.get("steps", 0))
    }
    changes = []
    for match in matches.read(tx.connection, sorted(earliest)):
        step, rule = earliest[match.id], parted.lowest_wins(match.game)
        if rule == step.before["lowest_wins"] != match.lowest_wins:
            edited = edits.differing(edits.as_logged(match._asdict()), step.after)
            changes.append(
                (match, rescored(match, tx.people, rule)._asdict() if edited else step.before, None)
            )
    edit_all(tx, "correct", changes)
    return len(changes)


def game_names(tx: Transaction) -> list[str]:
    """The names of the games that have been played, or given rules."""
    return tx.games()
