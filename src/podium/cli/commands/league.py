"""`podium new`, `podium check`, and the rarer `podium league ...`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from podium.cli.leagues import LeagueArgument, PreviewOption, open_league, report
from podium.cli.options import Format, FormatOption, ModelOption, SetOption, pairs
from podium.cli.output import remark, show

if TYPE_CHECKING:
    from podium.league.configuring import Rules

app = typer.Typer()
group = typer.Typer(help="A league's settings, seasons and titles; backups and dumps.", no_args_is_help=True)
app.add_typer(group, name="league")

Name = Annotated[str | None, typer.Option("--name", metavar="TEXT", help="The league's name.")]
Zone = Annotated[str | None, typer.Option(metavar="ZONE", help="Such as Europe/Berlin. Dates are in it.")]
Points = Annotated[
    str | None, typer.Option(metavar="5,3,2,1", help="A points table: points for places, or none.")
]


def _rules(model: str | None, settings: list[str] | None, points: str | None) -> "Rules":
    table = None if points is None else [] if points.strip().lower() in ("", "none") else points.split(",")
    return {"model": model, "settings": pairs(settings, "--set"), "points": table}


@app.command()
def new(
    league: LeagueArgument,
    name: Name = None,
    time_zone: Zone = None,
    model: ModelOption = None,
    settings: SetOption = None,
    points: Points = None,
) -> None:
    """Create a league. Nothing is ever overwritten."""
    from podium.league.league import League

    rules = _rules(model, settings, points)
    with League.create(league, name=name, time_zone=time_zone, **rules) as made:
        chosen = made.settings()
    remark(
        f"Created the league {chosen.name}, rated with {chosen.model}, in the time zone {chosen.time_zone}.",
        "Add matches with `podium record` or `podium import`.",
    )


@app.command()
def check(
    league: LeagueArgument,
    repair: Annotated[bool, typer.Option("--repair", help="First rebuild all that is cached.")] = False,
) -> None:
    """Look for damage in a league, and compare whatever is cached with a replay."""
    with open_league(league) as opened:
        if repair:
            opened.repair()
        faults = opened.check()
    if faults:
        remark(*faults, "Go back to a backup." if repair else "Add --repair to rebuild what is cached.")
        raise typer.Exit(1)
    remark("The league is sound, and its ratings equal a replay.")


@group.command("show")
def show_settings(league: LeagueArgument, form: FormatOption = Format.TABLE) -> None:
    """List the settings, titles with rules of their own, and seasons."""
    import polars as pl

    from podium.league.wording import settings_in_words

    with open_league(league) as opened:
        show(pl.DataFrame(settings_in_words(opened.settings()), ["setting", "value"], orient="row"), form)


@group.command("set")
def configure(
    league: LeagueArgument,
    name: Name = None,
    time_zone: Zone = None,
    model: ModelOption = None,
    settings: SetOption = None,
    points: Points = None,
    inactive_days: Annotated[
        int | None, typer.Option(metavar="N", help="Days away that cost a player their rank; 0 for never.")
    ] = None,
    provisional_games: Annotated[
        int | None, typer.Option(metavar="N", help="Games needed for a rank.")
    ] = None,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Change the model or another setting, and show whose rank moves."""
    with open_league(league, preview) as opened:
        done = opened.configure(
            name=name,
            time_zone=time_zone,
            inactive_days=inactive_days,
            provisional_games=provisional_games,
            **_rules(model, settings, points),
        )
    report(done, preview, form)


@group.command()
def season(
    league: LeagueArgument,
    name: Annotated[str, typer.Argument(metavar="SEASON", help="Such as 'Spring 2026'.")],
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="Its first day.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="Its last day.")] = None,
    model: ModelOption = None,
    settings: SetOption = None,
    points: Points = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the season. Its matches stay.")] = False,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Add, change or remove a season."""
    rules = _rules(model, settings, points)
    with open_league(league, preview) as opened:
        done = opened.remove_season(name) if remove else opened.set_season(name, first, last, **rules)
    report(done, preview, form)


@group.command()
def title(
    league: LeagueArgument,
    game: Annotated[str, typer.Argument(metavar="TITLE", help="Such as Catan.")],
    model: ModelOption = None,
    settings: SetOption = None,
    points: Points = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the league's rules.")] = False,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Give a title's board its own model or points."""
    with open_league(league, preview) as opened:
        report(opened.set_title(game, reset=reset, **_rules(model, settings, points)), preview, form)


@group.command()
def backup(
    league: LeagueArgument,
    target: Annotated[str, typer.Argument(metavar="COPY", help="A new file, or an empty database's URL.")],
) -> None:
    """Copy a league, even while it is in use. The copy is a league too."""
    with open_league(league) as opened:
        opened.backup(target)
    remark("The copy is complete.")


@group.command()
def dump(
    league: LeagueArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file. One named .gz is compressed.")],
) -> None:
    """Write a whole league, with its log, as text."""
    with open_league(league) as opened:
        opened.dump(file)
    remark(f"Saved the league to {file}.")


@group.command()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A dump or a backup.")], league: LeagueArgument
) -> None:
    """Make a new league from a dump or a backup."""
    from podium.league.league import League

    with League.restore(file, league) as made:
        remark(f"Restored the league {made.settings().name}.")
