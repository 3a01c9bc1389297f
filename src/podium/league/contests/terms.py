"""Create a contest, and change its terms."""

from collections.abc import Mapping
from typing import Any

from podium.errors import InputError, quoted
from podium.history.names import name_key
from podium.league import values
from podium.league.contests.state import KIND, Loaded, State, save
from podium.league.errors import ConflictError
from podium.league.transaction import Transaction
from podium.prizes.money import Pool
from podium.prizes.payout import Prizes
from podium.prizes.registry import PRESCRIBED_MODEL, RULE_SETTINGS, find_rule
from podium.prizes.statement import Terms
from podium.ratings.registry import find_model
from podium.store import contests as stored
from podium.store.contests import Heading

_USUAL_SIZE, _MAX_SIZE = 3, 1000  # teams in a race


def create(tx: Transaction, name: str, options: Mapping[str, Any]) -> None:
    name = values.name(name, "contest's name")
    if "/" in name or not name.strip("."):
        raise InputError(f"{quoted(name)} cannot be part of a web address.", "Choose a name without a slash.")
    if stored.heading(tx.connection, name_key(name)):
        raise ConflictError(f"There is a contest {quoted(name)} already.", "Give this one another name.")
    plain = Terms.of(find_model(PRESCRIBED_MODEL), Prizes(Pool.parse(0), find_rule(None)))
    state = State(terms=plain, size=_USUAL_SIZE)
    state = state.model_copy(update=_changes(tx, state, options))
    entry = tx.log("create", KIND, tx.head.last_entry + 1, after={"name": name})
    stored.write_heading(tx.connection, Heading(entry.id, name_key(name), name, state.model_dump_json()))


def configure(tx: Transaction, contest: Loaded, /, **options: Any) -> None:
    """Change any of the options of `create`. A new model or rule starts from its default settings."""
    contest.check_open()
    changes = _changes(tx, contest.state, options)
    old, new = (_plain(state) for state in (contest.state, contest.state.model_copy(update=changes)))
    save(tx, contest, "configure", {name: new[name] for name in new if new[name] != old[name]}, **changes)


def _plain(state: State) -> dict[str, Any]:
    return state.terms.model_dump() | state.model_dump(mode="json", include={"size", "board"})


def _changes(tx: Transaction, state: State, options: Mapping[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in options.items() if value is not None}
    size = values.number(given.pop("size", state.size), "size of a race", 2, _MAX_SIZE, whole=True)
    game, season = given.pop("game", None), given.pop("season", None)
    board = state.board
    if "all_matches" in given:
        board = (None, None) if values.flag(given.pop("all_matches"), "all_matches") else None
    if game is not None or season is not None:
        board = game and tx.title(game, add=True), season and tx.season(season)
    return {"size": size, "board": board, "terms": _terms(state.terms, given)}


def _terms(old: Terms, given: dict[str, Any]) -> Terms:
    pool = Pool.parse(given.pop("pool", old.pool))
    hand_out_rest = values.flag(given.pop("hand_out_rest", old.hand_out_rest), "hand_out_rest")
    of_rule = {name: given.pop(name) for name in RULE_SETTINGS if name in given}
    rule = find_rule(given.pop("rule", None if of_rule else old.rule), of_rule)
    if rule.name == old.rule:
        rule = rule.with_settings(old.rule_settings | of_rule)
    model = find_model(given.pop("model", old.model))
    model = model.with_settings((old.model_settings if model.name == old.model else {}) | given)
    return Terms.of(model, Prizes(pool, rule, hand_out_rest))
