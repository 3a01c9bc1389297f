"""Who may read a contest's statement: the league's viewers and, once it is published, anyone."""

from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from podium.errors import InputError
from podium.league.access import Role
from podium.league.contests.contest import Contest
from podium.league.league import League
from podium.web.guards import hosts
from podium.web.guards.access import Needs, Visitor
from podium.web.site import site_of


class _ViewerUnlessPublished(Needs):
    async def __call__(self, request: Request) -> Visitor:
        if request.state.visitor is None and hosts.is_own_host(request):
            league = site_of(request).league
            if await run_in_threadpool(_is_published, league, request.path_params["contest"]):
                return Visitor(Role.VIEWER, "Visitor", league)
        return await super().__call__(request)


def _is_published(league: League, contest: str) -> bool:
    try:
        return Contest(league, contest).summary().published
    except InputError:  # a stranger is not told which contests there are
        return False


StatementReader = Annotated[Visitor, Depends(_ViewerUnlessPublished(Role.VIEWER))]
