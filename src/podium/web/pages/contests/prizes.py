"""Split a pool by one of the league's boards or tournaments. Nothing is saved."""

from fastapi import APIRouter, Request, Response

from podium.errors import InputError, SettingError
from podium.league.tournaments.tournament import Tournament
from podium.library.prizes import split
from podium.prizes.registry import RULES
from podium.web import rendering
from podium.web.guards.access import Viewer

router = APIRouter()


@router.get("/prizes")
def prizes(request: Request, visitor: Viewer) -> Response:
    league, asked = visitor.league, request.query_params
    sources = [("", "The overall leaderboard")]
    sources += [(f"game:{title}", f"Game: {title}") for title in league.game_names()]
    sources += [(f"season:{name}", f"Season: {name}") for name in league.settings().seasons]
    sources += [(f"tournament:{name}", f"Tournament: {name}") for name in Tournament.overview(league)["name"]]
    result, error = None, ""
    if "pool" in asked:
        rule, (kind, _, which) = RULES.get(asked.get("rule", "")), asked.get("of", "").partition(":")
        options = {name: asked.get(name) for name in ("rule", *(rule.settings._fields if rule else ()))}
        options |= {name: asked.get(name) for name in ("hand_out_rest", "points")}
        options |= {kind: which} if kind in ("game", "season", "tournament") else {}
        try:
            result = split(league, asked["pool"], **{name: value for name, value in options.items() if value})
        except (InputError, SettingError) as refusal:
            error = f"{refusal.cause} {refusal.cure}"
    shown = {"asked": asked, "sources": sources, "rules": RULES, "result": result, "error": error}
    return rendering.page(request, "contests/prizes.html", 422 if error else 200, **shown)
