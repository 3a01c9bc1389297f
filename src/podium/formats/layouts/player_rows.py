"""A row for each player in each match: the plain layout, under any headers."""

import re

import polars as pl

from podium.errors import quoted
from podium.formats.layouts.columns import Column, Columns, listed
from podium.formats.layouts.details import joined, match_details
from podium.formats.layouts.entries import best_outcome
from podium.formats.layouts.match_keys import ROWS_JUDGED, find_matches
from podium.formats.layouts.seating import spellings_in, split_names
from podium.formats.reading import Reading
from podium.formats.values.cells import ABSENCES, as_text, by_value, is_marked
from podium.formats.values.numbers import is_number
from podium.formats.values.words import (
    DRAWS,
    outcome_of,
    parse_outcomes,
    parse_places,
    parse_seats,
    place_of,
    seat_of,
)
from podium.history.grades import parse_grade
from podium.history.history import PLAIN_COLUMNS
from podium.history.limits import MAX_HANDICAP
from podium.history.names import name_key
from podium.history.origin import first_true

_STAYED_AWAY = ABSENCES - {"x", "out", "away"}


def recognise(columns: Columns) -> Reading | None:
    results = _result_columns(columns)
    if not results or (players := _players(columns)) is None:
        return None
    columns, players = _without_absent(columns, players, results)
    results = _result_columns(columns)
    plain = {"player": players} | _own_values(columns, results)
    if (found := find_matches(columns, plain)) is None:
        return None
    plain["match"], match = found
    plain |= match_details(columns, match)
    table = pl.DataFrame(plain)
    table = _without_strays(columns, _with_results(columns, table, results))
    origin = columns.origin
    if (names := columns.find("player") or columns.find("team")) and (
        names.header.plural or names.header.role == "team"
    ):
        sides = table.with_columns(as_text(table["player"])).with_row_index("row")
        members = split_names(sides, spellings_in(sides["player"]), plural=names.header.plural)
        if members.height > table.height:
            table, origin = (
                members.with_columns(team=sides["player"].gather(members["row"])),
                origin.gather(members["row"]),
            )
    table = table.select(name for name in PLAIN_COLUMNS if name in table.columns)
    return Reading(table, origin, "a row for each player", columns.titles_used(), columns.notes)


def _players(columns: Columns) -> pl.Series | None:
    names = columns.find("player")
    forename, surname = columns.find("forename"), columns.find("surname")
    if forename and surname and (names is None or (names.header.words == {"name"} and not names.chosen)):
        return joined([as_text(columns.take(forename)), as_text(columns.take(surname))], " ")
    names = names or surname or forename or columns.find("player_id") or columns.find("team")
    if names and names.header.role == "player_id" and "team" in names.header.words:
        names = columns.find("team") or names
    return None if names is None else columns.take(names)


def _result_columns(columns: Columns) -> dict[str, Column]:
    found: dict[str, Column] = {}
    for role in ("place", "score"):
        # Under its plain name a column is taken at its word, while "Position" may be "Goalkeeper".
        fitting = (c for c in columns.having(role) if c.chosen or c.header.words == {role} or c.numeric)
        if column := next(fitting, None):
            found[role] = column
    verdicts = [
        c for c in (*columns.having("player", "winner"), *columns.having("result")) if c.cells.count()
    ]
    for column in sorted(verdicts, key=lambda column: not column.chosen):
        if (
            column.share(lambda cell: outcome_of(cell) is not None) > (0.9 if column.numeric else 0.5)
            or not column.sample
        ):
            found.setdefault("outcome", column)
        elif column.header.side:
            found.setdefault("winner", column)
        elif column.numeric and not found:
            found["number"] = column
    return found


def _without_absent(
    columns: Columns, players: pl.Series, results: dict[str, Column]
) -> tuple[Columns, pl.Series]:
    """Skip the rows of those who did not play, and rows that were prepared but never filled in."""
    cells = [column.cells for column in results.values()]
    unused = players.is_null()
    if unused.any():
        unused &= pl.select(pl.all_horizontal(own.is_null() for own in cells)).to_series()
    away = pl.repeat(False, len(players), eager=True)
    if cells[0].dtype == pl.String or columns.absent:
        away = is_marked(cells[0], _STAYED_AWAY | columns.absent)
    if not (unused | away).any():
        return columns, players
    columns.note("skipped rows without a player ({})", unused.sum())
    columns.note("skipped rows of players who did not play ({})", away.sum())
    return columns.filter(~(unused | away)), players.filter(~(unused | away))


def _own_values(columns: Columns, results: dict[str, Column]) -> dict[str, pl.Series]:
    plain, origin = {}, columns.origin
    if "place" in results:
        plain["place"] = parse_places(columns.take(results["place"]), origin)
    if "score" in results:
        plain["score"] = columns.numbers(columns.take(results["score"]), origin, "a score")
    if (column := columns.find("seat", lambda cell: seat_of(cell) is not None or len(cell) == 1)) or (
        (column := columns.find("colour")) and set(column.sample) in ({"white", "black"}, {"w", "b"})
    ):
        plain["seat"] = parse_seats(columns.take(column), origin)
    if column := columns.find("grade", parse_grade):
        plain["grade"] = as_text(columns.take(column))
    column = columns.find("handicap", is_number)
    if column and (
        column.chosen or column.share(lambda cell: re.fullmatch(rf"-?[0-{MAX_HANDICAP}]", cell)) == 1
    ):
        plain["handicap"] = columns.numbers(columns.take(column), origin, "a handicap")
    named_by_team = (
        columns.find("player") is None and (team := columns.find("team")) and team.title in columns.used
    )
    for column in columns.having("player_id")[:1]:
        if named_by_team or "team" not in column.header.words:
            plain["player_id"] = columns.take(column)
    if not named_by_team and (column := columns.find("team")) and "club" not in column.title.lower():
        plain["team"] = columns.take(column)
    return plain


