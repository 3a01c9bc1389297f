"""`podium new`, `podium check`, and the rarer `podium league ...`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from podium.cli.leagues import LeagueArgument, PreviewOption, open_league, report
from podium.cli.options import Format, FormatOption, ModelOption, SetOption, pairs
from podium.cli.output import remark, show
from podium.errors import InputError
from podium.store.location import shown

if TYPE_CHECKING:
    from podium.league.configuring import Rules

app = typer.Typer()
group = typer.Typer(help="A league's settings, seasons and games; backups and dumps.", no_args_is_help=True)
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
    """List the settings, games with rules of their own, and seasons."""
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
        str | None, typer.Option(metavar="N|model", help="Matches needed for a rank, or as the model says.")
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
            provisional_games=cast(Any, provisional_games),  # the league checks it
            **_rules(model, settings, points),
        )
    report(done, preview, form)


@group.command()
def season(
    league: LeagueArgument,
    name: Annotated[str, typer.Argument(metavar="SEASON", help="Such as 'Spring 2026'.")],
    first: Annotated[
        str | None, typer.Option("--from", metavar="DAY", help="Its first day; else today.")
    ] = None,
    last: Annotated[
        str | None, typer.Option("--to", metavar="DAY", help="Its last day; else it runs on.")
    ] = None,
    model: ModelOption = None,
    settings: SetOption = None,
    points: Points = None,
    close: Annotated[bool, typer.Option("--close", help="End the season, and name its winner.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the season. Its matches stay.")] = False,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Start, change, close or remove a season."""
    rules = _rules(model, settings, points)
    if (close or remove) and (close == remove or first or model or settings or points):
        raise InputError("--close and --remove take no other changes.", "Make those first.")
    with open_league(league, preview) as opened:
        if remove:
            done = opened.remove_season(name)
        else:
            done = opened.close_season(name, last) if close else opened.set_season(name, first, last, **rules)
    report(done, preview, form)


@group.command()
def seasons(league: LeagueArgument, form: FormatOption = Format.TABLE) -> None:
    """List the seasons, and who leads or has won each."""
    import polars as pl

    from podium.league.seasons import Season

    with open_league(league) as opened:
        rows = [season._asdict() | {"leaders": ", ".join(season.leaders)} for season in opened.seasons()]
    show(pl.DataFrame(rows or {name: [] for name in Season._fields}), form)


@group.command()
def game(
    league: LeagueArgument,
    name: Annotated[str, typer.Argument(metavar="GAME", help="Such as Catan.")],
    lowest_wins: Annotated[
        bool | None,
        typer.Option("--lowest-wins/--highest-wins", help="Which score is best, in past and future matches."),
    ] = None,
    rename: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Rename it or, if a game has that name, merge it into that."),
    ] = None,
    unmerge: Annotated[
        bool, typer.Option("--unmerge", help="Make this name a game of its own again.")
    ] = False,
    model: ModelOption = None,
    settings: SetOption = None,
    points: Points = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the league's model and points.")] = False,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Rename or merge a game, or give it rules of its own."""
    ruled = lowest_wins is not None or reset or any((model, settings, points is not None))
    if ruled + (rename is not None) + unmerge != 1:
        raise InputError("Say one thing to do.", "Give either rules, or --rename, or --unmerge.")
    with open_league(league, preview) as opened:
        if ruled:
            done = opened.set_game(
                name, lowest_wins=lowest_wins, reset=reset, **_rules(model, settings, points)
            )
        else:
            done = opened.unmerge_game(name) if rename is None else opened.rename_game(name, rename)
    report(done, preview, form)


@group.command()
def games(league: LeagueArgument, form: FormatOption = Format.TABLE) -> None:
    """List the games, and how often each was played."""
    with open_league(league) as opened:
        table = opened.games()
    show(table if form is Format.JSON else table.with_columns(table["other_names"].list.join(", ")), form)


@group.command()
def backup(
    league: LeagueArgument,
    target: Annotated[
        str | None,
        typer.Argument(metavar="[COPY]", help="A folder, a new file or an empty database; else beside it."),
    ] = None,
) -> None:
    """Copy a league, even while it is in use. The copy is a league too."""
    with open_league(league) as opened:
        remark(f"Saved a backup as {shown(opened.backup(target))}.")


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
    file: Annotated[str, typer.Argument(metavar="FILE", help="A dump or a backup.")],
    league: LeagueArgument,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the league, after saving a copy of it.")
    ] = False,
) -> None:
    """Make a new league from a dump or a backup, or take a league back to one."""
    from podium.league.league import League

    if replace:
        with open_league(league) as opened:
            was, kept = opened.settings().name, shown(opened.restore_in_place(file))
            remark(f"Restored the league {opened.settings().name}. {was} as it was is saved as {kept}.")
        return
    with League.restore(file, league) as made:
        remark(f"Restored the league {made.settings().name}.")
