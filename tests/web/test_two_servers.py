"""Two servers on one PostgreSQL database, with clients that retry, and a kill."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

import podium
from podium.league import access
from tests.support import by_player
from tests.web.servers import command

CLIENTS, MATCHES_EACH, PLAYERS = 8, 25, [f"Bot {n}" for n in range(12)]


def test_each_result_is_stored_once_and_the_ratings_equal_a_replay(postgres):
    location, luck = postgres.new_database(), random.Random(1)
    sent = {f"r-{n}": luck.sample(PLAYERS, 4) for n in range(CLIENTS * MATCHES_EACH)}
    numbers, failures, halfway = {}, [], threading.Event()

    def post(client, urls, id_):
        body = {"id": id_, "results": [{"player": p, "place": at} for at, p in enumerate(sent[id_], 1)]}
        for url in urls:
            try:
                return client.post(f"{url}/api/matches", json=body).raise_for_status().json()["match"]
            except httpx2.TransportError as error:
                failures.append(error)
        raise AssertionError("neither server answered")

    def work(at):
        # Every match is sent by two clients at about the same time, each to another server first.
        order = urls if at % 2 else urls[::-1]
        with httpx2.Client(headers=bearer, timeout=60) as client:
            for id_ in list(sent)[at // 2 :: CLIENTS // 2]:
                number = post(client, order, id_)
                assert numbers.setdefault(id_, number) == number
                if number % 25 == 0:
                    client.get(f"{urls[1]}/api/leaderboard").raise_for_status()
                if number > len(sent) // 2:
                    halfway.set()

    with (
        podium.League.create(location) as league,
        command("serve", location, "--no-link") as doomed,
        command("serve", location, "--no-link") as survivor,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        token, secret = access.create_token(league, "recorder")
        urls, bearer = [doomed.url, survivor.url], {"Authorization": f"Bearer {secret}"}
        running = pool.map(work, range(CLIENTS))
        halfway.wait(60)
        doomed.kill()
        list(running)
        board = httpx2.get(f"{survivor.url}/api/leaderboard", headers=bearer).json()

        stored = league.matches(limit=None, voided=True).to_dicts()
        assert failures, "the kill came too late to matter"
        assert len(stored) == len(sent)
        assert {match["id"]: [line["player"] for line in match["results"]] for match in stored} == sent
        assert {match["id"]: match["match"] for match in stored} == numbers
        replayed = by_player(podium.rate(league.export()))
        assert {row["player"]: row["rating"] for row in board} == pytest.approx(replayed, abs=1e-9)
        assert league.check() == []

        access.revoke_token(league, token.id)
        assert httpx2.get(f"{survivor.url}/api/leaderboard", headers=bearer).status_code == 401
