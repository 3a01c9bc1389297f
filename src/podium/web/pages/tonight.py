"""Win chances for any table, and a fair split of those who have turned up."""

from typing import Annotated, Any, Literal

import polars as pl
from fastapi import APIRouter, Query, Request, Response

from podium.errors import InputError, ModelError, SettingError
from podium.history.names import name_key
from podium.league import values
from podium.league.boards import splitting
from podium.league.matches import at_table
from podium.tournaments.tables.seating import check_count
from podium.web import rendering
from podium.web.guards.access import Viewer
from podium.web.pages.boards import ChosenBoard

router = APIRouter()

Names = Annotated[list[str], Query(default_factory=list)]

_MOST_OFFERED = 60


def sides_of(players: list[str], teams: list[str]) -> list[list[str]]:
    """Each of `teams` is a label, a colon and a player. Other players are sides of their own."""
    label_of = {player: label for label, _, player in (team.partition(":") for team in teams)}
    sides: dict[object, list[str]] = {}
    for at, player in enumerate(players):
        sides.setdefault(label_of.get(player, at), []).append(player)
    return list(sides.values())


@router.get("/tonight")
def tonight(
    request: Request,
    visitor: Viewer,
    chosen: ChosenBoard,
    player: Names,
    team: Names,
    others: str = "",
    want: Literal["chances", "tables", "teams"] | None = None,
    size: int = 4,
    count: int = 2,
    mixed: bool = False,
) -> Response:
    league, game = visitor.league, chosen.board.game
    typed = [values.name(name) for name in (*player, *others.split(",")) if name.strip()]
    present = list({name_key(name): name for name in reversed(typed)}.values())[::-1]
    found: Any = None
    error = ""
    try:
        if want and len(present) < 2:
            raise InputError("That takes two players or more.", "Tick who is here.")
        if want == "chances":
            check_count(len(present), "players", 2, splitting.MAX_PLAYERS)
            found = league.predict(sides_of(present, team), game=game).to_dicts()
        elif want == "tables":
            found = _groups(splitting.fair_tables(league, present, size, mixed=mixed, game=game), "table")
        elif want == "teams":
            found = _groups(splitting.fair_teams(league, present, count, game=game), "team")
    except (InputError, ModelError, SettingError) as refusal:
        error = str(refusal)
    offered = league.read(at_table.regulars).players[:_MOST_OFFERED]
    return rendering.page(
        request,
        "tonight.html",
        422 if error else 200,
        chosen=chosen,
        offered=sorted({*offered, *present}, key=name_key),
        present=present,
        asked={"want": want, "size": size, "count": count, "mixed": mixed, "team": team},
        found=found,
        error=error,
    )


def _groups(split: pl.DataFrame, column: str) -> list[list[dict[str, Any]]]:
    return [group.to_dicts() for group in split.partition_by(column)]
