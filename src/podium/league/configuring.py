"""Create a league, and change its settings, seasons and titles."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from podium.errors import InputError, SettingError, choose_from, quoted
from podium.history.limits import MAX_PLAYERS_A_MATCH, MAX_RATING
from podium.league import clock, edits, values
from podium.league.boards import rating
from podium.league.edits import Kind, Outcome
from podium.league.errors import NotFoundError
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


def _read(tx: Transaction, _: int) -> Values:
    stored: Values = json.loads(tx.settings.as_json())
    return stored


def _write(tx: Transaction, _: int, new: Values) -> None:
    zone = tx.settings.zone
    tx.head = tx.head._replace(settings=Settings(**new).as_json())
    if tx.settings.zone != zone:  # dates that were typed without a time zone stay as they were typed
        known = matches.instants(tx.connection)
        times = clock.wall_clocks(known["instant"], tx.settings.zone)
        matches.move(tx.connection, dict(zip(known["id"], times, strict=True)))
        tx.change_the_past()
    rating.check_boards(tx)


LEAGUE = Kind("league", _read, _write)


def create(where: location.Location, options: Options) -> None:
    defaults = Settings(Path(location.shown(where)).stem, clock.local_zone(), DEFAULT_MODEL)
    stored = json.loads(defaults.as_json())
    settings = Settings(**stored | _options(stored, options))
    with opening.creating(where) as connection:
        head.write(connection, Head(settings.as_json()))


def settings(tx: Transaction) -> Settings:
    """The league's name, time zone, rules, titles with rules of their own, and seasons."""
    return Settings(**_read(tx, 0))


def configure(tx: Transaction, **options: Unpack[Options]) -> Outcome:
    """Change the league's name, time zone, model, settings, points, or who goes without a rank."""
    return edits.apply(tx, "configure", LEAGUE, 0, _options(_read(tx, 0), options))


def set_title(tx: Transaction, game: str, *, reset: bool = False, **rules: Unpack[Rules]) -> Outcome:
    """Give a title's board rules of its own. `reset` first takes it back to the league's."""
    stored, game = _read(tx, 0), tx.title(game, add=True)
    own = {} if reset else stored["titles"].get(game, {})
    titles = stored["titles"] | {game: own | _rules(stored | own, rules, Rules)}
    with edits.watching(tx, lambda: tx.board(game)) as outcome:
        edits.edit(tx, "configure", LEAGUE, 0, {"titles": {name: own for name, own in titles.items() if own}})
    return outcome


def set_season(
    tx: Transaction,
    season: str,
    first: clock.When | None = None,
    last: clock.When | None = None,
    **rules: Unpack[Rules],
) -> Outcome:
    """Add or change a season: a board of the matches from its first day to the end of its last."""
    stored = _read(tx, 0)
    try:
        season = tx.season(season)
    except NotFoundError:
        season = values.name(season, "season's name")
    old = stored["seasons"].get(season, {})
    days = {
        end: clock.in_words(clock.read_date(given, tx.settings.zone)[0])[:10]
        for end, given in (("first", first), ("last", last))
        if given is not None
    }
    new = old | days | _rules(stored | old, rules, Rules)
    if "first" not in new or "last" not in new or new["last"] < new["first"]:
        raise InputError(
            f"The season {quoted(season)} has no days.", "Give its first day, and then its last."
        )
    with edits.watching(tx, lambda: tx.board(season=season if old else None)) as outcome:
        edits.edit(tx, "configure", LEAGUE, 0, {"seasons": stored["seasons"] | {season: new}})
    return outcome


def remove_season(tx: Transaction, season: str) -> Outcome:
    """Remove a season's board. Its matches stay."""
    seasons = _read(tx, 0)["seasons"]
    del seasons[tx.season(season)]
    return edits.apply(tx, "configure", LEAGUE, 0, {"seasons": seasons})


def _options(old: Values, given: Options) -> Values:
    new = _rules(old, given, Options)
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


def _rules(old: Values, given: Rules, allowed: Any) -> Values:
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
