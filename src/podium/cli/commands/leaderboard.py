"""`podium leaderboard`, `matches`, `explain` and `log`."""

from typing import Annotated

import typer

from podium.cli.leagues import (
    GameOption,
    LastOption,
    LeagueArgument,
    MatchArgument,
    SeasonOption,
    open_league,
)
from podium.cli.options import Format, FormatOption, OutputOption
from podium.cli.output import as_text, remark, show

app = typer.Typer()

Player = Annotated[str | None, typer.Option(metavar="NAME", help="Only those of this player.")]


@app.command()
def leaderboard(
    league: LeagueArgument,
    game: GameOption = None,
    season: SeasonOption = None,
    points: Annotated[bool, typer.Option("--points", help="Rank by the points table instead.")] = False,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="Only the first N rows; 0 for all.")] = 0,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """Show a league's board: overall, or of a game or a season."""
    with open_league(league) as opened:
        table = (
            opened.points_table(game=game, season=season)
            if points
            else opened.leaderboard(game=game, season=season)
        )
        verdict = [opened.season(season).verdict] if season and not game else []
    show(table.head(top or table.height), form, output)
    remark(*verdict)


@app.command()
def matches(
    league: LeagueArgument,
    player: Player = None,
    game: GameOption = None,
    season: SeasonOption = None,
    since: Annotated[str | None, typer.Option(metavar="DAY", help="Only from this day on.")] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DAY", help="Only up to and including this day.")
    ] = None,
    voided: Annotated[bool, typer.Option("--voided", help="Include the voided ones.")] = False,
    last: LastOption = 20,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """List a league's matches, newest first."""
    with open_league(league) as opened:
        table = opened.matches(
            player=player,
            game=game,
            season=season,
            since=since,
            until=until,
            limit=last or None,
            voided=voided,
        )
    table = table.drop("results").rename({"summary": "result"})
    if form is Format.TABLE and output is None:
        table = table.with_columns(friendly=~table["rated"]).drop("rated", "lowest_wins")
        table = table.select(c for c in table if c.name == "match" or any(c.drop_nulls()))
    show(table, form, output)


@app.command()
def explain(
    league: LeagueArgument,
    match: MatchArgument,
    game: Annotated[str | None, typer.Option("--game", metavar="GAME", help="On this game's board.")] = None,
    season: Annotated[str | None, typer.Option(metavar="NAME", help="On this season's board.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Explain a match's changes: what was expected, and what happened."""
    with open_league(league) as opened:
        table = opened.explain(match, game=game, season=season).table
    if form is not Format.TABLE:
        show(table, form)
        return
    show(table.select(c for c in table.drop("why") if c.count()), form, decimals={"win_chance": 2})
    print(as_text("\n".join(["", *table["why"]])))


@app.command()
def log(
    league: LeagueArgument,
    match: Annotated[
        str | None, typer.Option("--match", metavar="MATCH", help="Only those of this match.")
    ] = None,
    player: Player = None,
    last: LastOption = 20,
    form: FormatOption = Format.TABLE,
    output: OutputOption = None,
) -> None:
    """List the changes to a league, newest first: who did what, and when."""
    with open_league(league) as opened:
        table = opened.log(match=match, player=player, limit=last or None)
    if output is not None:  # spreadsheets know no time zones
        table = table.with_columns(table["time"].dt.replace_time_zone(None))
    show(table.drop("action") if form is Format.TABLE and output is None else table, form, output)
