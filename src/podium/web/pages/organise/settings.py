"""The organiser's home, the league's settings, and the rules of each board."""

import re
from zoneinfo import available_timezones

from fastapi import APIRouter, Request, Response

from podium import settings as named
from podium.league import access
from podium.league.configuring import Rules
from podium.league.edits import Outcome
from podium.league.league import League
from podium.ratings.registry import find_model, model_names
from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser
from podium.web.pages.boards import ChosenBoard, choose
from podium.web.pages.organise.confirming import confirmed, done

router = APIRouter(prefix="/organise")

_ZONES = sorted(available_timezones() - {"localtime"})


@router.get("")
def home(request: Request, visitor: Organiser) -> Response:
    return rendering.page(request, "organise/home.html", published=access.is_published(visitor.league))


@router.get("/settings")
def settings(request: Request, visitor: Organiser) -> Response:
    league = visitor.league
    return rendering.page(request, "organise/settings.html", settings=league.settings(), zones=_ZONES)


@router.post("/settings")
def configure(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        outcome = visitor.league.configure(
            name=form["name"],
            time_zone=form["time_zone"],
            inactive_days=form.whole("inactive_days"),
            provisional_games=form.whole("provisional_games") if form["provisional_games"] else "model",
        )
        return done(outcome, "/organise/settings")
    return settings(request, visitor)


@router.get("/rules")
def rules(request: Request, visitor: Organiser, chosen: ChosenBoard, model: str = "") -> Response:
    """Of the league, a game or a season. With `model`, it offers that one's settings."""
    current = chosen.board.model
    shown = current if model in ("", current.name) else find_model(model)
    return rendering.page(
        request,
        "organise/rules.html",
        chosen=chosen,
        model=shown,
        models=model_names(),
        about=named.describe(shown.settings),
        values=named.shown(shown.settings),
        own=bool(
            visitor.league.settings().titles.get(chosen.board.game or "", {}).keys() & {"model", "points"}
        ),
    )


@router.post("/rules")
def set_rules(request: Request, visitor: Organiser, form: Submitted) -> Response:
    chosen = choose(visitor, form["game"], form["season"])
    game, season = chosen.board.game, chosen.board.season

    def change(league: League) -> Outcome:
        if game and form.flag("reset"):
            return league.set_game(game, reset=True)
        defaults = named.shown(find_model(form["model"]).settings)
        given = Rules(
            model=form["model"],
            settings={name: form[f"set-{name}"] or value for name, value in defaults.items()},
            points=re.findall(r"[^\s,;]+", form["points"]),
        )
        if game:
            return league.set_game(game, **given)
        return league.set_season(season, **given) if season else league.configure(**given)

    with form:
        question = f"Change the rules for {game or season or 'the league'}?"
        return confirmed(visitor, form, change, question, chosen.url("/organise/rules"))
    return rules(request, visitor, chosen, form["model"])
