"""`podium serve` and `podium demo`."""

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from podium.cli.leagues import LeagueArgument, open_league
from podium.cli.output import remark

if TYPE_CHECKING:
    from socket import socket

    from podium.league.league import League

app = typer.Typer()

Port = Annotated[int, typer.Option(min=0, max=65_535, metavar="N", help="The port; 0 for any free one.")]
Host = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Listen here, and not on loopback.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let phones on the same network in: --host 0.0.0.0.")]

_LOOPBACK = "127.0.0.1"


@app.command()
def serve(
    league: LeagueArgument,
    port: Port = 8000,
    lan: Lan = False,
    host: Host = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The site's address behind a proxy or a name.")
    ] = None,
    proxy: Annotated[
        str, typer.Option(metavar="ADDRESSES", help="Whose X-Forwarded headers to believe, with commas.")
    ] = _LOOPBACK,
    link: Annotated[bool, typer.Option(help="Print a new organiser's link, which ends the last.")] = True,
    log_requests: Annotated[bool, typer.Option("--log-requests", help="Print each request.")] = False,
) -> None:
    """Serve a league's site and its API."""
    from podium.web.addresses import site_address

    address = None if url is None else site_address(url)
    with open_league(league) as opened, _listen(host, lan, port) as listener:
        _serve(opened, listener, address, proxy, link, log_requests)


@app.command()
def demo(
    port: Port = 8000,
    lan: Lan = False,
    host: Host = None,
    keep: Annotated[
        str | None, typer.Option(metavar="LEAGUE", help="Make it here, and keep it afterwards.")
    ] = None,
) -> None:
    """Serve a made-up club, with a season and tournaments under way."""
    from podium.league.demo import create_demo

    with (
        _listen(host, lan, port) as listener,
        tempfile.TemporaryDirectory() as folder,
        create_demo(keep or Path(folder) / "demo.podium") as league,
    ):
        remark(f"The club and its players are made up. {'Changes are kept' if keep else 'Nothing is kept'}.")
        _serve(league, listener)


def _listen(host: str | None, lan: bool, port: int) -> "socket":
    from podium.web.addresses import listen

    return listen(host or ("0.0.0.0" if lan else _LOOPBACK), port)


def _serve(
    league: "League",
    listener: "socket",
    address: str | None = None,
    proxies: str = _LOOPBACK,
    link: bool = True,
    log_requests: bool = False,
) -> None:
    from podium.web import addresses, serving

    own = addresses.of_listener(*listener.getsockname()[:2])
    serving.serve(
        league,
        listener,
        lambda: _announce(league, [address] if address else own, link),
        address=address,
        lan_address=own[0],
        proxies=proxies,
        log_requests=log_requests,
    )


def _announce(league: "League", addresses: list[str], with_link: bool) -> None:
    import segno

    from podium.league import access
    from podium.web.addresses import is_loopback, link_at

    who = "Anyone who reaches it can read it." if access.is_published(league) else "It is private."
    remark(f"Serving {league.settings().name}. {who} Stop with Ctrl-C.")
    if with_link:
        remark("The organiser's link, which gives full control:")
    link = link_at(addresses[0], access.startup_token(league).secret) if with_link else addresses[0]
    print(link, flush=True)
    if is_loopback(addresses[0]):
        remark("Only this computer can open it. For phones on the same Wi-Fi, start again with --lan.")
    elif sys.stderr.isatty():
        segno.make_qr(link).terminal(sys.stderr, border=2, compact=True)
    if others := addresses[1:]:
        remark(f"It is also at {' and '.join(others)}.")
