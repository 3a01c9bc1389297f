"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from podium.errors import SettingError, quoted


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


SourceArgument = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE", help="A results file, a league, or - for standard input. Try example:catan."
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="CSV and JSON are unrounded.")]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Save the table as .csv, .json, .parquet or .xlsx."),
]
ModelOption = Annotated[
    str | None, typer.Option("--model", "-m", metavar="MODEL", help="A rating model: see `podium models`.")
]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated.")
]
StartOption = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", help="Start ratings: a table of player, rating and optionally games, grade."
    ),
]


def pairs(given: list[str] | None, option: str) -> dict[str, str]:
    """Repeated KEY=VALUE options as a dictionary."""
    found = {}
    for item in given or ():
        key, equals, value = item.partition("=")
        if not equals or not key.strip():
            raise SettingError(f"Cannot read {option} {quoted(item)}.", f"Write it as {option} KEY=VALUE.")
        found[key.strip()] = value.strip()
    return found


def _reading_options(
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAIN=HEADER", help="Say which column is which, as in player=Name. PLAIN= leaves it out."
        ),
    ] = None,
    lowest_wins: Annotated[bool, typer.Option("--lowest-wins", help="The lowest score wins.")] = False,
    newest_first: Annotated[
        bool, typer.Option("--newest-first", help="Read from the bottom up, though no dates show it.")
    ] = False,
    sheet: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The workbook's sheet to read. May be repeated.")
    ] = None,
    date_order: Annotated[
        str | None, typer.Option(metavar="dmy|mdy|ymd", help="How to read a date such as 03/04/26.")
    ] = None,
    decimal: Annotated[
        str | None, typer.Option(metavar="point|comma", help="The mark that starts a number's decimals.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The text's encoding, such as cp1250.")
    ] = None,
    absent: Annotated[
        str | None, typer.Option(metavar="MARK", help="A result that means 'did not play', such as 0.")
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="GAME", help="Only matches of this game.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only matches from this year, month or day on.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only matches up to and including it.")
    ] = None,
) -> dict[str, Any]:
    """The keywords for `podium.read`: only those that the user gave."""
    options = {
        "columns": {plain: header or None for plain, header in pairs(column, "--column").items()},
        "lowest_wins": lowest_wins,
        "newest_first": newest_first,
        "sheet": sheet,
        "date_order": date_order,
        "decimal": decimal,
        "encoding": encoding,
        "absent": absent,
        "game": game,
        "since": since,
        "until": until,
    }
    return {name: value for name, value in options.items() if value}


def reads_results(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all the reading options, which reach it as one dictionary, `reading`."""
    shared = inspect.signature(_reading_options).parameters
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]

    @functools.wraps(command)
    def with_options(**given: Any) -> None:
        command(reading=_reading_options(**{name: given.pop(name) for name in shared}), **given)

    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {p.name: p.annotation for p in parameters}
    return with_options
