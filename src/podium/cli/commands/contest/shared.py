"""What the contest commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from podium.cli.leagues import open_league

if TYPE_CHECKING:
    from podium.league.contests.contest import Contest

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The contest's name.")]


def open_contest(league: str, name: str) -> "Contest":
    from podium.league.contests.contest import Contest

    return Contest(open_league(league), name)
