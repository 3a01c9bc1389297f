"""A row for each player in each match: the plain layout, under any headers."""

import polars as pl

from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.details import handicaps, joined, match_details
from podium.formats.layouts.match_keys import ROWS_JUDGED, find_matches
from podium.formats.layouts.row_results import result_columns, with_results
from podium.formats.layouts.seating import spellings_in, split_names
from podium.formats.layouts.unfinished import read_scores, with_unfinished
from podium.formats.reading import Reading
from podium.formats.values.cells import ABSENCES, is_marked
from podium.formats.values.words import parse_places, parse_seats, seat_of
from podium.history.grades import parse_grade
from podium.history.history import PLAIN_COLUMNS
from podium.history.text import as_text

_STAYED_AWAY = ABSENCES - {"x", "out", "away"}


def recognise(columns: Columns) -> Reading | None:
    names = _name_columns(columns)
    if not names or not result_columns(columns):
        return None
    columns = _without_absent(columns, names[0])
    if not columns.height:
        return None
    names, results = _name_columns(columns), result_columns(columns)
    parts = [columns.take(column) for column in names]
    plain = {"player": parts[0] if len(parts) == 1 else joined([as_text(part) for part in parts], " ")}
    plain |= _own_values(columns, results, by_team=names[0].header.role == "team")
    unfinished = None
    if "score" in results:
        plain["score"], unfinished = read_scores(columns, columns.take(results["score"]), columns.origin)
    if (found := find_matches(columns, plain)) is None:
        return None
    plain["match"], match = found
    plain |= match_details(columns, match)
    table = with_unfinished(columns, with_results(columns, pl.DataFrame(plain), results), "match", unfinished)
    table = _without_strays(columns, table)
    for name in {"player", "player_id", "team"} & set(table.columns):
        columns.keep_type(name, table[name])
    origin = columns.origin
    if names[0].header.plural or names[0].header.role == "team":  # a row may be a side: "Ann & Bo"
        sides = table.with_columns(as_text(table["player"])).with_row_index("row")
        members = split_names(sides, spellings_in(sides["player"]), plural=names[0].header.plural)
        if members.height > table.height:
            table = members.with_columns(team=sides["player"].gather(members["row"]))
            origin = origin.gather(members["row"])
    table = table.select(name for name in PLAIN_COLUMNS if name in table.columns)
    return Reading(table, origin, "a row for each player", columns.titles_used(), columns.notes)


def _name_columns(columns: Columns) -> list[Column]:
    """The column of names, or those of first and last names. Failing that, ids or teams play."""
    names, forename, surname = map(columns.find, ("player", "forename", "surname"))
    vague = names is not None and not names.chosen and names.header.words == {"name"}
    if names and vague and (len(set(names.sample)) == 1 or (forename and surname)):
        names = None  # it is the race's name, or the organiser's
    if names is None and forename and surname:
        return [forename, surname]
    ids = next((c for c in columns.having("player_id") if "team" not in c.header.words), None)
    found = names or surname or forename or ids or columns.find("team") or columns.find("player_id")
    return [found] if found else columns.having("player")[:1]


def _without_absent(columns: Columns, names: Column) -> Columns:
    """Skip the rows of those who did not play, and rows that were prepared but never filled in."""
    results = [column.cells for column in result_columns(columns).values()]
    unused = names.cells.is_null()
    if unused.any():
        unused &= pl.select(pl.all_horizontal(cells.is_null() for cells in results)).to_series()
    away = pl.repeat(False, columns.height, eager=True)
    if results[0].dtype == pl.String or columns.absent:
        away = is_marked(results[0], _STAYED_AWAY | columns.absent)
    columns.note("skipped rows without a player ({})", unused.sum())
    columns.note("skipped rows of players who did not play ({})", away.sum())
    return columns.filter(~(unused | away)) if (unused | away).any() else columns


def _own_values(columns: Columns, results: dict[str, Column], *, by_team: bool) -> dict[str, pl.Series]:
    plain, origin = {}, columns.origin
    if "place" in results:
        plain["place"] = parse_places(columns.take(results["place"]), origin)
    colours = [c for c in columns.having("colour") if set(c.sample) in ({"white", "black"}, {"w", "b"})]
    seats = columns.find("seat", lambda cell: seat_of(cell) is not None or len(cell) == 1)
    for column in [seats] if seats else colours[:1]:
        plain["seat"] = parse_seats(columns.take(column), origin)
    if grades := columns.find("grade", parse_grade):
        plain["grade"] = as_text(columns.take(grades))
    if (stones := handicaps(columns)) is not None:
        plain["handicap"] = stones
    if (ids := columns.find("player_id")) and by_team == ("team" in ids.header.words):
        plain["player_id"] = columns.take(ids)
    # Club mates still play against one another.
    if (
        not by_team
        and (teams := columns.find("team"))
        and (teams.chosen or "club" not in teams.title.lower())
    ):
        plain["team"] = columns.take(teams)
    return plain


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
