"""Pair rounds, see why, and adjust them."""

from typing import Annotated

from fastapi import HTTPException, Query, Response
from pydantic import Field

from podium.history.limits import MAX_HANDICAP
from podium.league.tournaments.tournament import Tournament
from podium.tournaments.rules import MAX_SEATS
from podium.web.api.lists import Paged
from podium.web.api.shapes import Count, OpenRow, Sent
from podium.web.api.tournaments.shapes import Done, Force, Round, TableNumber, Which, Who, of_one
from podium.web.guards.access import Organiser, Viewer

router = of_one("Tournament rounds")


class Pairing(OpenRow):
    """A game for two has `white`, `black`, `handicap`, `result` and `fixed`. At larger tables there is a row
    for each seat, with `seat`, `player`, `place` and `score`."""

    round: int
    table: int | None
    """Null for a bye"""


class Seat(OpenRow):
    """Also `colour` and `handicap` in games for two, and otherwise `seat`, `place` and `score`."""

    player: str
    round: int
    table: int | None
    opponents: str


class Two(Sent):
    players: list[Who] = Field(min_length=2, max_length=2)


class Ban(Two):
    forbidden: bool = True


class Fixture(Sent):
    players: list[Who] = Field(min_length=1, max_length=MAX_SEATS)
    """One player alone gets a bye"""
    table: TableNumber | None = None
    as_given: bool = False
    """The first is White in an even game, whatever the rules say"""


class TableMove(Sent):
    table: TableNumber
    to: TableNumber


class Handicap(Sent):
    table: TableNumber
    stones: int = Field(ge=0, le=MAX_HANDICAP)


@router.get("/pairings", response_model=list[Pairing])
def list_pairings(visitor: Viewer, tournament: Which, page: Paged, round: Round = None) -> Response:
    return page.of(Tournament(visitor.league, tournament).pairings(round))


@router.get("/seats", response_model=list[Seat])
def list_seats(visitor: Viewer, tournament: Which, page: Paged, round: Round = None) -> Response:
    """Who plays where, in name order."""
    return page.of(Tournament(visitor.league, tournament).seats(round))


@router.get("/explanation")
def explain_a_pairing(
    visitor: Organiser,
    tournament: Which,
    player: Who | None = None,
    table: TableNumber | None = None,
    instead: Annotated[Who | None, Query(description="Why the player did not meet this one")] = None,
    round: Round = None,
) -> list[str]:
    """Sentences about a player's game or about a table. They may name families and forbidden pairs."""
    if (key := player or table) is None:
        raise HTTPException(422, "Give a player or a table.")
    return Tournament(visitor.league, tournament).explain(key, round, instead)


@router.post("/pair")
def pair_a_round(visitor: Organiser, tournament: Which, round: Round = None, force: Force = False) -> Done:
    """Everyone without a game gets one, or a bye. Name the round to pair it while results are missing."""
    return Done.model_validate(Tournament(visitor.league, tournament).pair(round, force))


@router.post("/pair-all")
def pair_all_rounds(visitor: Organiser, tournament: Which, force: Force = False) -> Done:
    """In a system whose pairings do not depend on results."""
    return Done.model_validate(Tournament(visitor.league, tournament).pair_all(force))


@router.post("/unpair")
def unpair_the_last_round(
    visitor: Organiser, tournament: Which, keep_fixed: bool = False, force: Force = False
) -> Done:
    return Done.model_validate(Tournament(visitor.league, tournament).unpair(force, keep_fixed))


@router.post("/cut")
def cut_to_a_final(visitor: Organiser, tournament: Which, players: Count | None = None) -> Done:
    """Seats the best players in a further round: by default one table."""
    return Done.model_validate(Tournament(visitor.league, tournament).cut(players))


@router.post("/forbid")
def forbid_a_pair(visitor: Organiser, tournament: Which, sent: Ban) -> Done:
    one, other = sent.players
    return Done.model_validate(Tournament(visitor.league, tournament).forbid(one, other, sent.forbidden))


@router.post("/fix")
def fix_a_game(visitor: Organiser, tournament: Which, sent: Fixture, round: Round = None) -> Done:
    """Puts players at one table. Their present games in that round are dissolved."""
    done = Tournament(visitor.league, tournament).fix(sent.players, round, sent.table, sent.as_given)
    return Done.model_validate(done)


@router.post("/swap")
def swap_two_players(visitor: Organiser, tournament: Which, sent: Two, round: Round = None) -> Done:
    """Two opponents thereby trade colours."""
    one, other = sent.players
    return Done.model_validate(Tournament(visitor.league, tournament).swap(one, other, round))


@router.post("/move")
def move_a_game(visitor: Organiser, tournament: Which, sent: TableMove, round: Round = None) -> Done:
    """A game that is at the other table takes the one left free."""
    return Done.model_validate(Tournament(visitor.league, tournament).move(sent.table, sent.to, round))


@router.post("/handicap")
def set_a_handicap(visitor: Organiser, tournament: Which, sent: Handicap, round: Round = None) -> Done:
    return Done.model_validate(
        Tournament(visitor.league, tournament).set_handicap(sent.table, sent.stones, round)
    )
