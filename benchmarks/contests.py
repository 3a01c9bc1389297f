"""Contests: how good the ranges and the matchmaking are, and how fast luck and a stream of races.

Name the parts to run: ranges, matchmaking, resampling, streaming, serving.
"""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

import podium
from benchmarks.server import Client, seconds_to_post
from benchmarks.timing import best_of, made_up_league, print_table
from podium.league.access import create_token
from podium.league.contests.contest import Contest
from podium.library.luck import luck
from podium.library.statements import verify
from tests.contests.simulation import Field
from tests.web.servers import command


def ranges():
    def row(races):
        random = np.mean([Field(seed).run_random(races).coverage() for seed in range(100)])
        matched = np.mean([Field(seed).run_matched(races).coverage() for seed in range(40)])
        rerun = np.mean([Field(seed).rerun_coverage(races) for seed in range(20)])
        return f"{races:,}", *(f"{share:.1%}" for share in (random, matched, rerun))

    header = ["Races", "`batch`, random races", "`batch`, our races", "`sme`, against a real rerun"]
    print_table(header, map(row, (500, 5000)))


def matchmaking():
    def row(seeds, entrants, size, luck, top, ours, random):
        def fields():
            return (Field(seed, entrants, size, luck=luck) for seed in range(seeds))

        matched = [(f.run_matched(ours, top).rank_error(top), f.least_share()) for f in fields()]
        unmatched = np.mean([field.run_random(random).rank_error(top) for field in fields()])
        errors = f"{np.mean(matched, axis=0)[0]:.3f} in {ours:,}", f"{unmatched:.3f} in {random:,}"
        return entrants, size, luck, top, seeds, *errors, f"{np.min(matched, axis=0)[1]:.3f}"

    cases = [
        (400, 50, 3, 200, 5, 1500, 4000),
        (100, 12, 2, 200, 3, 300, 300),
        (60, 50, 3, 600, 5, 1500, 1500),
        (40, 200, 8, 200, 10, 1000, 1000),
    ]
    header = [
        "Entrants",
        "A race",
        "Luck",
        "Paid",
        "Seeds",
        "Error, our races",
        "Error, random",
        "Least share",
    ]
    print_table(header, (row(*case) for case in cases))


def resampling():
    from openskill.models import PlackettLuce

    from benchmarks.ratings import one_by_one_seconds

    races, peer = podium.read(made_up_league(100_000, 3, players=50)), PlackettLuce()
    luck(races, resamples=20)
    began, cpu = time.perf_counter(), time.process_time()
    luck(races)
    ours, cpu = time.perf_counter() - began, time.process_time() - cpu
    theirs = one_by_one_seconds(made_up_league(500_000, 3, players=50), peer.rating, peer.rate, 50_000)
    header = ["1,000 resamples of 100,000 races", "Cores busy", "openskill, 500,000 races once", "Ratio"]
    print_table(header, [(f"{ours:.1f} s", f"{cpu / ours:.1f}", f"{theirs:.1f} s", f"{theirs / ours:.1f}")])


def streaming():
    field = Field(0)
    strength = {f"Team {at}": value for at, value in enumerate(field.strength)}

    def stream(contest, races, at_once):
        began = time.perf_counter()
        for _ in range(races // at_once):
            results = [
                {
                    "race": race.race,
                    "results": {p: field.random.normal(strength[p], 200) for p in race.players},
                }
                for race in contest.next_races(at_once)
            ]
            if at_once == 1:
                contest.record(results[0]["results"], race=results[0]["race"])
            else:
                contest.record_all(results)
        return f"{races / (time.perf_counter() - began):,.0f} races a second"

    def once(work):
        return f"{best_of(work, 1):.2f} s"

    def rows(contest, folder):
        stream(contest, 100, 10)
        yield "Ask and record singly, from race 100", stream(contest, 1000, 1)
        yield "Ask and record 100 at a time, to race 49,000", stream(contest, 47_900, 100)
        yield "Ask and record singly, to race 50,000", stream(contest, 1000, 1)
        yield (
            "Resubmit, and refit for the next race",
            once(lambda: (contest.resubmit("Team 0"), contest.next_races())),
        )
        yield "Standings", once(contest.standings)
        yield "Luck", once(contest.luck)
        yield "Close", once(contest.close)
        files = contest.save(folder)
        yield "Verify from the files", once(lambda: verify(*files))

    with tempfile.TemporaryDirectory() as folder, podium.League.create(Path(folder, "cup.podium")) as league:
        contest = Contest.create(league, "Cup", 1000)
        contest.enter(strength)
        print_table(["Step", "Time"], rows(contest, folder))


def serving():
    def stream(server, workers, asked, reported, races):
        """Each worker asks for so many races at a time, and reports so many at a time."""

        def work(_):
            client = Client(*server)

            def post(path, body=None):
                client.connection.request(
                    "POST", f"/api/contests/Cup{path}", json.dumps(body), client.headers
                )
                answer = client.connection.getresponse()
                assert answer.status in (200, 201)
                return json.loads(answer.read())

            with closing(client.connection):
                for _ in range(races // workers // asked):
                    sent = [
                        {"race": race["race"], "results": [s | {"place": s["seat"]} for s in race["seats"]]}
                        for race in post(f"/races?count={asked}")
                    ]
                    for body in sent if reported == 1 else [sent]:
                        post("/results" if reported == 1 else "/results/batch", body)

        with ThreadPoolExecutor(workers) as pool:
            return races / best_of(lambda: list(pool.map(work, range(workers))), 1)

    def plain_matches(server, workers, count):
        rows = [{"player": player, "place": at} for at, player in enumerate(table["player"][:3])]
        bodies = [json.dumps({"id": f"m{at}", "results": rows}) for at in range(count)]
        return count / seconds_to_post(server, workers, bodies)

    def run(*arguments):
        podium_command = [sys.executable, "-m", "podium", *arguments]
        return f"{best_of(lambda: subprocess.run(podium_command, check=True, capture_output=True), 1):.1f} s"

    with tempfile.TemporaryDirectory() as folder:
        with podium.League.create(file := Path(folder, "cup.podium")) as league:
            league.import_results(table := made_up_league(50_000, 3, players=50))
            Contest.create(league, "Cup", 1000, all_matches=True)
            token = create_token(league, "recorder").secret
        with command("serve", file, stderr=subprocess.DEVNULL) as running:
            server = running.url, token
            stream(server, 1, 100, 100, 1000)
            rates = [
                ("Ask and report singly", stream(server, 8, 1, 1, 2000)),
                ("Ask for 50, report singly", stream(server, 8, 50, 1, 2000)),
                ("Ask for and report 100 at a time", stream(server, 8, 100, 100, 8000)),
                ("For comparison, `POST /api/matches` singly", plain_matches(server, 8, 2000)),
            ]
        print_table(
            ["Over HTTP, 8 workers", "Races a second"], [(how, f"{rate:,.0f}") for how, rate in rates]
        )
        table.write_csv(own := Path(folder, "races.csv"))
        commands = [
            ("`podium contest list`, which is all start-up", run("contest", "list", file)),
            ("`podium contest next`", run("contest", "next", file, "Cup")),
            ("`podium contest close --save`", run("contest", "close", file, "Cup", "--save", folder)),
            ("`podium payout --save`, from a CSV", run("payout", own, "--pool", "1000", "--save", folder)),
            ("`podium verify`", run("verify", folder)),
        ]
        print_table(["Command", "Time"], commands)


if __name__ == "__main__":
    for part in (ranges, matchmaking, resampling, streaming, serving):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
