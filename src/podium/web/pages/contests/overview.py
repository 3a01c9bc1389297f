"""The list of contests, and a contest's standings, luck and terms."""

from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from podium.errors import SettingError, quoted
from podium.league.contests.contest import Contest
from podium.library.statements import verify
from podium.prizes.registry import RULES
from podium.prizes.verification import Verdict
from podium.ratings.registry import find_model, model_names
from podium.web import rendering
from podium.web.forms import Form, Submitted
from podium.web.guards.access import Organiser, Recorder, Viewer, Visitor
from podium.web.pages.boards import Slice

router = APIRouter(prefix="/contests")


def address(contest: str, part: str = "") -> str:
    return f"/contests/{quote(contest, safe='')}{part}"


def contest_page(request: Request, contest: Contest, template: str, **context: Any) -> Response:
    context |= {"contest": contest.summary(), "home": address(contest.name)}
    return rendering.page(request, f"contests/{template}.html", **context)


@router.get("")
def overview(request: Request, visitor: Viewer) -> Response:
    return _overview(request, visitor)


def _overview(request: Request, visitor: Visitor, verdict: Verdict | None = None) -> Response:
    listed = [(one, address(one.name)) for one in Contest.overview(visitor.league)]
    return rendering.page(request, "contests/list.html", listed=listed, verdict=verdict, **_choices(visitor))


def _choices(visitor: Visitor) -> dict[str, Any]:
    models = [name for name in model_names() if find_model(name).period == "match"]
    boards = [("own", "Its own races"), ("all", "Every match of the league")]
    boards += [(f"game:{title}", f"Every match of {title}") for title in visitor.league.game_names()]
    boards += [(f"season:{name}", f"Every match in {name}") for name in visitor.league.settings().seasons]
    return {"models": models, "rules": RULES, "boards": boards}


@router.post("")
def create(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        made = Contest.create(visitor.league, form["name"], **_options(form))
        return rendering.redirect(
            address(made.name, "/entrants"), "Created the contest. Now enter its teams."
        )
    return overview(request, visitor)


def _options(form: Form) -> dict[str, Any]:
    """The form has fields for the settings of every rule, and only those of the chosen one count."""
    options: dict[str, Any] = {"pool": form["pool"], "hand_out_rest": form.flag("hand_out_rest")}
    rule = RULES.get(form["rule"])
    options |= {
        name: form.text(name) for name in ("size", "model", "rule", *(rule.settings._fields if rule else ()))
    }
    kind, _, which = form["counts"].partition(":")
    if kind in ("game", "season"):
        options[kind] = which
    elif kind in ("own", "all"):
        options["all_matches"] = kind == "all"
    for typed in form["settings"].replace(",", " ").split():
        name, equals, value = typed.partition("=")
        if not equals:
            raise SettingError(f"Cannot read the setting {quoted(typed)}.", "Write it as in k=24.")
        options.setdefault(name, value)
    return options


@router.post("/verification")
def verify_files(request: Request, visitor: Recorder, form: Submitted) -> Response:
    with form:
        return _overview(request, visitor, verify(form.upload("statement"), form.upload("results")))
    return overview(request, visitor)


@router.get("/{contest}")
def standings(request: Request, visitor: Viewer, contest: str, page: int = 1, find: str = "") -> Response:
    found = Contest(visitor.league, contest)
    now = found.situation()
    shown = Slice.of(now.table, page, find)
    return contest_page(request, found, "standings", standing=now.outcome, shown=shown, notices=now.notices)


@router.get("/{contest}/luck")
def luck(request: Request, visitor: Viewer, contest: str, page: int = 1, find: str = "") -> Response:
    found = Contest(visitor.league, contest)
    if found.standings().is_empty():
        return contest_page(request, found, "luck", luck=None)
    luck = found.recent_luck()
    return contest_page(request, found, "luck", luck=luck, shown=Slice.of(luck.table, page, find))


@router.get("/{contest}/terms")
def terms(request: Request, visitor: Organiser, contest: str) -> Response:
    return contest_page(request, Contest(visitor.league, contest), "terms", **_choices(visitor))


@router.post("/{contest}/terms")
def configure(request: Request, visitor: Organiser, contest: str, form: Submitted) -> Response:
    with form:
        Contest(visitor.league, contest).configure(**_options(form))
        return rendering.redirect(address(contest), "Saved the terms.")
    return terms(request, visitor, contest)


@router.post("/{contest}/delete")
def delete(request: Request, visitor: Organiser, contest: str, form: Submitted) -> Response:
    with form:
        Contest(visitor.league, contest).delete()
        return rendering.redirect("/contests", "Deleted the contest.")
    return terms(request, visitor, contest)
