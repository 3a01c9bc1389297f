"""`podium verify`."""

from typing import Annotated

import typer

from podium.cli.output import as_text

app = typer.Typer()


@app.command()
def verify(
    statement: Annotated[str, typer.Argument(metavar="STATEMENT", help="A closed contest's JSON file.")],
    results: Annotated[str, typer.Argument(metavar="RESULTS", help="Its exported results, or the league.")],
) -> None:
    """Recompute a contest's statement. Any difference is named, and the status is then 1."""
    from podium.library.verification import verify

    verdict = verify(statement, results)
    print(as_text(str(verdict)))
    raise typer.Exit(0 if verdict else 1)
