"""`podium luck`."""

from typing import Annotated, Any

import typer

import podium
from podium.cli.options import (
    Format,
    FormatOption,
    ModelOption,
    OutputOption,
    SetOption,
    SourceArgument,
    StartOption,
    reads_results,
)
from podium.cli.prizes import (
    POOL,
    EdgeOption,
    ResamplesOption,
    RestOption,
    RuleOption,
    SeedOption,
    SharesOption,
    keywords,
    show_luck,
)

app = typer.Typer()


@app.command()
@reads_results
def luck(
    source: SourceArgument,
    reading: dict[str, Any],
    pool: Annotated[str, POOL] = "100",
    rule: RuleOption = None,
    shares: SharesOption = None,
    hand_out_rest: RestOption = None,
    model: ModelOption = None,
    settings: SetOption = None,
    start: StartOption = None,
    resamples: ResamplesOption = None,
    seed: SeedOption = 0,
    edge: EdgeOption = False,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Show how much of a ranking and its prizes is luck.

    Results are rated with sme, and a league with its own model, unless you choose one.
    """
    given = keywords(
        settings, rule=rule, shares=shares, hand_out_rest=hand_out_rest, model=model, start=start
    )
    given |= reading | {"resamples": resamples, "seed": seed}
    show_luck(podium.luck(source, pool, **given), edge, form, output)
