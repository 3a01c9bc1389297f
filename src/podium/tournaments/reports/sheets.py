"""The lists that go on the wall: who has entered, and who plays where."""

from collections.abc import Sequence

import polars as pl

from podium.history.names import name_key, unaccented
from podium.settings import describe, shown
from podium.tournaments.event import Entrant, Event
from podium.tournaments.progression import latest_round
from podium.tournaments.rules import applies
from podium.tournaments.starts import start_ratings, start_scores
from podium.tournaments.steps.results import result_text

_WHOLE = ("number", "round", "table", "seat", "handicap", "place", "correction", "withdrawn_from")
_TYPES = (
    dict.fromkeys(_WHOLE, pl.Int64)
    | dict.fromkeys(("rating", "start", "score"), pl.Float64)
    | dict.fromkeys(("checked_in", "fixed"), pl.Boolean)
)


def entry_list(event: Event) -> pl.DataFrame:
    """Everyone, as they registered. `start` is the start score or, under MacMakko, the start rating."""
    starts = (start_ratings if event.rules.system == "macmakko" else start_scores)(event).tolist()
    entrants = event.entrants

    def details(*names: str) -> dict[str, list[object]]:
        return {name: [getattr(entrant, name) for entrant in entrants] for name in names}

    columns = {
        **details("number"),
        "player": [entrant.name for entrant in entrants],
        **details("grade", "rating"),
        "start": starts,
        **details("correction", "club", "country", "family", "pin", "checked_in"),
        "absent": [",".join(str(n) for n in sorted(e.absent) if n <= event.rules.rounds) for e in entrants],
        **details("withdrawn_from", "table", "surname", "first_name"),
    }
    table = _frame(list(zip(*columns.values(), strict=True)), " ".join(columns))
    return table.with_columns(pl.col("correction", "withdrawn_from", "table").replace(0, None))


def pairing_list(event: Event, round: int | None = None) -> pl.DataFrame:
    """A row for each game of two or, at larger tables, for each seat. Byes come last, without a table."""
    round = latest_round(event) if round is None else round
    if not event.rules.two_player:
        return _seats(event, round).drop("opponents", "colour", "handicap")
    rows = [
        (
            round,
            game.table or None,
            *[*event.names(game.players), None][:2],
            None if game.is_bye else game.handicap,
            result_text(game),
            game.fixed,
        )
        for game in event.round(round).games
    ]
    return _frame(rows, "round table white black handicap result fixed")


def all_pairings(event: Event) -> pl.DataFrame:
    """The pairings of every round so far."""
    return pl.concat(pairing_list(event, at) for at in range(1, max(len(event.rounds), 1) + 1))


def seat_list(event: Event, round: int | None = None) -> pl.DataFrame:
    """A row for each player in name order, so that they can find their table."""
    seats = _seats(event, latest_round(event) if round is None else round)
    order = pl.Series(list(map(_alphabetical, seats["player"])), dtype=pl.String)
    unused = ("seat", "place", "score") if event.rules.two_player else ("colour", "handicap")
    return seats.sort(order).select("player", pl.exclude("player", *unused))


def by_name(entrants: Sequence[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: _alphabetical(entrant.name))


def _alphabetical(name: str) -> str:
    return unaccented(name_key(name))


def _seats(event: Event, round: int) -> pl.DataFrame:
    rows = []
    for game in event.round(round).games:
        names = event.names(game.players)
        for seat, name in enumerate(names):
            where = (None, None) if game.is_bye else (game.table, seat + 1)
            colour = ("white", "black")[seat] if event.rules.two_player and not game.is_bye else None
            opponents = ", ".join(names[:seat] + names[seat + 1 :]) or "bye"
            result = (values[seat] if values else None for values in (game.finish, game.scores))
            rows.append(
                (round, *where, name, colour, opponents, None if game.is_bye else game.handicap, *result)
            )
    return _frame(rows, "round table seat player colour opponents handicap place score")


def setting_list(event: Event) -> pl.DataFrame:
    """The settings that mean something in this system."""
    about = describe(event.rules)
    rows = [
        (name, str(value), about[name].help, about[name].allowed)
        for name, value in shown(event.rules).items()
        if applies(name, event.rules)
    ]
    return _frame(rows, "setting value meaning allowed")


def _frame(rows: Sequence[tuple[object, ...]], columns: str) -> pl.DataFrame:
    schema = {name: _TYPES.get(name, pl.String) for name in columns.split()}
    return pl.DataFrame(rows, schema, orient="row").with_columns(pl.col(pl.String).replace("", None))
