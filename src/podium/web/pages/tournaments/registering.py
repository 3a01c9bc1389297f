"""Register players: by hand, by a list of names, from a spreadsheet, from the league, from the EGD's list."""

from fastapi import Response
from fastapi.responses import JSONResponse, PlainTextResponse

from podium.errors import InputError, PodiumError
from podium.formats.go.player_list import PlayerList
from podium.formats.source import Upload
from podium.league.tournaments.opened import Done
from podium.tournaments import progression
from podium.web.forms import Form, Submitted
from podium.web.pages.tournaments.desk import Directing, of_one

router = of_one()

_TYPED = ("grade", "rating", "club", "country", "pin")
_COLUMNS = ("name", "surname", "first_name", *_TYPED)
_LONGEST_SEARCH = 100


@router.get("/register")
def registration(desk: Directing) -> Response:
    return desk.page(
        "register",
        members=desk.tournament.members_to_register(),
        running=progression.running_round(desk.event),
        columns=_COLUMNS,
    )


@router.post("/register")
def register_one(desk: Directing, form: Submitted) -> Response:
    def step() -> Done:
        player = {"name": form["name"], "checked_in": form.flag("checked_in")}
        player |= {detail: form.text(detail) for detail in _TYPED}
        return desk.tournament.register([player], from_round=form.whole("from_round"))

    return desk.take(form, step, f"{desk.path}/register", registration)


@router.post("/register/names")
def register_names(desk: Directing, form: Submitted) -> Response:
    def step() -> Done:
        names = _some([line for line in form["names"].splitlines() if line.strip()])
        return desk.tournament.register(names, from_round=form.whole("from_round"))

    return desk.take(form, step, f"{desk.path}/players", registration)


@router.post("/register/members")
def register_members(desk: Directing, form: Submitted) -> Response:
    def step() -> Done:
        names = None if form.flag("everyone") else _some(form.all("member"))
        return desk.tournament.register_members(names, from_round=form.whole("from_round"))

    return desk.take(form, step, f"{desk.path}/players", registration)


@router.post("/register/sheet")
def register_sheet(desk: Directing, form: Submitted) -> Response:
    def step() -> Done:
        return desk.tournament.register_sheet(
            form.upload("file"),
            columns={detail: header for detail in _COLUMNS if (header := form[f"column_{detail}"])},
            egd=_optional_upload(form, "egd"),
            from_round=form.whole("from_round"),
        )

    return desk.take(form, step, f"{desk.path}/players", registration)


@router.post("/register/egd")
def search_the_egd_list(_: Directing, form: Submitted) -> Response:
    """The browser keeps the list, and sends it with each search."""
    try:
        found = PlayerList(form.upload("egd")).search(form["find"][:_LONGEST_SEARCH])
    except PodiumError as error:
        return PlainTextResponse(str(error), 422)
    return JSONResponse(
        [
            {"name": f"{e.surname}, {e.first_name}".strip(", "), **{n: getattr(e, n) for n in _TYPED}}
            for e in found
        ]
    )


def _some(names: list[str]) -> list[str]:
    if not names:
        raise InputError("No player is named.", "Give at least one.")
    return names


def _optional_upload(form: Form, name: str) -> Upload | None:
    return form.upload(name) if getattr(form.data.get(name), "filename", "") else None
