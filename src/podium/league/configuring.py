"""Create a league, and change its settings. `games` and `seasons` keep their rules among these."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from podium.errors import SettingError, choose_from, quoted
from podium.history.limits import MAX_PLAYERS_A_MATCH, MAX_RATING
from podium.league import clock, edits, values
from podium.league.boards import rating
from podium.league.edits import Kind, Outcome
from podium.league.settings import Settings
from podium.league.transaction import Transaction
from podium.ratings.registry import DEFAULT_MODEL, find_model
from podium.settings import shown
from podium.store import head, location, matches, opening
from podium.store.head import Head
from podium.store.log import Values


class Rules(TypedDict, total=False):
    """How a board is rated. None means: unchanged."""

    model: str | None  # a new model starts from its default settings
    settings: Mapping[str, object] | None
    points: Sequence[float | str] | None  # for first place, second, ...; empty for no points table


class Options(Rules, total=False):
    name: str | None
    time_zone: str | None
    inactive_days: float | None  # without play, after which a player loses their rank; 0 for never
    provisional_games: int | Literal["model"] | None  # that a player needs for a rank


def stored_settings(tx: Transaction, _: int = 0) -> Values:
    stored: Values = json.loads(tx.settings.as_json())
    return stored


def _write(tx: Transaction, _: int, new: Values) -> None:
    old = tx.settings
    tx.head = tx.head._replace(settings=Settings(**new).as_json())
    if tx.settings.zone != old.zone:  # dates that were typed without a time zone stay as they were typed
        known = matches.instants(tx.connection)
        times = clock.wall_clocks(known["instant"], tx.settings.zone)
        matches.move(tx.connection, dict(zip(known["id"], times, strict=True)))
        tx.change_the_past()
    if tx.settings.renamed != old.renamed:
        tx.change_the_past()
    rating.check_boards(tx)


LEAGUE = Kind("league", stored_settings, _write)


def create(where: location.Location, options: Options) -> None:
    defaults = Settings(Path(location.shown(where)).stem, clock.local_zone(), DEFAULT_MODEL)
    stored = json.loads(defaults.as_json())
    settings = Settings(**stored | _options(stored, options))
    with opening.creating(where) as connection:
        head.write(connection, Head(settings.as_json()))


def settings(tx: Transaction) -> Settings:
    """The league's name, time zone, rules, games with rules of their own, and seasons."""
    return Settings(**stored_settings(tx))


def configure(tx: Transaction, **options: Unpack[Options]) -> Outcome:
    """Change the league's name, time zone, model, settings, points, or who goes without a rank."""
    return edits.apply(tx, "configure", LEAGUE, 0, _options(stored_settings(tx), options))


def _options(old: Values, given: Options) -> Values:
    new = checked_rules(old, given, Options)
    if (name := given.get("name")) is not None:
        new["name"] = values.name(name)
    if (zone := given.get("time_zone")) is not None:
        new["time_zone"] = clock.zone_name(zone)
    for count in ("inactive_days", "provisional_games"):
        if (count, given.get(count)) == ("provisional_games", "model"):
            new[count] = None
        elif given.get(count) is not None:
            new[count] = values.number(given.get(count), f"value for {count}", 0, 1e6, whole=True)
    return new


def checked_rules(old: Values, given: Rules, allowed: Any = Rules) -> Values:
    """The values that change. `allowed` is the TypedDict of the keywords."""
    for name in given.keys() - allowed.__annotations__.keys():
        raise SettingError(f"There is no option {quoted(name)}.", choose_from(name, allowed.__annotations__))
    new: Values = {}
    if given.get("model") or given.get("settings"):
        plain = find_model(given.get("model") or old["model"])
        kept = old["settings"] if plain.name == old["model"] else {}
        chosen, defaults = (
            plain.with_settings(kept).with_settings(given.get("settings") or {}),
            shown(plain.settings),
        )
        new["model"] = plain.name
        new["settings"] = {
            name: value for name, value in shown(chosen.settings).items() if value != defaults[name]
        }
    if (points := given.get("points")) is not None:
        if isinstance(points, str) or len(points) > MAX_PLAYERS_A_MATCH:
            raise SettingError(
                "The points are no list of points for places.", "Give one such as [5, 3, 2, 1]."
            )
        new["points"] = [
            values.number(str(value), "number of points", -MAX_RATING, MAX_RATING) for value in points
        ]
    return new
