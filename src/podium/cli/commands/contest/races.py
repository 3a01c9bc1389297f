"""A contest's entrants and races."""

from pathlib import Path
from typing import Annotated

import typer

from podium.cli.commands.contest.shared import NameArgument, open_contest
from podium.cli.leagues import LeagueArgument, PlayerArgument, report_newcomers
from podium.cli.options import Format, FormatOption, OutputOption, pairs
from podium.cli.output import remark, show
from podium.cli.typed_results import TypedResults

app = typer.Typer()

_LISTS = (".txt", ".csv", ".tsv", ".xlsx", ".ods")


@app.command()
def enter(
    league: LeagueArgument,
    name: NameArgument,
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER...", help="The teams' names, or a file that lists them.")
    ],
) -> None:
    """Enter teams, or bring back those who withdrew."""
    from podium.formats.prize_tables import read_teams

    listed = len(players) == 1 and Path(players[0]).suffix.lower() in _LISTS
    done = open_contest(league, name).enter(read_teams(players[0]) if listed else players)
    remark(done.summary)
    report_newcomers(done)


@app.command()
def resubmit(
    league: LeagueArgument,
    name: NameArgument,
    player: PlayerArgument,
    version: Annotated[
        int | None, typer.Option(metavar="N", help="Its number, which makes a retry safe.")
    ] = None,
) -> None:
    """Replace a team's bot with its next version, whose rating starts afresh."""
    remark(f"{player} is at version {open_contest(league, name).resubmit(player, version)}.")


@app.command()
def withdraw(league: LeagueArgument, name: NameArgument, player: PlayerArgument) -> None:
    """Give a team no more races, and no prize."""
    open_contest(league, name).withdraw(player)
    remark(f"Withdrew {player}. Their races still count for the others.")


@app.command()
def entrants(
    league: LeagueArgument, name: NameArgument, form: FormatOption = Format.TABLE, output: OutputOption = None
) -> None:
    """List the teams, with their newest version and how uncertain it is."""
    show(open_contest(league, name).entrants(), form, output)


@app.command("next")
def next_races(
    league: LeagueArgument,
    name: NameArgument,
    count: Annotated[int, typer.Option(metavar="N", help="How many races.")] = 1,
    form: FormatOption = Format.TABLE,
) -> None:
    """Hand out the next races to run. Any number of workers can ask at once."""
    import polars as pl

    rows = [
        (race.race, *seat) for race in open_contest(league, name).next_races(count) for seat in race.seats
    ]
    show(pl.DataFrame(rows, ["race", "seat", "player", "version"], orient="row"), form)


@app.command()
def record(
    league: LeagueArgument,
    name: NameArgument,
    results: Annotated[
        list[str] | None,
        typer.Argument(metavar="RESULT...", help="Names in finishing order, or scores as in Ann=10."),
    ] = None,
    failed: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="Its bot crashed, and is last. May be repeated."),
    ] = None,
    race: Annotated[int | None, typer.Option(metavar="N", help="The number that `next` gave it.")] = None,
    places: Annotated[bool, typer.Option("--places", help="The numbers are places, as for a tie.")] = False,
    lowest_wins: Annotated[bool, typer.Option("--lowest-wins", help="The lowest score wins.")] = False,
    id_: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Your id, for a race of your own.")
    ] = None,
    version: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=N", help="An older version that ran in a race of your own."),
    ] = None,
) -> None:
    """Record a race. With --race or --id, sending it again counts once."""
    contest = open_contest(league, name)
    rows, _ = TypedResults(results or [], places, [], False, None, []).read(contest.league)
    versions = pairs(version, "--version")
    done = contest.record(
        rows, failed=failed or (), lowest_wins=lowest_wins, race=race, id=id_, versions=versions
    )
    remark(f"{'Already recorded' if done.repeated else 'Recorded'} as match {done.match}.")
    report_newcomers(done)
