"""`podium player ...`."""

from typing import Annotated

import typer

from podium.cli.leagues import (
    GameOption,
    LeagueArgument,
    PlayerArgument,
    PreviewOption,
    SeasonOption,
    open_league,
    report,
)
from podium.cli.options import Format, FormatOption, OutputOption
from podium.cli.output import as_text, remark, show
from podium.errors import InputError, quoted

app = typer.Typer()
group = typer.Typer(help="A league's players: their records, names and start ratings.", no_args_is_help=True)
app.add_typer(group, name="player")

_LATEST = 10


@group.command("list")
def list_players(
    league: LeagueArgument, form: FormatOption = Format.TABLE, output: OutputOption = None
) -> None:
    """List the members and their aliases, and point out likely duplicates."""
    with open_league(league) as opened:
        table, duplicates = opened.players(), opened.likely_duplicates()
    show(table if form is Format.JSON else table.with_columns(table["aliases"].list.join(", ")), form, output)
    remark(
        *(f"{quoted(one)} may be {quoted(other)}: see `podium player merge`." for one, other in duplicates)
    )


@group.command("show")
def show_player(
    league: LeagueArgument,
    player: PlayerArgument,
    game: GameOption = None,
    season: SeasonOption = None,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Show a player's wins, places, streaks and latest matches. CSV and JSON give the whole history."""
    from podium.league.wording import career_in_words

    with open_league(league) as opened:
        career = opened.player(player, game=game, season=season)
    if form is not Format.TABLE or output is not None:
        show(career.history, form, output)
        return
    print(as_text("\n".join([*career_in_words(career), ""])))
    show(career.history.tail(_LATEST).reverse(), form)


@group.command()
def head_to_heads(
    league: LeagueArgument,
    player: PlayerArgument,
    game: GameOption = None,
    season: SeasonOption = None,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Show a player's head-to-heads."""
    with open_league(league) as opened:
        show(opened.head_to_heads(player, game=game, season=season), form, output)


@group.command()
def add(
    league: LeagueArgument,
    player: PlayerArgument,
    player_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Such as a PIN. It keeps namesakes apart.")
    ] = None,
) -> None:
    """Add a player ahead of their first match, or give one an id."""
    with open_league(league) as opened:
        report(opened.add_player(player, player_id), False, Format.TABLE)


@group.command()
def start(
    league: LeagueArgument,
    player: Annotated[str | None, typer.Argument(metavar="[PLAYER]")] = None,
    rating: Annotated[float | None, typer.Argument(metavar="[RATING]")] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="The matches behind it; else established.")
    ] = None,
    grade: Annotated[
        str | None, typer.Option(metavar="5k", help="A Go grade, or in place of a rating.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the player's start rating.")] = False,
    file: Annotated[
        str | None, typer.Option("--file", metavar="FILE", help="Set many: a table of player and rating.")
    ] = None,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Set start ratings. With only the league, list them."""
    if player is not None and (file or clear == (rating is not None or grade is not None)):
        raise InputError("A player takes either a start rating or --clear.", "Give one, as in Ann 1650.")
    with open_league(league, preview) as opened:
        if player is not None:
            report(opened.set_start(player, rating, games=games, grade=grade), preview, form)
        elif file is not None:
            report(opened.import_start(file), preview, form)
        else:
            show(opened.start_ratings(), form)


@group.command()
def rename(
    league: LeagueArgument, player: PlayerArgument, name: Annotated[str, typer.Argument(metavar="NEW_NAME")]
) -> None:
    """Rename a player. The old name stays as an alias."""
    with open_league(league) as opened:
        report(opened.rename(player, name), False, Format.TABLE)


@group.command()
def alias(
    league: LeagueArgument, player: PlayerArgument, name: Annotated[str, typer.Argument(metavar="ALIAS")]
) -> None:
    """Let another name stand for a player."""
    with open_league(league) as opened:
        report(opened.add_alias(player, name), False, Format.TABLE)


@group.command()
def remove_alias(league: LeagueArgument, name: Annotated[str, typer.Argument(metavar="ALIAS")]) -> None:
    """Remove an alias."""
    with open_league(league) as opened:
        report(opened.remove_alias(name), False, Format.TABLE)


@group.command()
def merge(
    league: LeagueArgument,
    player: PlayerArgument,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The player who stays.")],
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Count one player's matches as another's."""
    with open_league(league, preview) as opened:
        report(opened.merge(player, into), preview, form)


@group.command()
def unmerge(
    league: LeagueArgument,
    player: PlayerArgument,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Take back a merge: name the player who was merged."""
    with open_league(league, preview) as opened:
        report(opened.unmerge(player), preview, form)


@group.command()
def retire(
    league: LeagueArgument,
    player: PlayerArgument,
    back: Annotated[bool, typer.Option("--back", help="Bring a retired player back.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Take a player out of the ranking. Their matches still count."""
    with open_league(league) as opened:
        report(opened.retire(player, not back), False, form)


@group.command()
def anonymise(
    league: LeagueArgument,
    player: PlayerArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a player's names for good. Their matches stay."""
    with open_league(league) as opened:
        name = opened.player(player).player
        if not yes:
            typer.confirm(as_text(f"Erase the names of {name}? This cannot be undone."), abort=True, err=True)
        report(opened.anonymise(player), False, Format.TABLE)
