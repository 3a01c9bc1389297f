"""`podium predict`, `podium features` and `podium evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import podium
from podium.cli.commands.rate import plot_option, rate_source
from podium.cli.options import (
    Format,
    FormatOption,
    ModelOption,
    OutputOption,
    SetOption,
    SourceArgument,
    StartOption,
    pairs,
    reads_results,
)
from podium.cli.output import remark, show
from podium.errors import SettingError

app = typer.Typer()


@app.command()
@reads_results
def predict(
    source: SourceArgument,
    reading: dict[str, Any],
    players: Annotated[
        list[str] | None, typer.Argument(metavar="PLAYER...", help="Who plays. Ann+Bo is a team.")
    ] = None,
    fixtures: Annotated[
        str | None, typer.Option(metavar="FILE", help="Forecast a whole table of matches instead.")
    ] = None,
    model: ModelOption = None,
    settings: SetOption = None,
    start: StartOption = None,
    seated: Annotated[bool, typer.Option("--seated", help="They sit in this order, from seat 1.")] = False,
    handicap: Annotated[
        int, typer.Option(metavar="STONES", help="In Go, what the first player receives.")
    ] = 0,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Give each side's chance of a win, and of each place, in the next match."""
    if bool(players) == bool(fixtures):
        raise SettingError("Say who plays in one way.", "Name the players, or give --fixtures FILE.")
    ratings = rate_source(source, model, settings, start, reading)
    if not players:
        _show_features(podium.predict(ratings, fixtures), form, output)
        return
    sides = [[side] if ratings.roster.find(side) is not None else side.split("+") for side in players]
    table = ratings.predict(
        sides,
        seats=range(1, len(sides) + 1) if seated else None,
        handicaps=[handicap, *[0] * (len(sides) - 1)] if handicap else None,
    )
    for name in (name for side in sides for name in side if ratings.roster.find(name) is None):
        remark(f"{name.strip()} has not played, and counts as a newcomer.")
    if form is Format.TABLE and output is None:  # for people, drop what repeats the win chance
        table = table.drop("place_1", *(["place_2"] if len(sides) == 2 else []))
    show(table, form, output, dict.fromkeys(table.columns, 3) | {"rating": ratings.model.decimals})


@app.command()
@reads_results
def features(
    source: Annotated[str, typer.Argument(metavar="FILE", help="A results file. Try example:catan.")],
    reading: dict[str, Any],
    model: ModelOption = None,
    settings: SetOption = None,
    start: StartOption = None,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Add pre-match ratings and win chances to each row of a file of results."""
    from podium.library.features import features_with

    table, remarks = features_with(source, model, pairs(settings, "--set"), reading, start or None)
    remark(*remarks)
    _show_features(table, form, output)


def _show_features(table: Any, form: Format, output: Path | None) -> None:
    show(table, form, output, {name: 3 for name in table.columns if name.endswith("win_chance")})


@app.command()
@reads_results
def evaluate(
    source: SourceArgument,
    reading: dict[str, Any],
    models: Annotated[
        list[str] | None,
        typer.Option("--model", "-m", metavar="MODEL", help="May be repeated. By default, all that fit."),
    ] = None,
    settings: SetOption = None,
    start: StartOption = None,
    tune: Annotated[
        bool, typer.Option("--tune", help="Also fit each model's settings on the earlier matches.")
    ] = False,
    holdout: Annotated[
        str,
        typer.Option(
            metavar="SHARE|DATE", help="Score on this last share of the matches, or from this date."
        ),
    ] = "0.5",
    plot: Annotated[Path | None, plot_option("calibration")] = None,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Compare models on your own results, by forecasts made before each match."""
    if settings and not models:
        raise SettingError("--set needs a model to apply to.", "Name one with --model.")
    chosen = dict.fromkeys(models or (), pairs(settings, "--set"))
    result = podium.evaluate(source, chosen, start=start, tune=tune, holdout=holdout, **reading)
    remark(*result.remarks)
    show(result.table, form, output, decimals=4)
    if plot is not None:
        podium.plot(result, plot)
        remark(f"Saved the chart to {plot}.")
