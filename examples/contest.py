"""Made-up bots race through the HTTP API to a verified statement: python examples/contest.py"""

import json
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

PODIUM = [sys.executable, "-m", "podium"]
# Each team's true strength, version by version
BOTS = {
    "Apex": [1700],
    "Blaze": [1650],
    "Comet": [1450, 1750],
    "Drift": [1500],
    "Ember": [1400],
    "Flash": [1300],
}


def podium(*arguments):
    return subprocess.run([*PODIUM, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def run_race(race):
    results, failed = [], []
    for seat in race["seats"]:
        team, version = seat["player"], seat["version"]
        if random.random() < 0.02:  # its bot crashed
            failed.append(team)
        else:
            results.append({"player": team, "score": random.gauss(BOTS[team][version - 1], 200)})
    return {"race": race["race"], "results": results, "failed": failed}


def run_contest(address, token, folder):
    def call(method, path, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(f"{address}/api/contests{path}", data, headers, method=method)) as answer:
            return answer.read()

    def worker(races):
        for race in json.loads(call("POST", f"/Cup/races?count={races}")):
            call("POST", "/Cup/results", run_race(race))

    call("POST", "", {"name": "Cup", "pool": "1000.00"})
    call("POST", "/Cup/entrants", {"players": list(BOTS)})
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(worker, [5] * 20))
        call("POST", "/Cup/versions", {"player": "Comet", "version": 2})
        list(workers.map(worker, [5] * 40))

    luck = json.loads(call("GET", "/Cup/luck"))
    print(luck["meaning"])
    for row in luck["entrants"]:
        print(
            "{rank}. {player} gets {amount} ({amount_low} to {amount_high}), first in {first:.0%}".format(
                **row
            )
        )

    call("POST", "/Cup/close")
    (folder / "statement.json").write_bytes(call("GET", "/Cup/statement"))
    (folder / "results.csv").write_bytes(call("GET", "/Cup/statement/results"))


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    league = folder / "cup.podium"
    podium("new", league)
    token = podium("token", league, "--role", "organiser")
    serve = [*PODIUM, "serve", league, "--port", "0", "--no-link"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            run_contest(server.stdout.readline().strip(), token, folder)
        finally:
            server.terminate()
    print(podium("verify", folder))
