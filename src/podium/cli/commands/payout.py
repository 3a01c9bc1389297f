"""`podium payout`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import podium
from podium.cli.leagues import SeasonOption
from podium.cli.options import (
    Format,
    FormatOption,
    ModelOption,
    OutputOption,
    SetOption,
    StartOption,
    reads_results,
)
from podium.cli.output import remark, show
from podium.cli.prizes import POOL, RestOption, RuleOption, SaveOption, SharesOption, keywords, say_saved
from podium.errors import SettingError

app = typer.Typer()


@app.command()
@reads_results
def payout(
    source: Annotated[
        str,
        typer.Argument(metavar="SOURCE", help="Results, a league, or a table of player and rating or rank."),
    ],
    pool: Annotated[str, POOL],
    reading: dict[str, Any],
    rule: RuleOption = None,
    shares: SharesOption = None,
    hand_out_rest: RestOption = None,
    save: SaveOption = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="With --save: the contest's name.")
    ] = None,
    withdrawn: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="With --save: their races count, but they are not paid."),
    ] = None,
    season: SeasonOption = None,
    points: Annotated[bool, typer.Option("--points", help="Go by a league's points table.")] = False,
    tournament: Annotated[str | None, typer.Option(metavar="NAME", help="Go by its standings.")] = None,
    model: ModelOption = None,
    settings: SetOption = None,
    start: StartOption = None,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Split a prize pool: by the monaco rule, by fixed shares, or all to the winner.

    Results are rated with sme, and a league with its own model, unless you choose one.
    The monaco rule's settings are window=191 and exponent=2.
    """
    given = keywords(
        settings, rule=rule, shares=shares, hand_out_rest=hand_out_rest, model=model, start=start
    )
    of_a_league = keywords(None, season=season, points=points or None, tournament=tournament)
    if save is None:
        if name or withdrawn:
            raise SettingError("--name and --withdrawn are for a statement.", "Add --save FOLDER.")
        result = podium.split(source, pool, **given | of_a_league | reading)
        remark(*result.remarks)
        show(result.table, form, output, decimals=3)
        remark(f"Unallocated: {result.rest_as_text} of {pool}.")
        return
    if of_a_league or start:
        cause = "A statement follows from a file's races alone."
        raise SettingError(cause, "Leave out --season, --points, --tournament and --start.")
    given |= reading | {"name": name or Path(source).stem, "withdrawn": withdrawn or ()}
    made = podium.make_statement(source, pool, **given)
    made.save(save)
    remark(*made.remarks)
    show(made.statement.table.drop("version"), form, output, decimals=3)
    remark(*made.statement.facts)
    say_saved(save)
