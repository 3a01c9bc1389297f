"""`podium schedule`."""

import re
from typing import Annotated

import typer

from podium.cli.options import Format, FormatOption, OutputOption
from podium.cli.output import remark, show
from podium.errors import SettingError, quoted

app = typer.Typer()


@app.command()
def schedule(
    players: Annotated[
        str, typer.Option(metavar="COUNT|NAMES", help="How many play, or their names with commas between.")
    ],
    table: Annotated[int, typer.Option(metavar="SEATS", help="The seats at a full table.")],
    rounds: Annotated[int, typer.Option(metavar="COUNT", help="How many rounds to plan.")],
    apart: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help="Players to keep apart, as in Ann,Bo. May be repeated."),
    ] = None,
    smallest: Annotated[
        int | None,
        typer.Option(metavar="SEATS", help="Give byes rather than make a table smaller than this."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="NUMBER", help="Another seed gives another draw.")] = 0,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Plan who sits where, with new opponents and a different seat each round."""
    from podium.library.schedule import plan

    counted = re.fullmatch(r"\s*[+-]?\d{1,18}\s*", players)
    if not counted and len(_names(players)) < 2:
        raise SettingError(
            f"Cannot read --players {quoted(players)}.", "Give a number, or names with commas between them."
        )
    field = int(players) if counted else _names(players)
    result = plan(field, table, rounds, seed=seed, apart=map(_names, apart or ()), smallest=smallest)
    show(result.table, form, output)
    remark(*result.review.remarks())


def _names(text: str) -> list[str]:
    """Names on lines of their own may hold commas."""
    lines = text.strip().splitlines()
    return [name.strip() for name in (lines if len(lines) > 1 else text.split(",")) if name.strip()]
