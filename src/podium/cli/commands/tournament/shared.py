"""What the tournament commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from podium.cli.leagues import open_league
from podium.cli.options import Format
from podium.cli.output import remark, show

if TYPE_CHECKING:
    import polars as pl

    from podium.league.tournaments.opened import Done
    from podium.league.tournaments.tournament import Tournament

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The tournament's name.")]
WhoArgument = Annotated[
    str, typer.Argument(metavar="PLAYER", help="A name or enough words of it, a PIN, or a number as #12.")
]
RoundOption = Annotated[
    int | None, typer.Option("--round", min=1, metavar="N", help="By default the present one.")
]
SettingsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a setting; `podium tournament settings` lists them."
    ),
]


def open_tournament(league: str, name: str) -> "Tournament":
    from podium.league.tournaments.tournament import Tournament

    return Tournament(open_league(league), name)


def tell(done: "Done") -> None:
    remark(done.summary, *(f"  {line}" for line in done.details), *done.warnings)


def table_or_player(typed: str) -> int | str:
    """A short number is a table. Anything else, such as a PIN or #12, is a player."""
    return int(typed) if typed.strip().isdecimal() and len(typed.strip()) < 7 else typed


def show_sheet(table: "pl.DataFrame", form: Format, output: Path | None = None) -> None:
    """For people, columns that say nothing are left out, and scores have only the decimals that they need."""
    if form is not Format.TABLE or output is not None or table.is_empty():
        return show(table, form, output)
    columns = [c for c in table if c.count() and (c.any() if c.dtype.to_python() is bool else True)]
    decimals = {
        column.name: next((n for n in (0, 1, 2) if (column * 10**n % 1 == 0).all()), 1)
        for column in columns
        if column.dtype.is_float()
    }
    return show(table.select(columns), form, decimals=decimals)
