"""One game: its result, why it was paired, and the organiser's changes to it."""

from collections.abc import Callable
from functools import partial

from fastapi import HTTPException, Response

from podium.errors import InputError
from podium.league.tournaments.opened import Done
from podium.league.tournaments.tournament import Tournament
from podium.tournaments import progression
from podium.tournaments.errors import TournamentError
from podium.tournaments.event import Game, Who
from podium.tournaments.reports.explain import explain
from podium.web.forms import Form, Submitted, typed_number
from podium.web.pages.tournaments.desk import Desk, Directing, Recording, of_one, required
from podium.web.pages.tournaments.rounds import round_of, show_round

router = of_one()

# A game's address holds one of its players, as a bye has no table.
_GAME = "/rounds/{number}/games/{player}"


@router.get(_GAME)
def show_game(desk: Recording, number: int, player: int, who: str = "", instead: str = "") -> Response:
    game, why, why_not = _game(desk, number, player), [], []
    # The reasons may name families and forbidden pairs, so they are the organiser's to pass on.
    if desk.visitor.can_organise:
        why = explain(desk.event, f"#{player}", number)
        try:
            asked = explain(desk.event, who, number, instead) if instead.strip() else []
            why_not = [line for line in asked if line not in why] or ["They do meet."] * bool(asked)
        except TournamentError as error:
            why_not = [str(error)]
    return desk.page("game", number=number, game=game, why=why[1:], why_not=why_not, who=who, instead=instead)


@router.post(f"{_GAME}/result")
def enter_result(desk: Recording, form: Submitted, number: int, player: int) -> Response:
    def step() -> Done:
        tournament, force = _as_shown(desk, form, number), form.flag("force")
        if force and not desk.visitor.can_organise:
            tournament = tournament.provided(partial(progression.check_in_play, round=number))
        if form["outcome"]:
            return tournament.enter_outcomes({required(form, "table"): form["outcome"]}, number, force)
        return _enter_table(tournament, form, number, force)

    def pieces(done: Done) -> Response:
        game = _game(desk, number, player)
        return desk.page("pieces/game", number=number, round=round_of(desk, number), game=game, done=done)

    if desk.in_background:
        return desk.take_in_background(step, pieces)
    return _take(desk, form, number, player, step)


@router.post(f"{_GAME}/swap")
def swap(desk: Directing, form: Submitted, number: int, player: int) -> Response:
    def step() -> Done:
        return _as_shown(desk, form, number).swap(form["first"], form["second"], number)

    return _take(desk, form, number, player, step)


@router.post(f"{_GAME}/move")
def move(desk: Directing, form: Submitted, number: int, player: int) -> Response:
    def step() -> Done:
        return _as_shown(desk, form, number).move(required(form, "table"), required(form, "to"), number)

    return _take(desk, form, number, player, step)


@router.post(f"{_GAME}/handicap")
def set_handicap(desk: Directing, form: Submitted, number: int, player: int) -> Response:
    def step() -> Done:
        table, stones = required(form, "table"), required(form, "handicap")
        return _as_shown(desk, form, number).set_handicap(table, stones, number)

    return _take(desk, form, number, player, step)


def _game(desk: Desk, number: int, player: int) -> Game:
    if (game := round_of(desk, number).game_of.get(player)) is None:
        raise HTTPException(404, f"This player has no game in round {number} any more.")
    return game


def _as_shown(desk: Desk, form: Form, number: int) -> Tournament:
    """The round may have been paired anew since the page was loaded, with others at this table."""
    players = [int(text) for text in form["players"].split() if text.isdecimal() and len(text) < 10]
    return desk.tournament.provided(
        partial(progression.check_seated, round=number, table=required(form, "table"), players=players)
    )


def _enter_table(tournament: Tournament, form: Form, number: int, force: bool) -> Done:
    def typed(what: str) -> dict[Who, float]:
        values = {p: typed_number(form[f"{what}_{p}"], what) for p in form["players"].split()}
        return {f"#{player}": value for player, value in values.items() if value is not None}

    scores, places = typed("score"), typed("place")
    if scores and list(places.values()) == [1]:
        return tournament.enter_table(scores, winner=next(iter(places)), round=number, force=force)
    if scores and 0 < len(places) < len(scores):
        raise InputError("Some places are blank.", "Beside scores, give all places, only the first, or none.")
    return tournament.enter_table(scores, places, round=number, force=force)


def _take(desk: Desk, form: Form, number: int, player: int, step: Callable[[], Done]) -> Response:
    def again(desk: Desk) -> Response:
        seated = player in round_of(desk, number).game_of
        return show_game(desk, number, player) if seated else show_round(desk, number)

    return desk.take(form, step, f"{desk.path}/rounds/{number}", again, "Correct it")
