"""Start ratings: where each player stands before their first match."""

import polars as pl

from podium.history.origin import Origin
from podium.history.start import RATING_COLUMNS, RatingList, build_rating_list
from podium.league import edits, values
from podium.league.edits import Kind, Outcome
from podium.league.players.enrolment import enrol
from podium.league.players.people import START_FIELDS
from podium.league.transaction import Transaction
from podium.ratings.state import read_grades
from podium.store.frames import Frames
from podium.store.log import Values
from podium.store.matches import COUNTS


def _read(tx: Transaction, _: int) -> Values:
    return {
        str(player.id): {name: value for name in START_FIELDS if (value := getattr(player, name)) is not None}
        for player in tx.people.players.values()
    }


def _write(tx: Transaction, _: int, starts: Values) -> None:
    players = tx.people.players
    new = (players[int(id_)]._replace(**dict.fromkeys(START_FIELDS) | start) for id_, start in starts.items())
    tx.save_players([player for player in new if player != players[player.id]])
    tx.change_the_past()


STARTS = Kind("starts", _read, _write)


def start_ratings(tx: Transaction) -> pl.DataFrame:
    """The start ratings, as a table that `podium.rate` takes for `start`."""
    return (tx.people.start or _listed({name: [] for name in RATING_COLUMNS})).table


def set_start(
    tx: Transaction,
    player: str,
    rating: float | None,
    *,
    games: int | None = None,
    deviation: float | None = None,
    grade: str | None = None,
) -> Outcome:
    """Set one player's start rating, adding them if they are new. With neither rating nor grade, clear it.

    Without `games`, they count as established.
    """
    if rating is None and grade is None:
        cleared = {str(id_): {} for id_ in tx.people.ids_of(tx.people.find(player).id)}  # type: ignore[var-annotated]
        return edits.apply(tx, "start", STARTS, 0, cleared)
    given = {"rating": rating, "games": games, "deviation": deviation}
    numbers = {name: [values.number(value, name, -1e18, 1e18)] for name, value in given.items()}
    row = {"player": [values.name(player)], "grade": [values.text(grade, "grade")]}
    return set_starts(tx, _listed({**row, **numbers}))


def _listed(columns: Values) -> RatingList:
    texts = dict.fromkeys(("player", "grade"), pl.String)
    return build_rating_list(pl.DataFrame(columns, schema_overrides=texts), Origin())


def start_newcomers(tx: Transaction, declared: RatingList, stored: Frames) -> None:
    """A rating that a tournament's file declares is the start of whoever has neither one nor a match."""
    counting = stored.matches.filter(status=COUNTS)["id"].implode()
    played = stored.results.filter(pl.col("match").is_in(counting))["player"].unique().to_list()
    ids = enrol(tx, declared.table.select("player", "player_id").iter_rows()).ids
    started = [player.id for player in tx.people.players.values() if player.rating is not None]
    member_of = tx.people.member_of
    settled = set(member_of[played + started].tolist())
    ratings = zip(member_of[ids].tolist(), declared.table["rating"], strict=True)
    new = {str(member): {"rating": rating} for member, rating in ratings if member not in settled}
    edits.edit(tx, "start", STARTS, 0, new)


def set_starts(tx: Transaction, listed: RatingList) -> Outcome:
    nominal = read_grades(listed.table["grade"])[1]
    table = listed.table.with_columns(pl.col("rating").fill_null(nominal), pl.col("games").cast(pl.Int64))
    with edits.watching(tx) as outcome:
        named = table.select("player", "player_id").iter_rows()
        ids, outcome.new_players, outcome.near_misses = enrol(tx, named)
        starts = {
            str(tx.people.member(id_).id): {name: value for name, value in row.items() if value is not None}
            for id_, row in zip(ids, table.select(START_FIELDS).iter_rows(named=True), strict=True)
        }
        edits.edit(tx, "start", STARTS, 0, starts)
    return outcome
