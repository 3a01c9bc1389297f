"""The `podium` command."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

import podium
from podium import advice
from podium.cli import commands
from podium.cli.output import remark
from podium.cli.overview import Overview

app = typer.Typer(
    cls=Overview,
    help="Rate players in games of any size, run leagues and tournaments, and split prize pools.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"podium {podium.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        with advice.addressing("terminal"):
            app(prog_name="podium")
    except podium.PodiumError as error:
        remark(f"Error: {error}")
        sys.exit(1)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os._exit(0)
