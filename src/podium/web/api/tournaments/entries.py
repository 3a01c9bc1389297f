"""Register players, check them in, and excuse or withdraw them."""

from typing import Annotated

from fastapi import Query, Response, UploadFile
from pydantic import Field

from podium.league.tournaments.tournament import Tournament
from podium.tournaments.rules import MAX_ENTRANTS, MAX_ROUNDS
from podium.web.api.files import uploaded
from podium.web.api.lists import Paged
from podium.web.api.shapes import Answer, Count, Name, Number, Sent, Text
from podium.web.api.tournaments.shapes import Done, RoundNumber, Which, Who, of_one
from podium.web.guards.access import Organiser, Viewer

router = of_one("Tournament entries")

FromRound = Annotated[RoundNumber | None, Query(description="Without it, the next round")]
Rounds = Annotated[list[RoundNumber], Field(max_length=MAX_ROUNDS)]


class Entrant(Answer):
    number: int
    player: str
    grade: str | None
    rating: float | None
    start: float
    """The start score or, under MacMakko, the start rating"""
    correction: int | None
    club: str | None
    country: str | None
    family: str | None
    pin: str | None
    checked_in: bool
    absent: str | None
    """Rounds, with commas between them"""
    withdrawn_from: int | None
    table: int | None
    surname: str | None
    first_name: str | None


class Particulars(Sent):
    """What is left out stays as it is, and empty text clears a detail."""

    surname: Text | None = None
    first_name: Text | None = None
    grade: Text | None = None
    rating: Number | Text | None = None
    club: Text | None = None
    country: Text | None = None
    family: Text | None = None
    pin: Text | None = None
    correction: int | None = None
    """Added to the start score"""
    checked_in: bool | None = None
    table: Count | None = None
    """Where they must sit, or 0"""


class Newcomer(Particulars):
    name: Name
    absent: Rounds | None = None


class Registration(Sent):
    players: list[Name | Newcomer] = Field(min_length=1, max_length=MAX_ENTRANTS)
    """Blanks are filled from what the league knows"""


class Members(Sent):
    players: list[Name] | None = Field(None, max_length=MAX_ENTRANTS)
    """Without it, all who have not retired"""


class One(Sent):
    player: Who


class Edit(Particulars, One):
    pass


class CheckIn(Sent):
    players: list[Who] = Field(min_length=1, max_length=MAX_ENTRANTS)
    present: bool = True


class Absence(One):
    rounds: Rounds
    absent: bool = True


@router.get("/players", response_model=list[Entrant])
def list_the_players_of_a_tournament(visitor: Viewer, tournament: Which, page: Paged) -> Response:
    """Only the organiser sees families."""
    entrants = Tournament(visitor.league, tournament).players()
    return page.of(entrants if visitor.can_organise else entrants.with_columns(family=None))


@router.post("/players")
def register_players(
    visitor: Organiser, tournament: Which, sent: Registration, from_round: FromRound = None
) -> Done:
    done = Tournament(visitor.league, tournament).register(sent.given()["players"], from_round=from_round)
    return Done.model_validate(done)


@router.post("/players/members")
def register_members(
    visitor: Organiser, tournament: Which, sent: Members, from_round: FromRound = None
) -> Done:
    """Players of the league, at their ratings there."""
    done = Tournament(visitor.league, tournament).register_members(sent.players, from_round=from_round)
    return Done.model_validate(done)


@router.post("/players/sheet")
def register_a_spreadsheet(
    visitor: Organiser,
    tournament: Which,
    file: UploadFile,
    egd: UploadFile | None = None,
    from_round: FromRound = None,
) -> Done:
    """Everyone in it who is not registered yet. Blanks are filled from `egd`, the EGD's list of players."""
    chosen, listing = Tournament(visitor.league, tournament), uploaded(egd) if egd else None
    return Done.model_validate(chosen.register_sheet(uploaded(file), egd=listing, from_round=from_round))


@router.patch("/players")
def edit_an_entry(visitor: Organiser, tournament: Which, sent: Edit) -> Done:
    return Done.model_validate(
        Tournament(visitor.league, tournament).edit(sent.player, **sent.given("player"))
    )


@router.post("/players/check-in")
def check_players_in(visitor: Organiser, tournament: Which, sent: CheckIn) -> Done:
    return Done.model_validate(Tournament(visitor.league, tournament).check_in(sent.players, sent.present))


@router.post("/players/absence")
def excuse_a_player(visitor: Organiser, tournament: Which, sent: Absence) -> Done:
    """Their open games in those rounds are dissolved."""
    done = Tournament(visitor.league, tournament).set_absent(sent.player, sent.rounds, sent.absent)
    return Done.model_validate(done)


@router.post("/players/withdraw")
def withdraw_a_player(visitor: Organiser, tournament: Which, sent: One, from_round: FromRound = None) -> Done:
    return Done.model_validate(Tournament(visitor.league, tournament).withdraw(sent.player, from_round))


@router.post("/players/rejoin")
def take_back_a_withdrawal(visitor: Organiser, tournament: Which, sent: One) -> Done:
    return Done.model_validate(Tournament(visitor.league, tournament).rejoin(sent.player))


@router.post("/players/remove")
def remove_an_entry(visitor: Organiser, tournament: Which, sent: One) -> Done:
    """One who has not played."""
    return Done.model_validate(Tournament(visitor.league, tournament).remove(sent.player))
