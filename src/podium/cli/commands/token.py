"""`podium token` and `podium publish`."""

from typing import Annotated

import typer

from podium.cli.leagues import LeagueArgument, open_league
from podium.cli.options import Format, FormatOption
from podium.cli.output import remark, show
from podium.errors import InputError

app = typer.Typer()


@app.command()
def token(
    league: LeagueArgument,
    role: Annotated[
        str | None, typer.Option("--role", metavar="ROLE", help="Make one: viewer, recorder or organiser.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="TEXT", help="Whose it is, for the log.")] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Print it as a link to the site at this address."),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the tokens that work.")] = False,
    revoke: Annotated[int | None, typer.Option(metavar="N", help="End the token with this number.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Make, list or revoke the tokens that open a league's site and API."""
    import polars as pl

    from podium.league import access
    from podium.web.addresses import link_at, site_address

    if (role is not None) + listing + (revoke is not None) != 1:
        raise InputError("Say what to do.", "Give one of --role ROLE, --list and --revoke N.")
    address = None if url is None else site_address(url)
    with open_league(league) as opened:
        if role is not None:
            made, secret = access.create_token(opened, role, label)
            print(secret if address is None else link_at(address, secret))
            remark(f"This is token {made.id}, {made.label}. It cannot be shown again.")
        elif revoke is not None:
            remark(f"Revoked token {revoke}, {access.revoke_token(opened, revoke).label}.")
        else:
            rows = [
                (t.id, t.role.value, t.label, t.created, t.created_by) for t in access.list_tokens(opened)
            ]
            show(pl.DataFrame(rows, ["token", "role", "label", "created", "created_by"], orient="row"), form)


@app.command()
def publish(
    league: LeagueArgument,
    off: Annotated[bool, typer.Option("--off", help="Make it private again.")] = False,
) -> None:
    """Let anyone who reaches a league's site read it without a link."""
    from podium.league import access

    with open_league(league) as opened:
        access.publish(opened, not off)
    remark("The league is private." if off else "Anyone who reaches the site can now read the league.")
