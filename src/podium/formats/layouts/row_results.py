"""Find and read the result in a sheet with a row for each player."""

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.formats.layouts.columns import Column, Columns, listed
from podium.formats.layouts.entries import best_outcome
from podium.formats.layouts.match_keys import ROWS_JUDGED
from podium.formats.values.cells import by_value
from podium.formats.values.words import (
    DRAWS,
    outcome_of,
    parse_outcomes,
    parse_places,
    place_of,
)
from podium.history.names import name_key
from podium.history.origin import first_true
from podium.history.text import as_text


def result_columns(columns: Columns) -> dict[str, Column]:
    """By kind: place, score, outcome (won or lost), winner (a name), or a number that may be either."""
    found: dict[str, Column] = {}
    for role in ("place", "score"):  # "Place" may be the venue, and "Position" the goalkeeper
        if column := next((c for c in columns.having(role) if c.chosen or not c.textual), None):
            found[role] = column
    verdicts = [*columns.having("player", "winner"), *columns.having("result")]
    for column in sorted(verdicts, key=lambda column: not column.chosen):
        outcomes = column.share(lambda cell: outcome_of(cell) is not None)
        if outcomes > (0.9 if column.numeric else 0.5) or not column.sample:
            found.setdefault("outcome", column)
        elif column.header.side:
            found.setdefault("winner", column)
        elif column.numeric and (not found or _has_only_a_total(found)):
            found = {"number": column}
    numbers = [c for c in columns.having("result") if c.numeric and c not in found.values()]
    if numbers and found.keys() == {"outcome"} and not found["outcome"].chosen:
        found["number"] = numbers[0]  # a "Result" of 3 says more than "Won"
    if "place" in found and _has_only_a_total({k: c for k, c in found.items() if k == "score"}):
        del found["score"]
    # With nothing better, unreadable cells are to be reported with their row.
    return found or {c.header.role: c for c in columns.all if c.title.lower() in ("place", "score")}


def _has_only_a_total(found: dict[str, Column]) -> bool:
    """A bare "Total" or "Wins" may run on from match to match, so it yields to a place or a result."""
    return (
        list(found) == ["score"]
        and not found["score"].chosen
        and found["score"].header.words <= {"total", "wins"}
    )


def with_results(columns: Columns, table: pl.DataFrame, results: dict[str, Column]) -> pl.DataFrame:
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
    if "number" in results:
        table = _with_number(columns, table, results["number"])
    if results.keys() == {"score"}:
        _check_rival_scores(columns, table, results["score"])
    return table


def _with_number(columns: Columns, table: pl.DataFrame, column: Column) -> pl.DataFrame:
    """A bare "Result" is a place if every match has a 1 and nothing past its size, and otherwise a score."""
    value = pl.col("value")
    head = table.head(ROWS_JUDGED).with_columns(
        value=by_value(column.cells.head(ROWS_JUDGED), place_of, pl.Float64)
    )
    as_place, as_score = (value.min() == 1) & (value.median() <= pl.len()), pl.len() > 0
    if "winner" in table.columns:  # then the winners show which it is
        won = value.filter(pl.col("winner"))
        as_place = (won == 1).all()
        as_score = (won == (value.min() if columns.options.lowest_wins else value.max())).all()
    fits = head.group_by("match").agg(place=as_place, score=as_score).drop("match").mean().row(0, named=True)
    if fits["place"] >= 0.9:
        return table.with_columns(place=parse_places(columns.take(column), columns.origin))
    if fits["score"] < 0.9:
        columns.note(f"left out {quoted(column.title)}, which does not follow the winners")
        return table
    return table.with_columns(score=columns.numbers(columns.take(column), columns.origin, "a score"))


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
        raise columns.refusal(cause, f"Correct the cell, or use {advice.columns({'winner': None})}.", row)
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
                raise columns.refusal(
                    cause, f"Say which: use, say, {advice.columns({'score': score.title})}."
                )
