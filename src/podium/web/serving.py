"""Run a league's site until it is told to stop."""

import contextlib
import gc
import os
import signal
import socket
from collections.abc import Callable

import uvicorn

from podium.league.league import League
from podium.league.warming import warm_up
from podium.web.app import create_app

_SECONDS_TO_FINISH = 10  # for requests that are under way
_IDLE_SECONDS = 75  # longer than proxies keep a connection, or they would reuse one as it closes


def serve(
    league: League,
    listener: socket.socket,
    ready: Callable[[], None],
    *,
    address: str | None,
    lan_address: str,
    proxies: str,
    log_requests: bool,
) -> None:
    """`ready` is called once a first request would be answered as quickly as any other."""
    app = create_app(league, address=address, lan_address=lan_address)
    config = uvicorn.Config(
        app,
        log_level="info" if log_requests else "warning",
        access_log=log_requests,
        forwarded_allow_ips=proxies,
        server_header=False,
        ws="none",
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    # Uvicorn passes a signal on once it has stopped. As an exception, it lets the league be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        warm_up(league)
        app.openapi()  # FastAPI prepares its routes at their first use
        os.environ["PODIUM_PROGRESS"] = "0"  # the work of a request is no business of the terminal
        gc.freeze()  # or each full collection would walk through every library, while requests wait
        ready()
        uvicorn.Server(config).run([listener])
