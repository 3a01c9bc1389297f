"""Pairings, the reasons for them, and standings."""

from typing import Annotated

import typer

from podium.cli.commands.tournament.shared import (
    NameArgument,
    RoundOption,
    open_tournament,
    show_sheet,
    table_or_player,
)
from podium.cli.leagues import LeagueArgument
from podium.cli.options import Format, FormatOption, OutputOption
from podium.cli.output import as_text, remark, show

app = typer.Typer()

AfterOption = Annotated[
    int | None,
    typer.Option("--round", min=0, metavar="N", help="After this round; by default the last with results."),
]


@app.command()
def pairings(
    league: LeagueArgument,
    name: NameArgument,
    round: RoundOption = None,
    by_name: Annotated[bool, typer.Option("--by-name", help="A row for each player, in name order.")] = False,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """List a round's games."""
    tournament = open_tournament(league, name)
    show_sheet(tournament.seats(round) if by_name else tournament.pairings(round), form, output)


@app.command()
def explain(
    league: LeagueArgument,
    name: NameArgument,
    game: Annotated[str, typer.Argument(metavar="TABLE_OR_PLAYER", help="Which game.")],
    instead: Annotated[str | None, typer.Option(metavar="PLAYER", help="Why not this opponent?")] = None,
    round: RoundOption = None,
) -> None:
    """Say in plain words why a game was paired."""
    print(as_text("\n".join(open_tournament(league, name).explain(table_or_player(game), round, instead))))


@app.command()
def standings(
    league: LeagueArgument,
    name: NameArgument,
    round: AfterOption = None,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Print the standings. CSV, JSON and files also have the tie-breaks that are not in use."""
    from podium.tournaments.reports import standings

    event = open_tournament(league, name).event
    show_sheet(standings.standings(event, round, brief=form is Format.TABLE and not output), form, output)
    remark(*standings.remarks(event, round))


@app.command()
def cross_table(
    league: LeagueArgument,
    name: NameArgument,
    round: AfterOption = None,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Print the standings with every game, as on a wall list."""
    show_sheet(open_tournament(league, name).cross_table(round), form, output)


@app.command()
def rating_changes(
    league: LeagueArgument, name: NameArgument, form: FormatOption = Format.TABLE, output: OutputOption = None
) -> None:
    """Print the change to expect in each player's EGF rating."""
    show(open_tournament(league, name).rating_changes(), form, output)
