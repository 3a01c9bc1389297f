"""What the commands about prizes share."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from podium.cli.options import Format, pairs
from podium.cli.output import remark, show
from podium.errors import SettingError

if TYPE_CHECKING:
    from podium.contests.luck import Luck

POOL = typer.Option(metavar="AMOUNT", help="1000 pays whole units; 1000.00 pays cents.")
RuleOption = Annotated[
    str | None, typer.Option("--rule", metavar="RULE", help="monaco (the default), shares or winner.")
]
SharesOption = Annotated[
    str | None, typer.Option(metavar="50/30/20", help="Pay these parts of the pool, from first place down.")
]
RestOption = Annotated[
    bool | None,
    typer.Option("--hand-out-rest/--keep-rest", help="Give what rounding leaves to the largest remainders."),
]
SaveOption = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Write statement.json and results.csv there, for anyone to verify."),
]
ResamplesOption = Annotated[
    int | None, typer.Option(metavar="N", help="Other outcomes to draw: 1,000, or fewer if they are slow.")
]
SeedOption = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same answer.")]
EdgeOption = Annotated[bool, typer.Option("--edge", help="Only the table of those near the window's edge.")]


def keywords(settings: list[str] | None, **options: Any) -> dict[str, Any]:
    """The --set pairs, and those of the options that were given."""
    changed = pairs(settings, "--set")
    for name in changed.keys() & {"source", "pool"}:
        raise SettingError(f"The {name} is no setting.", "Leave it out of --set.")
    return changed | {name: value for name, value in options.items() if value is not None}


def say_saved(folder: Path) -> None:
    remark(
        f"Saved. Announce the checksum. Anyone can check it with: podium verify {shlex.quote(str(folder))}"
    )


def show_luck(luck: "Luck", edge: bool, form: Format, output: Path | None) -> None:
    import polars as pl

    remark(
        *luck.remarks,
        f"{luck.meaning} ({luck.resamples:,} resamples of {luck.races:,} races, seed {luck.seed})",
    )
    if edge or form is not Format.TABLE or output:
        return show(luck.edge if edge else luck.table, form, output, decimals=3)
    ranges = (
        pl.format("{} to {}", f"{of}_low", f"{of}_high").alias(f"{of}_range") for of in ("rank", "amount")
    )
    table = luck.table.select(
        "rank", "player", "rating", "amount", "first", *ranges, "batch_rank", "batch_amount"
    )
    show(table, form, decimals={"first": 3})
    if luck.edge.height:
        remark("", "Near the window's edge, with the chance of being inside and what crossing it would move:")
        show(luck.edge, form, decimals=3)
    return None
