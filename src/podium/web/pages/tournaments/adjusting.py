"""The organiser's hand on a round: set a game, keep two players apart, unpair it."""

from functools import partial

from fastapi import Response

from podium.league.tournaments.opened import Done
from podium.tournaments import progression
from podium.web.forms import Submitted
from podium.web.pages.tournaments.desk import Directing, of_one
from podium.web.pages.tournaments.rounds import round_of

router = of_one()


@router.get("/rounds/{number}/adjust")
def adjustments(desk: Directing, number: int) -> Response:
    return desk.page("adjust", number=number, round=round_of(desk, number))


@router.post("/rounds/{number}/fix")
def fix(desk: Directing, form: Submitted, number: int) -> Response:
    def step() -> Done:
        seats = (form[name] for name in form.data if name.startswith("seat_"))
        return desk.tournament.fix(
            list(filter(None, seats)), number, form.whole("table"), form.flag("as_given")
        )

    return desk.take(form, step, f"{desk.path}/rounds/{number}", partial(adjustments, number=number))


@router.post("/rounds/{number}/forbid")
def forbid(desk: Directing, form: Submitted, number: int) -> Response:
    def step() -> Done:
        return desk.tournament.forbid(form["one"], form["other"], not form.flag("allow"))

    return desk.take(form, step, f"{desk.path}/rounds/{number}/adjust", partial(adjustments, number=number))


@router.post("/rounds/{number}/unpair")
def unpair(desk: Directing, form: Submitted, number: int) -> Response:
    def step() -> Done:
        tournament = desk.tournament.provided(partial(progression.check_last, round=number))
        return tournament.unpair(form.flag("force"), form.flag("keep_fixed"))

    again = partial(adjustments, number=number)
    return desk.take(form, step, f"{desk.path}/rounds/{number}", again, f"Unpair round {number}")
