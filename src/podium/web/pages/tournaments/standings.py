"""The standings, the cross-table, and the rating changes to expect."""

from typing import Any

import polars as pl
from fastapi import Response

from podium.tournaments.event import Event
from podium.tournaments.reports import standings
from podium.tournaments.scoring import ratings
from podium.web.pages.tournaments.desk import Watching, of_one

router = of_one()

_NO_FIGURES = ("row", "rank", "player", "number", "grade", "club", "country", "unrated")


def shown(event: Event, table: pl.DataFrame, round: int | None = None) -> dict[str, Any]:
    """What a template needs to draw the standings or the cross-table."""
    rounds = [name for name in table.columns if name.startswith("round_")]
    counted = standings.rounds_counted(event, round)
    playing = any(game.is_open for one in event.rounds[:counted][-1:] for game in one.games)
    return {
        "when": f"{'during' if playing else 'after'} round {counted}" if counted else "at the start",
        "rows": table.to_dicts(),
        "rounds": rounds,
        "figures": [name for name in table.columns if name not in (*_NO_FIGURES, *rounds)],
        "counted": counted,
        "remarks": standings.remarks(event, round),
        "asked": round,
    }


@router.get("/standings")
def show_standings(desk: Watching, round: int | None = None) -> Response:
    table = standings.standings(desk.event, round, brief=True, numbered=True)
    return desk.page("standings", **shown(desk.event, table, round))


@router.get("/cross-table")
def show_cross_table(desk: Watching, round: int | None = None) -> Response:
    table = standings.cross_table(desk.event, round, numbered=True)
    return desk.page("standings", **shown(desk.event, table, round))


@router.get("/rating-changes")
def show_rating_changes(desk: Watching) -> Response:
    event = desk.event
    played = event.rules.two_player and any(game.finish for one in event.rounds for game in one.games)
    return desk.page("changes", rows=ratings.rating_changes(event).to_dicts() if played else [])
