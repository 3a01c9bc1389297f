"""`podium record`, `correct`, `void` and `undo`."""

from typing import Annotated, Any

import typer

from podium.cli.leagues import (
    LeagueArgument,
    MatchArgument,
    PreviewOption,
    open_league,
    report,
    report_newcomers,
)
from podium.cli.options import Format, FormatOption
from podium.cli.output import remark, show
from podium.cli.typed_results import TypedResults

app = typer.Typer()

_RESULTS = "Names in finishing order, or scores as in Ann=10 Bo=7. A team is Ann+Bo."
Places = Annotated[bool, typer.Option("--places", help="The numbers are places: Ann=1 Bo=1 Cy=3.")]
Winner = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Who won, where no more is known or scores tie.")
]
Draw = Annotated[bool, typer.Option("--draw", help="Everyone tied.")]
Seats = Annotated[str | None, typer.Option(metavar="2,1,3", help="Each side's seat, as they are listed.")]
Handicap = Annotated[list[str] | None, typer.Option(metavar="NAME=STONES", help="Stones received, in Go.")]
Date = Annotated[
    str | None, typer.Option(metavar="WHEN", help="2026-05-17, '2026-05-17 20:30', today or yesterday.")
]
Game = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="The game that was played, such as Catan.")
]
Event = Annotated[str | None, typer.Option(metavar="NAME", help="The event that it was part of.")]
Round = Annotated[str | None, typer.Option("--round", metavar="N", help="The event's round.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="Anything worth remembering.")]
Rated = Annotated[bool | None, typer.Option("--rated/--friendly", help="A friendly match moves no rating.")]
Lowest = Annotated[bool | None, typer.Option("--lowest-wins/--highest-wins", help="Which score is best.")]


def _given(**details: Any) -> dict[str, Any]:
    return {name: value for name, value in details.items() if value is not None}


@app.command()
def record(
    league: LeagueArgument,
    results: Annotated[list[str], typer.Argument(metavar="RESULTS...", help=_RESULTS)],
    places: Places = False,
    winner: Winner = None,
    draw: Draw = False,
    seats: Seats = None,
    handicap: Handicap = None,
    date: Date = None,
    game: Game = None,
    event: Event = None,
    round_: Round = None,
    note: Note = None,
    rated: Rated = None,
    lowest_wins: Lowest = None,
    match_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Makes the command safe to repeat.")
    ] = None,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Record a match, and show each player's change."""
    import polars as pl

    from podium.league.matches.listing import without_zeros
    from podium.league.matches.recording import Change
    from podium.league.values import guess

    details = _given(
        date=date, game=game, event=event, round=round_, note=note, rated=rated, lowest_wins=lowest_wins
    )
    with open_league(league, preview) as opened:
        rows, winners = TypedResults(results, places, winner or [], draw, seats, handicap or []).read(opened)
        games = opened.game_names()
        done = opened.record(rows, winner=winners, id=match_id, **details)
        if done.repeated:
            remark(f"This is match {done.match}, which was recorded before.")
            if done.void:
                remark("It is void; `podium void --restore` counts it again.")
        else:
            remark("Preview, not saved." if preview else f"Recorded match {done.match}.")
        report_newcomers(done)
        for new in set(opened.game_names()).difference(games) if games else ():
            remark(f"New game: {new}. {guess(new, games, '')}".strip())
        table = pl.DataFrame(done.changes, Change._fields, orient="row", infer_schema_length=None)
    if form is Format.TABLE:
        table = table.select(column for column in table if column.count())
    show(without_zeros(table, ["score"]), form)


@app.command()
def correct(
    league: LeagueArgument,
    match: MatchArgument,
    results: Annotated[list[str] | None, typer.Argument(metavar="[RESULTS]...", help=_RESULTS)] = None,
    places: Places = False,
    winner: Winner = None,
    draw: Draw = False,
    seats: Seats = None,
    handicap: Handicap = None,
    date: Date = None,
    game: Game = None,
    event: Event = None,
    round_: Round = None,
    note: Note = None,
    rated: Rated = None,
    lowest_wins: Lowest = None,
    only: Annotated[bool, typer.Option("--only", help="Those who are not named did not play.")] = False,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Correct or backdate any match, and show whose rank moves.

    What you do not give stays as it is, so Ann=9 changes just her score.
    An empty value, as in --note '', clears it.
    """
    details = _given(
        date=date, game=game, event=event, round=round_, note=note, rated=rated, lowest_wins=lowest_wins
    )
    typed = TypedResults(results or [], places, winner or [], draw, seats, handicap or [])
    with open_league(league, preview) as opened:
        rows, winners = typed.read(opened)
        report(opened.correct(match, rows, winner=winners, only=only, **details), preview, form)


@app.command()
def void(
    league: LeagueArgument,
    match: MatchArgument,
    restore: Annotated[bool, typer.Option("--restore", help="Count a voided match again.")] = False,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Stop counting a match."""
    with open_league(league, preview) as opened:
        report(opened.restore_match(match) if restore else opened.void(match), preview, form)


@app.command()
def undo(
    league: LeagueArgument,
    entry: Annotated[
        int | None, typer.Argument(metavar="[ENTRY]", help="A number from `podium log`; else the latest.")
    ] = None,
    preview: PreviewOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Take back a change to a league."""
    with open_league(league, preview) as opened:
        report(opened.undo(entry), preview, form)
