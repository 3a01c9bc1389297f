"""What the commands on a league share."""

from typing import TYPE_CHECKING, Annotated

import typer

from podium.cli.options import Format
from podium.cli.output import remark, show
from podium.errors import quoted

if TYPE_CHECKING:
    from podium.league.edits import Outcome
    from podium.league.league import League
    from podium.league.matches.recording import Recorded

LeagueArgument = Annotated[
    str, typer.Argument(metavar="LEAGUE", help="A league file, such as club.podium, or a PostgreSQL URL.")
]
MatchArgument = Annotated[str, typer.Argument(metavar="MATCH", help="A match's number or id.")]
PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's name or alias.")]
GameOption = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="Only the matches of this game.")
]
SeasonOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only the matches of this season.")]
PreviewOption = Annotated[bool, typer.Option("--preview", help="Show what would change, and save nothing.")]
LastOption = Annotated[int, typer.Option(min=0, metavar="N", help="Only the latest N; 0 for all.")]

_MOVES_ON_SCREEN = 20
_NAMES_ON_SCREEN = 10
_NOTICEABLE = 1  # rating points


def open_league(location: str, preview: bool = False) -> "League":
    from podium.league.league import League

    league = League(location)
    return league.preview if preview else league


def report(outcome: "Outcome", preview: bool, form: Format) -> None:
    """Say what a change did, and whose rank or rating it moved."""
    remark(f"Preview, not saved: {outcome.summary}" if preview else outcome.summary)
    report_newcomers(outcome)
    if (moves := outcome.moves) is None:
        return
    if form is not Format.TABLE:
        show(moves, form)
        return
    # Correcting an old match moves nearly everyone by a hair, which nobody needs to read.
    changed = (moves["change"].abs() >= _NOTICEABLE).fill_null(True)  # null for one who joins or leaves
    noticeable = moves["rank_before"].ne_missing(moves["rank_after"]) | changed
    shown = moves.filter(noticeable).head(_MOVES_ON_SCREEN)
    if shown.height:
        if outcome.board:
            remark(f"On the board of {outcome.board}:")
        show(shown.select(column for column in shown if column.count()), form)
    if rest := moves.height - shown.height:
        by = (
            ""
            if noticeable.sum() > shown.height
            else f", by less than {_NOTICEABLE} and with no change of rank"
        )
        remark(f"{'Others' if shown.height else 'Players'} who move{by}: {rest:,}.")


def report_newcomers(outcome: "Outcome | Recorded") -> None:
    if new := outcome.new_players:
        more = f" and {len(new) - _NAMES_ON_SCREEN:,} more" if len(new) > _NAMES_ON_SCREEN else ""
        remark(f"New player{'s' * (len(new) > 1)}: {', '.join(new[:_NAMES_ON_SCREEN])}{more}.")
    for name, close in list(outcome.near_misses.items())[:_NAMES_ON_SCREEN]:
        like = " and ".join(map(quoted, close))
        remark(f"{quoted(name)} is much like {like}. If that is one person, use `podium player merge`.")
