"""Every route and page, through the whole application but no socket. A change is made on a fresh copy.

A route that `requests.txt` has no line for is asked as it stands, with the names of `IN_PATHS`.
"""

import contextlib
import dataclasses
import json
import re
import shutil
import time
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl

from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

import podium
from benchmarks.sweep import lines_of
from podium.league.matches.posting import Postbox
from podium.web.app import create_app
from podium.web.guards.limits import LIMITS

IN_PATHS = {"tournament": "Open", "contest": "Prix", "season": "Now", "game": "Azul", "player": "Ann"}
IN_PATHS |= {"match": "700", "number": "700", "rounds/{number}": "rounds/4", "games/{player}": "games/1"}
IN_PATHS |= {"players/{number}": "players/1"}


class Site:
    def __init__(self):
        self.league = podium.League(shutil.copy("pristine.podium", "served.podium"))
        unhurried = {role: allowance._replace(burst=10**6) for role, allowance in LIMITS.items()}
        self.app, self.changed = create_app(self.league, limits=unhurried), False
        headers = {"Authorization": f"Bearer {Path('token').read_text()}"}
        self.client = TestClient(self.app, headers=headers, follow_redirects=False)

    def lines(self):
        routes = [
            (method, route)
            for route in iter_route_contexts(self.app.routes)
            for method in route.methods or ()
        ]
        listed = lines_of("requests.txt")
        for line in listed:
            method, address = line.rpartition("; ")[2].split()[:2]
            path = address.partition("?")[0]
            with contextlib.suppress(StopIteration):
                routes.remove(next(r for r in routes if r[0] == method and r[1].path_regex.match(path)))
        rest = [f"{method} {_filled(route.path_format)}" for method, route in routes]
        return sorted(listed + rest, key=lambda line: not line.startswith("GET"))

    def seconds(self, line):
        """The first answer after the league has changed, so none comes from a cache of answers."""
        if self.changed:
            self._start_afresh()
        self.changed = not line.startswith("GET")
        *scene, step = line.split("; ")
        self.league.record(["Ann", "Di"], game="Catan")
        for earlier in scene:
            self._ask(earlier)
        step = step.replace("LAST", str(self.league.matches(limit=1)["match"][0]))
        began = time.perf_counter()
        self._ask(step)
        return time.perf_counter() - began

    def _start_afresh(self):
        self.league.close()
        self.league = podium.League(shutil.copy("pristine.podium", "served.podium"))
        self.app.state.site = dataclasses.replace(
            self.app.state.site, league=self.league, postbox=Postbox(self.league)
        )

    def _ask(self, step):
        method, address, body = [*step.split(maxsplit=2), ""][:3]
        if body.startswith(("{", "[")):
            sent = {"json": json.loads(body)}
        else:
            fields = parse_qsl(body)
            files = {name: (text[1:], Path(text[1:]).read_bytes()) for name, text in fields if text[0] == "@"}
            data = {
                name: [text for key, text in fields if key == name] for name, _ in fields if name not in files
            }
            sent = {"data": data, "files": files or None}
        answer = self.client.request(method, address, **sent)
        if answer.status_code >= 400 and answer.status_code != HTTPStatus.GONE:
            said = re.search(r'(?s)role="alert"[^>]*>(.*?)</', answer.text)
            raise RuntimeError(f"{answer.status_code} {said[1] if said else answer.text[:200]}")


def _filled(path):
    for name, value in IN_PATHS.items():
        if "/" in name:
            path = path.replace(name, value)
    return re.sub(r"{(\w+)}", lambda name: IN_PATHS[name[1]], path)
