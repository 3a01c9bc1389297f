"""The server on loopback: posting results, and pages in a small league and a large one.

python -m benchmarks.server post|pages [--model M] [--matches N]
"""

import argparse
import http.client
import json
import multiprocessing
import sqlite3
import statistics
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI

from benchmarks.league import PLAYERS, SMALL, TABLE, filled
from benchmarks.timing import made_up_league, print_table
from podium.league import access
from podium.web.addresses import listen
from tests.web.servers import command

ROUNDS, POSTS_A_ROUND, BATCH = 12, 240, 1000


class Client:
    """One connection that is kept open."""

    def __init__(self, url, token=""):
        self.connection = http.client.HTTPConnection(url.removeprefix("http://"))
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def ask(self, path, body=None):
        self.connection.request("POST" if body else "GET", path, body, self.headers)
        answer = self.connection.getresponse()
        text = answer.read()
        assert answer.status in (200, 201), text


def run_bare(path, listener):
    """One row a request, committed as durably as Podium commits."""
    database = sqlite3.connect(path, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "CREATE TABLE matches (body TEXT)"
    )
    app, turn = FastAPI(), threading.Lock()

    @app.post("/api/matches")
    def post(match: dict):
        with turn, database:
            return {
                "match": database.execute("INSERT INTO matches VALUES (?)", [json.dumps(match)]).lastrowid
            }

    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=75)).run([listener])


@contextmanager
def bare_server(folder):
    with listen("127.0.0.1", 0) as listener:
        process = multiprocessing.get_context("spawn").Process(
            target=run_bare, args=(folder / "bare.db", listener)
        )
        process.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}", ""
        finally:
            process.terminate()
            process.join()


@contextmanager
def podium_server(folder, matches, model):
    with filled(folder, matches, model) as league:
        token = access.create_token(league, "recorder").secret
    with command("serve", folder / f"{model}-{matches}.podium", stderr=subprocess.DEVNULL) as server:
        yield server.url, token


def new_matches(count):
    for (number,), part in made_up_league(count, TABLE, PLAYERS, seed=1).group_by("match"):
        yield {"id": f"r-{number}", "results": part.select("player", "place").to_dicts()}


def seconds_to_post(server, clients, bodies, path="/api/matches"):
    def send(share):
        client = Client(*server)
        with closing(client.connection):
            for body in share:
                client.ask(path, body)

    began = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(send, (bodies[at::clients] for at in range(clients))))
    return time.perf_counter() - began


def post(folder, model, _):
    """The two servers take turns, so that both meet the same machine. Refits count."""
    matches, rows = new_matches((2 * ROUNDS + 1) * POSTS_A_ROUND + 3 * BATCH), []

    def bodies(count):
        return [json.dumps(next(matches)).encode() for _ in range(count)]

    with bare_server(folder) as bare, podium_server(folder, SMALL, model) as ours:
        first = bodies(POSTS_A_ROUND)
        for server in (bare, ours):
            seconds_to_post(server, 1, first)
        for clients in (1, 8):
            rounds = [bodies(POSTS_A_ROUND) for _ in range(ROUNDS)]
            times = [[seconds_to_post(server, clients, sent) for server in (bare, ours)] for sent in rounds]
            theirs, own = (ROUNDS * POSTS_A_ROUND / sum(column) for column in zip(*times, strict=True))
            rows.append([f"Singly, by {clients}", f"{theirs:,.0f}", f"{own:,.0f}", f"{own / theirs:.2f}"])
        batches = [b"[" + b",".join(bodies(BATCH)) + b"]" for _ in range(3)]
        own = 3 * BATCH / seconds_to_post(ours, 1, batches, "/api/matches/batch")
        rows.append([f"{BATCH:,} a batch", "", f"{own:,.0f}", ""])
    print_table(["Posted", "Bare route, a second", "Podium, a second", "Ratio"], rows)


def pages(folder, model, matches):
    """Each page is read right after a new result, so that no cache of a whole page could help."""
    name = quote("Player number 7")
    paths = ["/", f"/player?name={name}", "/matches", "/api/leaderboard", f"/api/players/{name}"]
    news, rows = new_matches(40 * len(paths)), []
    with ExitStack() as stack:
        clients = [Client(*stack.enter_context(podium_server(folder, n, model))) for n in (SMALL, matches)]
        for path in paths:
            times = [[], []]
            for _ in range(40):
                body = json.dumps(next(news)).encode()
                for client, taken in zip(clients, times, strict=True):
                    client.ask("/api/matches", body)
                    began = time.perf_counter()
                    client.ask(path)
                    taken.append(1000 * (time.perf_counter() - began))
            small, large = map(statistics.median, times)
            rows.append(
                [f"`{path.replace(name, 'NAME')}`", f"{small:.1f}", f"{large:.1f}", f"{large / small:.2f}"]
            )
    print_table(["Page", f"{SMALL:,} matches, ms", f"{matches:,}, ms", "Ratio"], rows)


if __name__ == "__main__":
    parts = {"post": post, "pages": pages}
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=parts)
    parser.add_argument("--model", default="auto")
    parser.add_argument("--matches", type=int, default=100_000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts[given.part](Path(scratch), given.model, given.matches)
