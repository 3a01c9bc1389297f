"""Make, list, configure and delete contests."""

from typing import Annotated

import typer

from podium.cli.commands.contest.shared import NameArgument, open_contest
from podium.cli.leagues import LeagueArgument, open_league
from podium.cli.options import Format, FormatOption, ModelOption, SetOption
from podium.cli.output import remark, show
from podium.cli.prizes import POOL, RestOption, RuleOption, SharesOption, keywords

app = typer.Typer()

SizeOption = Annotated[int | None, typer.Option(metavar="N", help="Teams in each race; 3 by default.")]
AllOption = Annotated[
    bool | None,
    typer.Option("--all-matches/--own-matches", help="Count the whole league, or the event of this name."),
]
GameOption = Annotated[str | None, typer.Option(metavar="GAME", help="Count all matches of this game.")]
SeasonOption = Annotated[str | None, typer.Option(metavar="NAME", help="Count all matches of this season.")]


@app.command()
def new(
    league: LeagueArgument,
    name: NameArgument,
    pool: Annotated[str, POOL],
    size: SizeOption = None,
    rule: RuleOption = None,
    shares: SharesOption = None,
    hand_out_rest: RestOption = None,
    model: ModelOption = None,
    settings: SetOption = None,
    all_matches: AllOption = None,
    game: GameOption = None,
    season: SeasonOption = None,
) -> None:
    """Start a contest. By default it rates with sme, and pays by the monaco rule."""
    from podium.league.contests.contest import Contest

    given = keywords(settings, pool=pool, size=size, rule=rule, shares=shares, hand_out_rest=hand_out_rest)
    given |= keywords(None, model=model, all_matches=all_matches, game=game, season=season)
    made = Contest.create(open_league(league), name, **given)
    remark(f"Created {made.name}. {made.summary().in_words()}", "Next: podium contest enter.")


@app.command("set")
def configure(
    league: LeagueArgument,
    name: NameArgument,
    pool: Annotated[str | None, POOL] = None,
    size: SizeOption = None,
    rule: RuleOption = None,
    shares: SharesOption = None,
    hand_out_rest: RestOption = None,
    model: ModelOption = None,
    settings: SetOption = None,
    all_matches: AllOption = None,
    game: GameOption = None,
    season: SeasonOption = None,
) -> None:
    """Change the terms of an open contest or, without options, show them."""
    contest = open_contest(league, name)
    given = keywords(settings, pool=pool, size=size, rule=rule, shares=shares, hand_out_rest=hand_out_rest)
    if given := given | keywords(None, model=model, all_matches=all_matches, game=game, season=season):
        contest.configure(**given)
    remark(contest.summary().in_words())


@app.command("list")
def overview(league: LeagueArgument, form: FormatOption = Format.TABLE) -> None:
    """List a league's contests."""
    import polars as pl

    from podium.league.contests.contest import Contest

    rows = [
        (one.name, one.size, one.terms.model, one.terms.rule, one.terms.pool, one.closed, one.published)
        for one in Contest.overview(open_league(league))
    ]
    show(
        pl.DataFrame(rows, ["name", "size", "model", "rule", "pool", "closed", "published"], orient="row"),
        form,
    )


@app.command()
def delete(league: LeagueArgument, name: NameArgument) -> None:
    """Delete a contest that has neither races nor a statement."""
    contest = open_contest(league, name)
    contest.delete()
    remark(f"Deleted {contest.name}.")
