"""Create, configure, import, export and delete tournaments."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response, UploadFile

from podium.league.tournaments.tournament import Tournament
from podium.tournaments.rules import TABLE_SYSTEMS, TWO_PLAYER_SYSTEMS
from podium.web.api.files import FILE, Encoding, uploaded
from podium.web.api.lists import Paged, rows
from podium.web.api.shapes import Answer, Name, Sent
from podium.web.api.tournaments.shapes import Done, Force, Settings, Which
from podium.web.guards.access import Organiser, Viewer
from podium.web.rendering import download

router = APIRouter(prefix="/tournaments", tags=["Tournaments"])

_MOST_REMARKS = 10  # proxies refuse long headers


class Listed(Answer):
    name: str
    system: str
    players: int
    round: int | None
    rounds: int
    first_day: str | None


class NewTournament(Sent):
    name: Name
    system: Literal[*TWO_PLAYER_SYSTEMS, *TABLE_SYSTEMS] = "mcmahon"  # type: ignore[valid-type]
    settings: Settings = {}  # noqa: RUF012 (Pydantic copies it)


class Described(Answer):
    setting: str
    value: str | None
    meaning: str
    allowed: str | None


@router.get("", response_model=list[Listed])
def list_tournaments(visitor: Viewer, page: Paged) -> Response:
    """Newest first."""
    return page.of(Tournament.overview(visitor.league))


@router.post("", status_code=201)
def create_a_tournament(visitor: Organiser, sent: NewTournament) -> Done:
    made = Tournament.create(
        visitor.league, sent.name, **{"system": sent.system} | sent.given().get("settings", {})
    )
    return Done(summary=f"Created {made.name}.", warnings=[])


@router.post("/import", status_code=201)
def import_a_tournament(
    visitor: Organiser, file: UploadFile, name: Name | None = None, encoding: Encoding = None
) -> Done:
    """From an EGD table or OpenGotha's XML. It can then be continued."""
    made = Tournament.from_file(visitor.league, uploaded(file), name, encoding)
    return Done(summary=f"Imported {made.name}.", warnings=list(made.remarks))


@router.get("/{tournament:path}/settings", response_model=list[Described])
def get_the_settings_of_a_tournament(visitor: Viewer, tournament: Which) -> Response:
    """Each with its meaning and the values that it takes."""
    return rows(Tournament(visitor.league, tournament).settings())


@router.patch("/{tournament:path}/settings")
def configure_a_tournament(visitor: Organiser, tournament: Which, sent: Settings) -> Done:
    return Done.model_validate(Tournament(visitor.league, tournament).configure(**sent))


@router.get("/{tournament:path}/export", response_class=Response, responses=FILE)
def export_a_go_tournament(
    visitor: Organiser,
    tournament: Which,
    format: Annotated[
        str, Query(pattern="^(xml|h[0-9])$", description="h0 to h9 for the EGD, or xml")
    ] = "h9",
    forfeits: bool = True,
) -> Response:
    """The federation's table, or OpenGotha's XML. Each remark on it comes as a header `Podium-Remark`."""
    chosen = Tournament(visitor.league, tournament)
    name = f"{chosen.name}.{format}"
    data, remarks = chosen.export(name, forfeits=forfeits)
    response = download(name, data, "application/octet-stream")
    for remark in remarks[:_MOST_REMARKS]:
        response.headers.append("Podium-Remark", remark.encode("unicode_escape").decode())
    return response


@router.delete("/{tournament:path}")
def delete_a_tournament(
    visitor: Organiser,
    tournament: Which,
    keep_games: Annotated[bool, Query(description="Let its games go on counting in the league")] = False,
    force: Force = False,
) -> Done:
    """For good."""
    return Done.model_validate(
        Tournament(visitor.league, tournament).delete(keep_games=keep_games, force=force)
    )
