"""Pair rounds, adjust them, and enter their results."""

from typing import Annotated, Any

import typer

from podium.cli.commands.tournament.shared import (
    NameArgument,
    RoundOption,
    WhoArgument,
    open_tournament,
    show_sheet,
    table_or_player,
    tell,
)
from podium.cli.leagues import LeagueArgument
from podium.cli.options import Format, FormatOption
from podium.errors import InputError, quoted

app = typer.Typer()

OtherArgument = Annotated[str, typer.Argument(metavar="OTHER", help="Another player.")]
TableArgument = Annotated[int, typer.Argument(metavar="TABLE", help="A table's number.")]
_RESULTS = (
    "For two players: winners' names, or TABLE=white, black, B+R, jigo, both-win, both-lose or none, or "
    "PLAYER=win, loss or jigo. For a larger table: names in finishing order, or scores: Ann=10 Bo=7 Cy=7."
)


@app.command()
def pair(
    league: LeagueArgument,
    name: NameArgument,
    round: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="This round, even if earlier results are missing.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="All rounds of a round robin or a schedule.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Accept rematches that cannot be avoided.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Pair the next round, or those in the present one who have no game, and print the pairings."""
    tournament = open_tournament(league, name)
    done = tournament.pair_all(force) if everything else tournament.pair(round, force)
    tell(done)
    show_sheet(tournament.all_pairings() if everything else tournament.pairings(done.round), form)


@app.command()
def unpair(
    league: LeagueArgument,
    name: NameArgument,
    keep_fixed: Annotated[bool, typer.Option("--keep-fixed", help="Keep the games set by hand.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Even if it has results.")] = False,
) -> None:
    """Take back the last round's pairing."""
    tell(open_tournament(league, name).unpair(force, keep_fixed))


@app.command()
def result(
    league: LeagueArgument,
    name: NameArgument,
    results: Annotated[list[str], typer.Argument(metavar="RESULTS...", help=_RESULTS)],
    round: RoundOption = None,
    forfeit: Annotated[
        bool, typer.Option("--forfeit", help="Not played: it counts, but is not rated.")
    ] = False,
    places: Annotated[
        bool, typer.Option("--places", help="The numbers are places: Ann=1 Bo=1 Cy=3.")
    ] = False,
    winner: Annotated[str | None, typer.Option(metavar="PLAYER", help="Who won, where scores tie.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Correct a result that was entered before.")] = False,
) -> None:
    """Enter or correct results."""
    tournament = open_tournament(league, name)
    typed: dict[str, Any] = {}
    for item in results:
        key, equals, value = item.rpartition("=")
        key, value = (key, value or "jigo") if equals and key else (item, "")
        if typed.setdefault(key, value) != value:
            raise InputError(f"{quoted(key)} is given two different results.", "Give one.")
    if tournament.event.rules.two_player or set(typed.values()) == {"none"}:
        outcomes = {table_or_player(key): (value or "win") + "!" * forfeit for key, value in typed.items()}
        tell(tournament.enter_outcomes(outcomes, round, force))
    elif forfeit:
        raise InputError(
            "Only a game for two can be forfeited.", "Place the missing player last, or mark them absent."
        )
    elif not any(typed.values()):
        tell(
            tournament.enter_table(places={key: at for at, key in enumerate(typed)}, round=round, force=force)
        )
    else:
        given: dict[str, Any] = {"places" if places else "scores": typed}
        tell(tournament.enter_table(**given, winner=winner, round=round, force=force))


@app.command()
def forbid(
    league: LeagueArgument,
    name: NameArgument,
    player: WhoArgument,
    other: OtherArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Allow the pair again.")] = False,
) -> None:
    """Keep two players from meeting."""
    tell(open_tournament(league, name).forbid(player, other, forbidden=not undo))


@app.command()
def fix(
    league: LeagueArgument,
    name: NameArgument,
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER...", help="Who meets. One alone has a bye.")
    ],
    round: RoundOption = None,
    table: Annotated[int | None, typer.Option(metavar="N", help="At this table.")] = None,
    as_given: Annotated[
        bool, typer.Option("--as-given", help="The first has White, in an even game.")
    ] = False,
) -> None:
    """Set a game or a bye by hand. `pair` then does the rest."""
    tell(open_tournament(league, name).fix(players, round, table, as_given))


@app.command()
def swap(
    league: LeagueArgument,
    name: NameArgument,
    player: WhoArgument,
    other: OtherArgument,
    round: RoundOption = None,
) -> None:
    """Let two players trade places, or two opponents colours."""
    tell(open_tournament(league, name).swap(player, other, round))


@app.command()
def move(
    league: LeagueArgument,
    name: NameArgument,
    table: TableArgument,
    to: Annotated[int, typer.Argument(metavar="TO", help="The table that it moves to.")],
    round: RoundOption = None,
) -> None:
    """Move a game to another table."""
    tell(open_tournament(league, name).move(table, to, round))


@app.command()
def handicap(
    league: LeagueArgument,
    name: NameArgument,
    table: TableArgument,
    stones: Annotated[int, typer.Argument(metavar="STONES", help="What Black receives.")],
    round: RoundOption = None,
) -> None:
    """Change one game's handicap."""
    tell(open_tournament(league, name).set_handicap(table, stones, round))


@app.command()
def cut(
    league: LeagueArgument,
    name: NameArgument,
    players: Annotated[
        int | None, typer.Argument(metavar="[N]", help="How many go on; by default one table.")
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Seat the best players at semi-finals or a final."""
    tournament = open_tournament(league, name)
    tell(done := tournament.cut(players))
    show_sheet(tournament.pairings(done.round), form)
