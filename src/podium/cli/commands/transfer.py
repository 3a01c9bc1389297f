"""`podium import` and `podium export`."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from podium.cli.leagues import GameOption, LeagueArgument, PreviewOption, SeasonOption, open_league, report
from podium.cli.options import Format, FormatOption, OutputOption, reads_results
from podium.cli.output import remark, show
from podium.errors import InputError
from podium.store.location import is_league

app = typer.Typer()


class Changed(StrEnum):
    REFUSE = "refuse"
    UPDATE = "update"
    KEEP = "keep"
    ADD = "add"


@app.command("import")
@reads_results
def import_results(
    league: LeagueArgument,
    file: Annotated[str, typer.Argument(metavar="FILE", help="Anything that `podium rate` reads.")],
    reading: dict[str, Any],
    changed: Annotated[
        Changed, typer.Option(help="For matches that differ from when the file was last imported.")
    ] = Changed.REFUSE,
    all_new: Annotated[bool, typer.Option("--all-new", help="Add even matches that seem known.")] = False,
    utc: Annotated[bool, typer.Option("--utc", help="Times without a zone are in UTC.")] = False,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Add a file's matches to a league: all or nothing, and safe to repeat."""
    with open_league(league, preview) as opened:
        done = opened.import_results(file, changed=changed.value, all_new=all_new, utc=utc, **reading)
    remark(*done.remarks)
    report(done, preview, form)
    if done.known or done.updated:
        remark(f"Matches added: {done.added:,}. Corrected: {done.updated:,}. Known already: {done.known:,}.")


@app.command()
def export(
    league: LeagueArgument,
    game: GameOption = None,
    season: SeasonOption = None,
    form: FormatOption = Format.CSV,
    output: OutputOption = None,
) -> None:
    """Print a league's matches in the plain layout, a row a player."""
    if is_league(output):
        raise InputError(
            "This is a league, and the export would overwrite it.", "Name another file.", source=str(output)
        )
    with open_league(league) as opened:
        show(opened.export(game=game, season=season), form, output)
