"""For the players in the hall: find your table, the QR code, the wall display, and paper."""

from typing import Any, Literal

from fastapi import Response

from podium.league import access
from podium.tournaments import progression
from podium.tournaments.event import Round
from podium.tournaments.reports import sheets, standings
from podium.web import links
from podium.web.addresses import is_loopback
from podium.web.pages.tournaments.desk import Desk, Watching, of_one
from podium.web.pages.tournaments.rounds import round_of
from podium.web.pages.tournaments.standings import shown

router = of_one()

_NAME_IN_LABEL = 100  # characters


@router.get("/find")
def find_your_table(desk: Watching) -> Response:
    return desk.page("find", **_in_play(desk))


@router.get("/poster")
def poster(desk: Watching, admit: bool = False) -> Response:
    return desk.page("poster", code=_code(desk, admit), local=is_loopback(links.address(desk.request)))


@router.get("/wall")
def wall(
    desk: Watching, show: Literal["names", "tables", "standings"] = "names", admit: bool = False
) -> Response:
    context = _in_play(desk)
    if show == "standings":
        context |= shown(desk.event, standings.standings(desk.event, brief=True))
    return desk.page("wall", show=show, admit=admit, code=_code(desk, admit), **context)


@router.get("/rounds/{number}/print")
def on_paper(desk: Watching, number: int, show: Literal["tables", "names", "slips"] = "tables") -> Response:
    entrants = sheets.by_name(desk.event.entrants)
    return desk.page("paper", show=show, number=number, round=round_of(desk, number), entrants=entrants)


def _in_play(desk: Desk) -> dict[str, Any]:
    number = progression.round_in_play(desk.event)
    one = desk.event.round(number) if number else Round()
    return {"number": number, "round": one, "entrants": sheets.by_name(desk.event.entrants)}


def _code(desk: Desk, admit: bool) -> str | None:
    """The QR code's link. It opens a private league to the hall, so there the organiser must ask for it."""
    if not (access.is_published(desk.visitor.league) or (admit and desk.visitor.can_organise)):
        return None
    label = f"QR code of {desk.event.name[:_NAME_IN_LABEL]}"
    return links.viewing_link(desk.request, desk.visitor, f"{desk.path}/find", label)
