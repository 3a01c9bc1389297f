"""Read a spreadsheet of entries: a row for each player, under the headers that organisers use."""

import re
from collections.abc import Mapping

from podium import advice
from podium.errors import choose_from, quoted
from podium.formats.go.common import located, unless_placeholder
from podium.formats.read import Source, read_sheet
from podium.formats.sheet import Sheet
from podium.formats.values.cells import DASHES
from podium.formats.values.numbers import parse_numbers
from podium.formats.values.words import flag_of
from podium.history.names import name_key, unaccented
from podium.tournaments.event import Entrant
from podium.tournaments.grades import tidy_grade
from podium.tournaments.rules import MAX_ENTRANTS
from podium.tournaments.steps.details import new_entrant
from podium.tournaments.steps.entries import check_distinct

# Without blanks, accents or punctuation, the likeliest first
_HEADERS = {
    "name": "player name playername fullname participant entrant yourname spieler joueur nom",
    "surname": "surname lastname familyname nachname familienname nomdefamille apellido",
    "first_name": "firstname givenname forename vorname prenom nombre",
    "grade": "grade rank gograde gorank strength level rang starke niveau",
    "rating": "rating gor egfrating egdrating elo startrating",
    "club": "club goclub verein team",
    "country": "country co nation land pays",
    "family": "family household",
    "pin": "pin egdpin egfpin pinplayer playerid egdid",
    "correction": "correction smmscorrection",
    "checked_in": "checkedin checkin present arrived",
    "absent": "absent absences absentrounds skip skiprounds",
    "table": "fixedtable",
}
_TOTALS = ("total", "totals", "sum", "summe", "gesamt")
_ROUND = re.compile(r"(?:r|rd|round|runde|ronde)([1-9][0-9]?)")


def read_entries(
    source: Source, columns: Mapping[str, str | None] | None = None
) -> tuple[list[Entrant], list[str]]:
    """The entrants, and remarks. `columns` gives the header for a detail whose header is not recognised."""
    sheet = read_sheet(source)
    table, origin = sheet.table, sheet.origin
    if table.height > MAX_ENTRANTS:
        raise origin.error(
            None, f"It has more than {MAX_ENTRANTS:,} entries.", "Split the event into sections."
        )
    chosen = _choose(sheet, columns or {})
    cells = {detail: table[header].cast(str) for detail, header in chosen.items()}
    if "rating" in cells:
        cells["rating"] = parse_numbers(cells["rating"], origin, "a rating", None, decimal_point=False)
    rounds = {int(found[1]): header for header in table.columns if (found := _ROUND.fullmatch(_bare(header)))}
    # Where a sheet says no nowhere, its ticks are the only marks, and a blank means absent.
    ticked = not any(flag_of(cell or "") is False for h in rounds.values() for cell in table[h].cast(str))
    entrants = []
    for row in range(table.height):
        details = {detail: _cell(detail, column[row]) for detail, column in cells.items()}
        filled = [text for text in details.values() if any(map(str.isalnum, text))]
        if not filled or filled[0].lower().rstrip(":") in _TOTALS:
            continue
        marks = {at: flag_of(str(table[header][row] or "")) for at, header in rounds.items()}
        if away := [
            at for at, mark in marks.items() if mark is False or (ticked and not mark and any(marks.values()))
        ]:
            details["absent"] = ",".join(filter(None, [details.get("absent"), *map(str, away)]))
        with located(origin.name, origin.row(row)):
            entrants.append(new_entrant(details.pop("name", ""), **details))
    with located(origin.name):
        check_distinct(entrant for entrant in entrants if entrant.name)
    unused = [quoted(h) for h in table.columns if h not in (*chosen.values(), *rounds.values())]
    return entrants, [f"Columns that were not used: {', '.join(unused[:12])}."] * bool(unused)


def _choose(sheet: Sheet, columns: Mapping[str, str | None]) -> dict[str, str]:
    table, origin = sheet.table, sheet.origin
    headers = {_bare(header): header for header in reversed(table.columns)}
    chosen = {}
    for detail, known in _HEADERS.items():
        if header := next((headers[word] for word in known.split() if word in headers), None):
            chosen[detail] = header
    # A rank is a grade in Go, and a position elsewhere.
    if "grade" in chosen and not any(tidy_grade(cell or "") for cell in table[chosen["grade"]].cast(str)):
        del chosen["grade"]
    for detail, header in columns.items():
        detail = "name" if detail == "player" else detail
        if detail not in _HEADERS or (header and _bare(header) not in headers):
            wrong, known_names = (header, table.columns) if detail in _HEADERS else (detail, list(_HEADERS))
            raise origin.error(
                None, f"There is no column {quoted(wrong)}.", choose_from(str(wrong), known_names)
            )
        chosen = {
            other: used
            for other, used in chosen.items()
            if other != detail and _bare(used) != _bare(header or "")
        }
        chosen |= {detail: headers[_bare(header)]} if header else {}
    if "name" in chosen and len({"surname", "first_name"} & set(chosen)) == 1:
        chosen["surname" if "first_name" in chosen else "first_name"] = chosen.pop("name")
    if not {"name", "surname", "first_name", "pin"} & set(chosen):
        point = advice.worded(advice.columns({"name": "HEADER"}), page="“Other headers”")
        cure = f"Head it name, or surname and first name, or use {point}."
        raise origin.error(None, "There is no column of names.", cure)
    if table.is_empty():
        raise origin.error(None, "There are no entries.", "Add a row for each player.")
    return chosen


def _cell(detail: str, value: object) -> str:
    text = "" if value is None else str(value).strip()
    if text.lower() in DASHES:
        return ""
    if detail == "checked_in":
        return {True: "yes", False: "no", None: text}[flag_of(text)]
    if detail in ("pin", "club", "country"):
        return unless_placeholder(text)
    return text


def _bare(header: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", unaccented(name_key(header)))
