"""Register players, and keep track of who is there."""

from typing import Annotated

import typer

from podium.cli.commands.tournament.shared import NameArgument, WhoArgument, open_tournament, show_sheet, tell
from podium.cli.leagues import LeagueArgument
from podium.cli.options import Format, FormatOption, OutputOption, pairs
from podium.errors import InputError

app = typer.Typer()

_DETAILS = (
    "surname, first_name, grade, rating, club, country, family, pin, correction, checked_in, absent, table"
)
_SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")  # nobody's name ends so
FromRound = Annotated[int | None, typer.Option(min=1, metavar="N", help="By default the next.")]


@app.command()
def register(
    league: LeagueArgument,
    name: NameArgument,
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PLAYER [KEY=VALUE]...]...",
            help=f"Names, as in 'Alder, Ann', or PINs, each followed by its details: {_DETAILS}.",
        ),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="FILE", help="Everyone in this spreadsheet.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="DETAIL=HEADER", help="Say which of its columns is which.")
    ] = None,
    members: Annotated[
        bool, typer.Option("--members", help="The league's players, at their ratings: those named, or all.")
    ] = False,
    egd: Annotated[
        str | None, typer.Option(metavar="FILE", help="Fill in blanks from the EGD's list.")
    ] = None,
    from_round: FromRound = None,
) -> None:
    """Register players by hand, from a spreadsheet, from the league or from the EGD's list."""
    if players and len(players) == 1 and not sheet and players[0].lower().endswith(_SHEETS):
        sheet, players = players[0], None
    if bool(sheet) == bool(players or members):
        raise InputError("Say who is to be registered.", "Give either names, or --members, or --sheet FILE.")
    tournament = open_tournament(league, name)
    if sheet:
        columns = {detail: header or None for detail, header in pairs(column, "--column").items()}
        tell(tournament.register_sheet(sheet, columns=columns, egd=egd, from_round=from_round))
    elif members:
        tell(tournament.register_members(players or None, from_round=from_round))
    else:
        entries: list[dict[str, str]] = []
        for typed in players or ():
            if entries and typed.find("=") > 0:
                entries[-1] |= pairs([typed], "the detail")
            else:
                entries.append({"name": typed})
        tell(tournament.register(entries, egd=egd, from_round=from_round))


@app.command()
def players(
    league: LeagueArgument, name: NameArgument, form: FormatOption = Format.TABLE, output: OutputOption = None
) -> None:
    """List the players, with where each starts."""
    table = open_tournament(league, name).players()
    show_sheet(
        table.drop("surname", "first_name") if form is Format.TABLE and not output else table, form, output
    )


@app.command()
def edit(
    league: LeagueArgument,
    name: NameArgument,
    player: WhoArgument,
    details: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...", help=f"Any of: {_DETAILS}.")],
) -> None:
    """Change a player's details. `podium player rename` changes a name."""
    tell(open_tournament(league, name).edit(player, **pairs(details, "the detail")))


@app.command()
def check_in(
    league: LeagueArgument,
    name: NameArgument,
    players: Annotated[list[str] | None, typer.Argument(metavar="[PLAYER]...")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Every player.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="They are not here yet.")] = False,
) -> None:
    """Say who has arrived. Only they are paired."""
    if bool(players) == everyone:
        raise InputError("Say who has arrived.", "Give either names or --all.")
    tournament = open_tournament(league, name)
    tell(tournament.check_in(players or list(tournament.event.index), present=not undo))


@app.command()
def absent(
    league: LeagueArgument,
    name: NameArgument,
    player: WhoArgument,
    rounds: Annotated[list[str], typer.Argument(metavar="ROUNDS...", help="Such as 3, or 1,4-5.")],
    undo: Annotated[bool, typer.Option("--undo", help="They will be there after all.")] = False,
) -> None:
    """Excuse a player from some rounds."""
    tell(open_tournament(league, name).set_absent(player, ",".join(rounds), absent=not undo))


@app.command()
def withdraw(
    league: LeagueArgument,
    name: NameArgument,
    player: WhoArgument,
    from_round: FromRound = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let them rejoin.")] = False,
) -> None:
    """Take a player out of all further rounds."""
    tournament = open_tournament(league, name)
    tell(tournament.rejoin(player) if undo else tournament.withdraw(player, from_round))


@app.command()
def remove(league: LeagueArgument, name: NameArgument, player: WhoArgument) -> None:
    """Delete the entry of someone who has not been paired."""
    tell(open_tournament(league, name).remove(player))