def _with_results(columns: Columns, table: pl.DataFrame, results: dict[str, Column]) -> pl.DataFrame:
    """Add the results whose meaning depends on the rest of the match."""
    if "outcome" in results:
        cells = columns.take(results["outcome"])
        outcomes = parse_outcomes(cells, columns.origin)
        drawn = (outcomes == 0.5).any()
        table = table.with_columns(result=outcomes).with_columns(
            winner=best_outcome("match") if drawn else outcomes == 1
        )
    elif "winner" in results:
        table = table.with_columns(winner=_named_winners(columns, table, results["winner"]))
    elif "number" in results:  # a bare "Result" is a place if every match has a 1 and nothing past its size
        column = results["number"]
        value = pl.col("value")
        head = table.head(ROWS_JUDGED).with_columns(
            value=by_value(column.cells.head(ROWS_JUDGED), place_of, pl.Float64)
        )
        fits = head.group_by("match").agg(fits=(value.min() == 1) & (value.median() <= pl.len()))["fits"]
        if fits.sum() >= 0.9 * len(fits):
            return table.with_columns(place=parse_places(columns.take(column), columns.origin))
        return table.with_columns(score=columns.numbers(columns.take(column), columns.origin, "a score"))
    if results.keys() == {"score"}:
        _check_rival_scores(columns, table, results["score"])
    return table


def _named_winners(columns: Columns, table: pl.DataFrame, column: Column) -> pl.Series:
    """A column that names the match's winner, or the winning team, on one of its rows or on all."""
    keyed = table.select("match", named=by_value(columns.take(column), name_key, pl.String).replace("", None))
    named = keyed.select(pl.col("named").drop_nulls().first().over("match")).to_series()
    won = named == by_value(table["player"], name_key, pl.String)
    if "team" in table.columns:
        won |= named == by_value(table["team"], name_key, pl.String)
    settled = keyed.with_columns(won=won | named.is_in(list(DRAWS))).select(pl.col("won").any().over("match"))
    if (row := first_true(~settled["won"] & keyed["named"].is_not_null())) is not None:
        cause = f"The winner {quoted(column.cells[row])} is no player in this match."
        raise columns.refusal(cause, "Correct the cell, or leave the column out with --column winner=.", row)
    return won


def _check_rival_scores(columns: Columns, table: pl.DataFrame, score: Column) -> None:
    """Refuse to choose between "Points" and "Total" if they pick different winners."""
    if score.chosen or score.header.words == {"score"} or "final" in score.header.words:
        return
    for rival in columns.having("score"):
        if rival is not score and rival.numeric:
            other = as_text(rival.cells.head(ROWS_JUDGED)).cast(pl.Float64, strict=False)
            head = table.head(ROWS_JUDGED).with_columns(other=other)
            top = (pl.col("score") == pl.col("score").max()) & (pl.col("other") == pl.col("other").max())
            agree = head.group_by("match").agg(agree=top.any() | pl.col("other").is_null().any())["agree"]
            if "total" not in score.header.words and agree.sum() < 0.8 * len(agree):
                cause = (
                    f"The score may be either of {listed([score, rival])}, and they pick different winners."
                )
                raise columns.refusal(cause, f'Say which, as in --column "score={score.title}".')


def _without_strays(columns: Columns, table: pl.DataFrame) -> pl.DataFrame:
    """Leave out columns that only share a plain one's name, such as a racing driver's team."""
    # Each column, and the value that must be the same throughout a match or a team if it is to stay
    checks: list[tuple[str, str, str]] = [
        (name, name, "match") for name in ("game", "event", "round", "class")
    ]
    for result in [name for name in ("place", "winner") if name in table.columns][:1]:
        checks += [("team", result, "team"), ("score", "score", "team")]
    for name, value, within in checks:
        if {name, within} <= set(table.columns) and table[within].count() and _varies(table, value, within):
            strays = columns.having(name)
            if not any(column.chosen for column in strays):
                columns.note(f"left out the {name} column, as the {value} varies within a {within}")
                columns.used -= {column.title for column in strays}
                table = table.drop(name)
    return table


def _varies(table: pl.DataFrame, name: str, within: str) -> bool:
    """In most groups. In a few it is a slip, to be reported with its row."""
    groups = table.head(ROWS_JUDGED).drop_nulls([within, name]).group_by({"match", within})
    kinds = groups.agg(size=pl.len(), kinds=pl.col(name).n_unique()).filter(pl.col("size") > 1)["kinds"]
    return (kinds > 1).sum() > max(1, len(kinds) // 2)
