"""The form in which a result is entered or corrected. lineup.js fills in its rows."""

from itertools import zip_longest
from typing import Any

from podium.league.league import League
from podium.league.matches import at_table
from podium.league.matches.recording import Details
from podium.league.matches.results import Result
from podium.web.forms import Form, typed_number

_MOST_NAMES = 2000  # beyond them, a name is typed in full


def editor(league: League, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """What the script starts from. `rows` have player, place, score and team."""
    known = league.read(at_table.regulars)
    return {
        "players": known.players[:_MOST_NAMES],
        "lowestWins": list(known.lowest_wins.items()),
        "rows": rows,
    }


def typed_rows(form: Form) -> list[dict[str, str]]:
    names = "player", "place", "score", "team"
    return [dict(zip(names, row, strict=True)) for row in zip_longest(*map(form.all, names), fillvalue="")]


def results(form: Form) -> list[Result]:
    return [
        Result(
            row["player"],
            typed_number(row["place"], f"place for {row['player']}"),
            typed_number(row["score"], f"score for {row['player']}"),
            team=row["team"] or None,
        )
        for row in typed_rows(form)
    ]


def details(form: Form) -> Details:
    return Details(
        game=form.text("game"),
        date=form.text("date"),
        note=form["note"].replace("\r\n", "\n"),
        rated=not form.flag("friendly"),
        lowest_wins=form.flag("lowest_wins"),
    )
