"""Real servers on loopback."""

import contextlib
import socket
import subprocess
import sys
import threading
from dataclasses import dataclass

import uvicorn

import podium
from podium.league import access
from podium.web.addresses import link_at
from podium.web.app import create_app


@dataclass
class Live:
    league: podium.League
    url: str

    def token(self, role="organiser", label=None):
        return access.create_token(self.league, role, label).secret

    def link(self, role="organiser", to="/", label=None):
        return link_at(self.url, self.token(role, label), to)


@contextlib.contextmanager
def live(league, **options):
    """Serve an open league from a thread of this process."""
    config = uvicorn.Config(create_app(league, **options), log_config=None, timeout_graceful_shutdown=2)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Live(league, url)
        finally:
            server.should_exit = True
            thread.join()


@contextlib.contextmanager
def command(*arguments, port=0, stderr=None):
    """Run `podium serve` or `podium demo`. The process has the `link` that it printed, and its `url`."""
    line = [sys.executable, "-m", "podium", *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            process.link = next((said.strip() for said in process.stdout if said.startswith("http")), None)
            assert process.link, "the server did not start"
            process.url = process.link.partition("/join")[0]
            yield process
        finally:
            process.terminate()
