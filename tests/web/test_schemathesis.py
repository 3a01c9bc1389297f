"""Requests generated from the OpenAPI document, sent to the application in this process.

PODIUM_API_EXAMPLES sets how many each operation gets.
"""

import os
import random

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from podium.league import access
from podium.league.contests.contest import Contest
from podium.league.demo import create_demo
from podium.web.app import create_app

EXAMPLES = int(os.environ.get("PODIUM_API_EXAMPLES", "4"))
# Generated names and numbers would nearly all be refused at the door, so most give way to known ones.
MEMBERS = ["Ada", "Bram", "Chloé", "Dev", "Elif", "Femi", "Greta", "Hiro", "Kavya", "Luis"]
KNOWN = {
    **dict.fromkeys(("player", "players", "sides", "winner", "into", "instead"), MEMBERS),
    **dict.fromkeys(("round", "from_round", "table", "to", "size", "teams", "place"), range(1, 5)),
    **dict.fromkeys(("match", "entry"), (2, 3, 20, 210)),
    "tournament": ["Go Open", "Catan Cup"],
    "contest": ["Prix"],
    "result": ["white", "jigo", "win!", "none"],
    "season": ["Season 2"],
    "game": ["Catan", "Go"],
    "grade": ["3k"],
    "date": ["2026-05-17 20:30", "0001-01-01", "9999-12-31T23:59Z"],
}


def with_known(value, luck, name=None):
    if isinstance(value, dict):
        return {key: with_known(item, luck, key) for key, item in value.items()}
    if isinstance(value, list):
        return [with_known(item, luck, name) for item in value]
    known = KNOWN.get(name)
    return luck.choice(known) if known and type(value) is type(known[0]) and luck.random() < 0.9 else value


def test_no_request_gets_a_server_error_or_an_undocumented_answer(tmp_path):
    luck = random.Random(0)
    with create_demo(tmp_path / "demo.podium") as league:
        Contest.create(league, "Prix", pool=100).enter(MEMBERS)
        schema = schemathesis.openapi.from_asgi("/openapi.json", create_app(league))
        operations = [found.ok() for found in schema.get_all_operations()]
        assert len(operations) > 60
        # What takes things away comes last.
        for operation in sorted(operations, key=lambda one: (one.method == "delete", "anonym" in one.path)):
            try_out(operation, access.create_token(league, "organiser").secret, luck)
        assert league.check() == []


def try_out(operation, secret, luck):
    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(operation.as_strategy())
    def send(case):
        for part in ("path_parameters", "query", "body"):
            setattr(case, part, with_known(getattr(case, part), luck))
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        case.call_and_validate(headers={"Authorization": f"Bearer {secret}"}, checks=checks)

    send()
