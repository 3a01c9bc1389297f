"""`podium contest ...`."""

import typer

from podium.cli.commands.contest import prizes, races, terms

app = typer.Typer()
group = typer.Typer(
    help="Run a contest in a league, from its races to a statement of prizes.", no_args_is_help=True
)
for part in (terms, races, prizes):
    group.add_typer(part.app)
app.add_typer(group, name="contest")
