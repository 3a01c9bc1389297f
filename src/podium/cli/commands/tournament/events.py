"""Make, import, configure, export and delete tournaments."""

from pathlib import Path
from typing import Annotated

import typer

from podium.cli.commands.tournament.shared import (
    NameArgument,
    SettingsOption,
    open_tournament,
    show_sheet,
    tell,
)
from podium.cli.leagues import LeagueArgument, open_league
from podium.cli.options import Format, FormatOption, pairs
from podium.cli.output import remark, show

app = typer.Typer()

_SYSTEMS = "macmakko, mcmahon, swiss or round-robin; for three or more at a table, schedule or swiss-tables."


@app.command()
def new(
    league: LeagueArgument,
    name: NameArgument,
    system: Annotated[str, typer.Option(metavar="SYSTEM", help=_SYSTEMS)],
    rounds: Annotated[int | None, typer.Option(metavar="N", help="How many rounds.")] = None,
    settings: SettingsOption = None,
) -> None:
    """Start a tournament."""
    from podium.league.tournaments.tournament import Tournament
    from podium.tournaments.steps.rounds import bar_advice

    given = pairs(settings, "--set") | ({} if rounds is None else {"rounds": str(rounds)})
    made = Tournament.create(open_league(league), name, given.pop("system", system), **given)
    remark(f"Created {made.name}. Next: podium tournament register.", *bar_advice(made.event.rules))


@app.command("import")
def import_file(
    league: LeagueArgument,
    file: Annotated[str, typer.Argument(metavar="FILE", help="OpenGotha's XML, or an EGD table.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="By default the file's.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="A table's, such as cp1250.")] = None,
    settings: SettingsOption = None,
) -> None:
    """Import a Go tournament, finished or to be continued."""
    from podium.league.tournaments.tournament import Tournament

    made = Tournament.from_file(open_league(league), file, name, encoding, **pairs(settings, "--set"))
    event = made.event
    found = f"{len(event.entrants):,} players, {event.paired} of {event.rules.rounds} rounds paired"
    remark(f"Imported {made.name}: {event.rules.system}, {found}.", *made.remarks)


@app.command("list")
def list_tournaments(league: LeagueArgument, form: FormatOption = Format.TABLE) -> None:
    """List a league's tournaments."""
    from podium.league.tournaments.tournament import Tournament

    show_sheet(Tournament.overview(open_league(league)), form)


@app.command("settings")
def show_settings(
    league: LeagueArgument,
    name: NameArgument,
    changes: Annotated[
        list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="What to change.")
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List a tournament's settings, or change some."""
    tournament = open_tournament(league, name)
    if changes:
        tell(tournament.configure(**pairs(changes, "the setting")))
    else:
        table = tournament.settings()
        show(table.drop("allowed") if form is Format.TABLE else table, form)


@app.command()
def export(
    league: LeagueArgument,
    name: NameArgument,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Ends in .h9 for the EGD, or .xml for OpenGotha.")
    ],
    forfeits: Annotated[
        bool, typer.Option(help="Mark forfeits with !, or write them as free rounds.")
    ] = True,
) -> None:
    """Write the federation's report, or a file for OpenGotha."""
    tell(open_tournament(league, name).save(file, forfeits=forfeits))


@app.command()
def delete(
    league: LeagueArgument,
    name: NameArgument,
    keep_games: Annotated[bool, typer.Option("--keep-games", help="Its games stay in the ratings.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Confirm.")] = False,
) -> None:
    """Delete a tournament, and void its games in the league."""
    tell(open_tournament(league, name).delete(keep_games=keep_games, force=force))
