"""For the players in the hall: find your table, the QR code, the wall display, and paper."""

from typing import Annotated, Any, Literal

from fastapi import Path, Request, Response

from podium.league import access
from podium.tournaments import progression
from podium.tournaments.event import Round
from podium.tournaments.reports import sheets, standings
from podium.web import links, rendering
from podium.web.addresses import SIGN_IN_PATH, is_loopback
from podium.web.guards.access import Anyone, is_secure, tournament_cookie_name
from podium.web.pages.tournaments.desk import Desk, Watching, of_one
from podium.web.pages.tournaments.rounds import round_of
from podium.web.pages.tournaments.standings import shown
from podium.web.site import site_of

router = of_one()

_NAME_IN_LABEL = 100  # characters
_COOKIE_SECONDS = 90 * 86_400


@router.get("/join")
def join(request: Request, _: Anyone, tournament: Annotated[int, Path(ge=0)], token: str = "") -> Response:
    """Where a private league's QR code leads. The redirect takes the token out of the address bar."""
    if access.find_token(site_of(request).league, token, tournament=tournament) is None:
        return rendering.redirect(f"{SIGN_IN_PATH}/ended")
    response = rendering.redirect(f"/tournaments/{tournament}/find")
    name = tournament_cookie_name(request, tournament)
    response.set_cookie(name, token, _COOKIE_SECONDS, secure=is_secure(request), httponly=True)
    return response


@router.get("/find")
def find_your_table(desk: Watching) -> Response:
    return desk.page("find", **_in_play(desk))


@router.get("/poster")
def poster(desk: Watching) -> Response:
    return desk.page("poster", code=_code(desk), local=is_loopback(links.address(desk.request)))


@router.get("/wall")
def wall(
    desk: Watching, show: Literal["names", "tables", "standings"] = "names", admit: bool = False
) -> Response:
    context = _in_play(desk)
    if show == "standings":
        context |= shown(desk.event, standings.standings(desk.event, brief=True))
    code = _code(desk) if admit or access.is_published(desk.visitor.league) else None
    return desk.page("wall", show=show, admit=admit, code=code, **context)


@router.get("/rounds/{number}/print")
def on_paper(desk: Watching, number: int, show: Literal["tables", "names", "slips"] = "tables") -> Response:
    entrants = sheets.by_name(desk.event.entrants)
    return desk.page("paper", show=show, number=number, round=round_of(desk, number), entrants=entrants)


def _in_play(desk: Desk) -> dict[str, Any]:
    number = progression.round_in_play(desk.event)
    one = desk.event.round(number) if number else Round()
    return {"number": number, "round": one, "entrants": sheets.by_name(desk.event.entrants)}


def _code(desk: Desk) -> str | None:
    """The QR code's link. In a private league only the organiser has one, which opens this tournament."""
    visitor, site = desk.visitor, links.address(desk.request) + desk.path
    if access.is_published(visitor.league):
        return f"{site}/find"
    if not visitor.can_organise:
        return None
    label = f"QR code for {desk.event.name[:_NAME_IN_LABEL]} only"
    secret = access.standing_token(visitor.league, visitor.secret, label, desk.tournament.number).secret
    return f"{site}/join?token={secret}"
