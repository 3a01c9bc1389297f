"""What one running site is made of."""

from dataclasses import dataclass

from starlette.requests import Request

from podium.league.league import League


@dataclass(frozen=True)
class Site:
    league: League
    store: str  # the name of its file or database, which visitors are not told
    address: str | None = None  # at which other devices reach it, such as https://club.example


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
