"""A contest's standings, luck and statement."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from podium.cli.commands.contest.shared import NameArgument, open_contest
from podium.cli.leagues import LeagueArgument
from podium.cli.options import Format, FormatOption, OutputOption
from podium.cli.output import remark, show
from podium.cli.prizes import EdgeOption, ResamplesOption, SaveOption, SeedOption, say_saved, show_luck

if TYPE_CHECKING:
    from podium.league.contests.contest import Contest

app = typer.Typer()

RevisionOption = Annotated[int | None, typer.Option(metavar="N", help="An earlier statement, from 1.")]


@app.command()
def standings(
    league: LeagueArgument, name: NameArgument, form: FormatOption = Format.TABLE, output: OutputOption = None
) -> None:
    """Show the ratings, and what each team would be paid."""
    contest = open_contest(league, name)
    now, pool = contest.situation(), contest.summary().terms.pool
    show(now.table, form, output, decimals=3)
    if now.outcome:
        remark(f"Races: {now.outcome.races:,}. Unallocated: {now.outcome.unallocated} of {pool}.")
    if now.closed:
        remark("The contest is closed, and these are its statement's figures.")
    remark(*now.notices)


@app.command()
def luck(
    league: LeagueArgument,
    name: NameArgument,
    resamples: ResamplesOption = None,
    seed: SeedOption = 0,
    edge: EdgeOption = False,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Show how much of the outcome is luck."""
    show_luck(open_contest(league, name).luck(resamples, seed), edge, form, output)


@app.command()
def close(
    league: LeagueArgument, name: NameArgument, save: SaveOption = None, form: FormatOption = Format.TABLE
) -> None:
    """Take no more races, and freeze a statement of the prizes."""
    contest = open_contest(league, name)
    before = contest.situation()
    _show_statement(contest, contest.close().revision, save, form)
    if before.notices and not before.closed:
        remark("", *before.notices, "To run more races before you publish, use `podium contest reopen`.")


@app.command()
def statement(
    league: LeagueArgument,
    name: NameArgument,
    revision: RevisionOption = None,
    save: SaveOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show a statement, and what has changed since. As JSON, it is the file that `podium verify` takes."""
    _show_statement(open_contest(league, name), revision, save, form)


def _show_statement(contest: "Contest", revision: int | None, folder: Path | None, form: Format) -> None:
    stated = contest.statement(revision)
    if form is Format.JSON:
        typer.echo(stated.as_json().encode(), nl=False)
    else:
        show(stated.table, form, decimals=3)
    closed = f"Statement {stated.revision} of {stated.contest}, closed {stated.closed_at:%Y-%m-%d %H:%M} UTC."
    remark(closed, *stated.facts, *contest.notices(stated.revision))
    if folder is not None:
        contest.save(folder, revision)
        say_saved(folder)


@app.command()
def results(
    league: LeagueArgument,
    name: NameArgument,
    revision: RevisionOption = None,
    form: FormatOption = Format.CSV,
    output: OutputOption = None,
) -> None:
    """Export the races: those of the statement, or those so far."""
    show(open_contest(league, name).results(revision), form, output)


@app.command()
def publish(
    league: LeagueArgument,
    name: NameArgument,
    off: Annotated[bool, typer.Option("--off", help="Take the page down again.")] = False,
) -> None:
    """Open the statement's page and files on the site to anyone, even in a private league."""
    from urllib.parse import quote

    contest = open_contest(league, name)
    contest.publish(not off)
    page = f"/contests/{quote(contest.name)}/statement"
    remark("The statement is as private as the league." if off else f"The site shows it to anyone at {page}")


@app.command()
def reopen(league: LeagueArgument, name: NameArgument) -> None:
    """Take races again. Closing then makes a further statement, and the earlier ones stay."""
    contest = open_contest(league, name)
    contest.reopen()
    remark(f"{contest.name} is open.")
