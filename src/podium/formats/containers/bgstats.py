"""Exports of the BG Stats app."""

import re
from collections import Counter
from typing import Any, NamedTuple

import polars as pl

from podium.errors import quoted
from podium.formats.reading import Reading, counted
from podium.formats.values.dates import parse_dates
from podium.history.names import name_key
from podium.history.origin import Origin

_TERM = r"[-+]?\d+(?:[.,]\d+)?"
_SCHEMA = {
    "match": pl.Int64,
    "date": pl.String,
    "game": pl.String,
    "lowest_wins": pl.Boolean,
    "rated": pl.Boolean,
    "player": pl.String,
    "player_id": pl.String,
    "team": pl.String,
    "seat": pl.Int64,
    "place": pl.Int64,
    "score": pl.Float64,
}


class _Side(NamedTuple):
    entries: list[dict[str, Any]]
    won: bool
    rank: float | None
    score: float | None


def is_export(document: Any) -> bool:
    return isinstance(document, dict) and all(
        isinstance(document.get(key), list) for key in ("plays", "players", "games")
    )


def read_export(export: dict[str, Any], origin: Origin, date_order: str | None) -> Reading:
    """A message's row is the number of the play."""
    rows: list[dict[str, Any]] = []
    tally: Counter[str] = Counter()
    at = None
    try:
        games = {game["id"]: game for game in export["games"]}
        # The anonymous player stands for many people, and so can have no rating.
        names = {p["id"]: None if p.get("isAnonymous") else _name(p) for p in export["players"]}
        uses = Counter(name_key(name) for name in names.values() if name)
        for at, play in enumerate(export["plays"]):
            if play.get("ignored"):
                tally["skipped {} marked as ignored"] += 1
                continue
            found = _play_rows(play, games[play["gameRefId"]], names, tally)
            for row in found:
                namesake = uses[name_key(row["player"])] > 1
                rows.append(row | {"match": at + 1, "player_id": row["player_id"] if namesake else None})
        table = pl.DataFrame(rows, _SCHEMA)
    except (
        AttributeError,
        KeyError,
        TypeError,
        ValueError,
        OverflowError,
        pl.exceptions.PolarsError,
    ) as error:
        cause = f"The BG Stats export has a missing or unreadable entry: {quoted(error)}."
        raise origin.error(at, cause, "Correct the play in the app, and export again.") from error
    origin = origin.gather(table["match"] - 1)
    table = table.with_columns(parse_dates(table["date"], origin, date_order))
    table = table.drop(name for name in ("player_id", "team", "seat", "score") if not table[name].count())
    notes = [note.format(counted(count, "play")) for note, count in tally.items() if count]
    return Reading(table, origin, "a BG Stats export", notes=notes)


def _name(player: dict[str, Any]) -> str:
    return str(player.get("name") or f"Unnamed {player['id']}")


def _play_rows(
    play: dict[str, Any], game: dict[str, Any], names: dict[str, str | None], tally: Counter[str]
) -> list[dict[str, Any]]:
    lowest_wins = game.get("highestWins") is False
    entries = play.get("playerScores") or []
    sides = _sides(entries, uses_teams=bool(play.get("usesTeams")))
    keys = _sort_keys(sides, lowest_wins=lowest_wins)
    rows: dict[str, dict[str, Any]] = {}
    for number, (side, key) in enumerate(zip(sides, keys, strict=True)):
        for entry in side.entries:
            if name := names[entry["playerRefId"]]:
                row = {
                    "player": name,
                    "player_id": entry["playerRefId"],
                    "team": f"Team {number + 1}" if len(side.entries) > 1 else None,
                    "seat": int(float(entry.get("seatOrder") or 0)) or None,
                    "place": 1 + sum(other < key for other in keys),
                    "score": side.score,
                }
                rows.setdefault(entry["playerRefId"], row)
    places = {row["place"] for row in rows.values()}
    scored = all(side.score is not None for side in sides) and any(side.score for side in sides)
    # Players who share a place drew only if they won together or have the scores to show it.
    decided = len(places) > 1 or scored or (places == {1} and not all(s.won == sides[0].won for s in sides))
    decided |= len(sides) == 2 and all(side.won for side in sides)
    rated = decided and not game.get("cooperative")
    tally["left anonymous players out of {}"] += any(not names[entry["playerRefId"]] for entry in entries)
    tally["{} unrated (co-operative or without a result)"] += bool(rows) and not rated
    tally["skipped {} without players"] += not rows
    shared = {
        "date": play.get("playDate"),
        "game": game.get("name"),
        "lowest_wins": lowest_wins,
        "rated": rated,
    }
    return [row | shared for row in rows.values()]


def _sides(entries: list[dict[str, Any]], *, uses_teams: bool) -> list[_Side]:
    groups: dict[object, list[dict[str, Any]]] = {}
    for number, entry in enumerate(entries):
        team = entry.get("team") if uses_teams else None
        groups.setdefault(number if team in (None, "") else str(team), []).append(entry)
    sides = []
    for members in groups.values():
        scores = [score for entry in members if (score := _score(entry.get("score"))) is not None]
        ranks = [rank for entry in members if (rank := float(entry.get("rank") or 0))]
        # Members carry either the team's score or their own parts of it.
        score = sum(scores) if len(set(scores)) > 1 else next(iter(scores), None)
        sides.append(_Side(members, any(e.get("winner") for e in members), min(ranks, default=None), score))
    return sides


def _sort_keys(sides: list[_Side], *, lowest_wins: bool) -> list[tuple[bool, float]]:
    """Marked winners come first. The rest go by rank, or else by score, if all of them have one."""
    rest = [side for side in sides if not side.won]
    if all(side.rank is not None for side in rest):
        values = [side.rank or 0.0 for side in sides]
    elif all(side.score is not None for side in rest):
        values = [(side.score or 0.0) * (1 if lowest_wins else -1) for side in sides]
    else:
        values = [0.0] * len(sides)
    return [(not side.won, 0.0 if side.won else value) for side, value in zip(sides, values, strict=True)]


def _score(typed: Any) -> float | None:
    """The app keeps a score as it was typed, which may be a sum such as 3+20-5."""
    text = "".join(str(typed or "").split()).rstrip("+-")
    if not re.fullmatch(rf"{_TERM}(?:[-+*]{_TERM})*", text):
        return None
    total = 0.0
    for product in re.findall(rf"{_TERM}(?:\*{_TERM})*", text):
        value = 1.0
        for factor in product.split("*"):
            value *= float(factor.replace(",", "."))
        total += value
    return total
