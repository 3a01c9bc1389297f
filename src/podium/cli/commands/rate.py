"""`podium rate` and `podium models`."""

import sys
import textwrap
from pathlib import Path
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
    pairs,
    reads_results,
)
from podium.cli.output import remark, show

app = typer.Typer()

_SCREENFUL = 100


def plot_option(subject: str) -> Any:
    """Its file's name is checked before any long work."""

    def check(path: Path | None) -> Path | None:
        if path is not None:
            from podium.charts.canvas import check_format

            check_format(path)
        return path

    return typer.Option(metavar="FILE", help=f"Chart {subject}, as .png or .svg.", callback=check)


def rate_source(
    source: str, model: str | None, settings: list[str] | None, start: str | None, reading: dict[str, Any]
) -> "podium.Ratings":
    """Rate what the user named, and pass on the remarks."""
    from podium.library.results import rate_with

    ratings = rate_with(source, model, pairs(settings, "--set"), start or None, reading)
    remark(*ratings.remarks)
    return ratings


@app.command()
@reads_results
def rate(
    source: SourceArgument,
    reading: dict[str, Any],
    model: ModelOption = None,
    settings: SetOption = None,
    start: StartOption = None,
    changes: Annotated[bool, typer.Option("--changes", help="List every rating change instead.")] = False,
    top: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Only the first N rows; 0 for all.")
    ] = None,
    plot: Annotated[Path | None, plot_option("the regulars' ratings")] = None,
    min_games: Annotated[int, typer.Option(min=1, metavar="N", help="The games that make a regular.")] = 6,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Rate a file of results, or a league, and print the leaderboard."""
    ratings = rate_source(source, model, settings, start, reading)
    table = ratings.changes if changes else ratings.leaderboard
    on_screen = top is None and form is Format.TABLE and output is None and sys.stdout.isatty()
    shown = table.head(_SCREENFUL if on_screen else top or table.height)
    show(shown, form, output, ratings.model.decimals)
    if on_screen and shown.height < table.height:
        remark(f"These are the first {shown.height} of {table.height:,} rows; --top 0 shows them all.")
    if plot is not None:
        podium.plot(ratings, plot, min_games=min_games)
        remark(f"Saved the chart to {plot}.")


@app.command()
def models(form: FormatOption = Format.TABLE) -> None:
    """List the rating models, what each is for, and their settings."""
    from podium.ratings.registry import DEFAULT_MODEL, find_model, model_names
    from podium.settings import describe, shown

    if form is not Format.TABLE:
        show(podium.models(), form)
        return
    for model in map(find_model, model_names()):
        print(model.name + (" (the default)" if model.name == DEFAULT_MODEL else ""))
        print(textwrap.indent(textwrap.fill(model.purpose, 96), "  "))
        for (name, default), about in zip(
            shown(model.settings).items(), describe(model.settings).values(), strict=True
        ):
            words = " or ".join(
                filter(None, (*about.choices, about.unbounded and f"a number or {about.unbounded}"))
            )
            print(f"    {f'{name}={default}':<24}{about.help}" + (f" ({words})" if words else ""))
        print()
    print("Choose one with --model NAME, and change a setting with --set KEY=VALUE.")
