"""`podium payout`."""

from typing import Annotated, Any

import typer

import podium
from podium.cli.options import (
    Format,
    FormatOption,
    ModelOption,
    OutputOption,
    SetOption,
    StartOption,
    pairs,
    reads_results,
)
from podium.cli.output import remark, show

app = typer.Typer()


@app.command()
@reads_results
def payout(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="Results, a league, or a table of player and rating.")
    ],
    pool: Annotated[str, typer.Option(metavar="AMOUNT", help="1000 pays whole units; 1000.00 pays cents.")],
    reading: dict[str, Any],
    model: ModelOption = None,
    settings: SetOption = None,
    start: StartOption = None,
    hand_out_rest: Annotated[
        bool, typer.Option("--hand-out-rest", help="Give what rounding leaves to the largest remainders.")
    ] = False,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Split a prize pool by the monaco rule.

    Results are rated with sme, and a league with its own model, unless you choose one.
    The rule's settings are window=191 and exponent=2.
    """
    given: dict[str, Any] = {**pairs(settings, "--set"), **reading}
    given |= {"model": model, "start": start, "hand_out_rest": hand_out_rest}
    result = podium.split(source, pool, **given)
    remark(*result.remarks)
    show(result.table, form, output, decimals=3)
    remark(f"Unallocated: {result.unallocated} of {pool}.")
