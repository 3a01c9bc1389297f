"""The list of matches, and a page for each that explains its changes."""

from fastapi import APIRouter, Request, Response

from podium.league.matches import at_table, takebacks
from podium.web import rendering
from podium.web.guards.access import Viewer
from podium.web.pages.boards import ChosenBoard, Slice

router = APIRouter()

_MATCHES_A_PAGE = 30
_MOST_OFFERED = 300  # players


@router.get("/matches")
def matches(
    request: Request,
    visitor: Viewer,
    chosen: ChosenBoard,
    player: str = "",
    until: str = "",
    before: int | None = None,
) -> Response:
    found = visitor.league.matches(
        player=player or None,
        game=chosen.board.game,
        season=chosen.board.season,
        until=until or None,
        before=before,
        limit=_MATCHES_A_PAGE + 1,
        voided=visitor.can_organise and not player,
    ).to_dicts()
    shown, more = found[:_MATCHES_A_PAGE], len(found) > _MATCHES_A_PAGE
    return rendering.page(
        request,
        "matches/list.html",
        chosen=chosen,
        matches=shown,
        player=player,
        until=until,
        players=visitor.league.read(at_table.regulars).players[:_MOST_OFFERED],
        newest=before is not None and chosen.url("/matches", player=player, until=until),
        older=more and chosen.url("/matches", player=player, until=until, before=shown[-1]["match"]),
    )


@router.get("/matches/{number}")
def match(
    request: Request,
    visitor: Viewer,
    chosen: ChosenBoard,
    number: int,
    page: int = 1,
    find: str = "",
    saved: bool = False,
) -> Response:
    league, found = visitor.league, visitor.league.match(number)
    explained = None if found["void"] else league.explain(number, **chosen.query).table
    return rendering.page(
        request,
        "matches/match.html",
        chosen=chosen,
        match=found,
        shown=explained is not None and Slice.of(explained, page, find),
        saved=saved,
        own=visitor.can_record and league.read(lambda tx: takebacks.is_open(tx, number, league.who)),
        log=league.log(match=number).to_dicts() if visitor.can_organise else [],
    )
