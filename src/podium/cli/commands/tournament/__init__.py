"""`podium tournament ...`."""

import typer

from podium.cli.commands.tournament import entries, events, reports, rounds

app = typer.Typer()
group = typer.Typer(
    help="Run a tournament in a league, from registration to the report.", no_args_is_help=True
)
for part in (events, entries, rounds, reports):
    group.add_typer(part.app)
app.add_typer(group, name="tournament")
