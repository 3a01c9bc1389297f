"""The list of players, check-in, and each player's own page."""

from collections.abc import Callable
from functools import partial

from fastapi import Response

from podium.league.tournaments.opened import Done
from podium.tournaments.event import Event
from podium.tournaments.reports import sheets
from podium.tournaments.starts import start_scores
from podium.tournaments.steps.details import DETAILS
from podium.web.forms import Form, Submitted
from podium.web.pages.tournaments.desk import Desk, Directing, Watching, changes_in, of_one

router = of_one()


@router.get("/players")
def players(desk: Watching, order: str = "name") -> Response:
    entrants = sheets.by_name(desk.event.entrants)
    if order == "strength":
        entrants.sort(key=lambda entrant: -entrant.strength)
    return desk.page("players", entrants=entrants, order=order, starts=_starts(desk.event))


@router.post("/check-in")
def check_in(desk: Directing, form: Submitted) -> Response:
    """One player or, without one, everybody."""
    number = form.whole("player")

    def step() -> Done:
        who = list(desk.event.index) if number is None else number
        return desk.tournament.check_in(who, form.flag("present"))

    if desk.in_background and number is not None:
        return desk.take_in_background(step, partial(_row, desk, number))
    return desk.take(form, step, f"{desk.path}/players", players)


@router.get("/players/{number}")
def player(desk: Watching, number: int) -> Response:
    return desk.page("player", entrant=desk.entrant(number))


@router.post("/players/{number}")
def edit(desk: Directing, form: Submitted, number: int) -> Response:
    def step() -> Done:
        changed = changes_in(form, DETAILS)
        return desk.tournament.edit(number, **changed) if changed else Done("Nothing was changed.")

    return _take(desk, form, number, step)


@router.post("/players/{number}/absence")
def set_absent(desk: Directing, form: Submitted, number: int) -> Response:
    return _take(
        desk, form, number, lambda: desk.tournament.set_absent(number, form["round"], form.flag("absent"))
    )


@router.post("/players/{number}/withdraw")
def withdraw(desk: Directing, form: Submitted, number: int) -> Response:
    return _take(desk, form, number, lambda: desk.tournament.withdraw(number, form.whole("from_round")))


@router.post("/players/{number}/rejoin")
def rejoin(desk: Directing, form: Submitted, number: int) -> Response:
    return _take(desk, form, number, lambda: desk.tournament.rejoin(number))


@router.post("/players/{number}/remove")
def remove(desk: Directing, form: Submitted, number: int) -> Response:
    again = partial(player, number=number)
    return desk.take(form, lambda: desk.tournament.remove(number), f"{desk.path}/players", again)


def _row(desk: Desk, number: int, done: Done) -> Response:
    return desk.page("pieces/entrant", entrant=desk.entrant(number), starts=_starts(desk.event), done=done)


def _starts(event: Event) -> dict[int, float]:
    """By entrant, in the one system where they differ by design."""
    mcmahon = event.rules.system == "mcmahon"
    return dict(zip(event.index, start_scores(event).tolist(), strict=True)) if mcmahon else {}


def _take(desk: Desk, form: Form, number: int, step: Callable[[], Done]) -> Response:
    return desk.take(form, step, f"{desk.path}/players/{number}", partial(player, number=number))
