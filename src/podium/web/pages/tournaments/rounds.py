"""A round's page: pair it, make the cut, or add it."""

from functools import partial

from fastapi import HTTPException, Response

from podium.league.tournaments.opened import Done
from podium.tournaments import progression
from podium.tournaments.event import Round
from podium.tournaments.starts import bar_in_force
from podium.web import rendering
from podium.web.forms import Submitted
from podium.web.pages.tournaments.desk import Desk, Directing, Watching, of_one

router = of_one()


def round_of(desk: Desk, number: int) -> Round:
    """The one after the last has a page too, which offers what may follow."""
    if not 1 <= number <= max(len(desk.event.rounds), desk.event.rules.rounds) + 1:
        raise HTTPException(404, "This tournament has no such round.")
    return desk.event.rounds[number - 1] if number <= len(desk.event.rounds) else Round()


@router.get("/rounds")
def current_round(desk: Watching) -> Response:
    """Stays with the round in play, if it is left open."""
    return show_round(desk, progression.round_in_play(desk.event) or 1)


@router.get("/rounds/{number}")
def show_round(desk: Watching, number: int) -> Response:
    event, one = desk.event, round_of(desk, number)
    if not one.draft:
        return desk.page("round", number=number, round=one)
    return desk.page(
        "unpaired",
        number=number,
        round=one,
        over=progression.is_past_the_end(event, number),
        excused=[entrant for entrant in event.entrants if number in entrant.absent],
        missing=progression.open_tables(event, number),
        bar=bar_in_force(event),
    )


@router.post("/rounds/{number}/pair")
def pair(desk: Directing, form: Submitted, number: int) -> Response:
    def step() -> Done:
        force = form.flag("force")
        if form.flag("bar") and desk.event.rules.bar == "none":
            desk.tournament.configure(bar="auto")
        return desk.tournament.pair_all(force) if form.flag("all") else desk.tournament.pair(number, force)

    again = partial(show_round, number=number)
    return desk.take(form, step, f"{desk.path}/rounds/{number}", again, "Accept this pairing")


@router.post("/rounds/{number}/cut")
def cut(desk: Directing, form: Submitted, number: int) -> Response:
    tournament = desk.tournament.provided(partial(progression.check_paired, rounds=number - 1))
    again = partial(show_round, number=number)
    return desk.take(
        form, lambda: tournament.cut(form.whole("players")), f"{desk.path}/rounds/{number}", again
    )


@router.post("/rounds/{number}/add")
def add_round(desk: Directing, number: int) -> Response:
    desk.tournament.configure(rounds=max(number, desk.event.rules.rounds))
    return rendering.redirect(f"{desk.path}/rounds/{number}", f"Added round {number}.")
