"""What one running site is made of."""

from dataclasses import dataclass

from starlette.requests import Request

from podium.errors import PodiumError
from podium.league.league import League
from podium.league.matches.posting import Postbox


@dataclass(frozen=True)
class Site:
    league: League
    postbox: Postbox
    store: str  # the name of its file or database, which visitors are not told
    in_file: bool
    address: str | None = None  # its public one, such as https://club.example
    lan_address: str | None = None  # without that, where other devices on the network reach it

    def without_store(self, error: PodiumError) -> PodiumError:
        """The error as visitors see it."""
        return type(error)(error.cause, error.cure) if error.source == self.store else error


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def is_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith("/api/"))
