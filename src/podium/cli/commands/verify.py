"""`podium verify`."""

from typing import Annotated, Any

import typer

import podium
from podium.cli.options import reads_results
from podium.cli.output import as_text

app = typer.Typer()


@app.command()
@reads_results
def verify(
    statement: Annotated[
        str,
        typer.Argument(metavar="STATEMENT", help="Its JSON file, or the folder with both published files."),
    ],
    reading: dict[str, Any],
    results: Annotated[
        str | None,
        typer.Argument(
            metavar="[RESULTS]",
            help="By default the results.csv beside it. Or the file or the league that it was made from.",
        ),
    ] = None,
) -> None:
    """Recompute a statement of prizes. Any difference is named, and the status is then 1."""
    verdict = podium.verify(statement, results, **reading)
    print(as_text(str(verdict)))
    raise typer.Exit(0 if verdict else 1)
