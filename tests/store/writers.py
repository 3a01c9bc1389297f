"""What the processes in the durability tests do. Each reports a match only once the league has."""

import itertools
import resource

from podium.league.league import League
from podium.league.matches import results
from podium.league.players.people import People
from podium.store.errors import StoreError
from podium.store.players import Player

# The processes are forked from one that has imported this module, so Numba starts once for them all.
results.resolve(results.read(["A"]), [1], People(0, {1: Player(1, "A")}, {}), lowest_wins=False)


def table(name, number):
    return ["Shared", f"{name} {number % 3}", f"Guest {number % 5}"]


def fifty_games(location, name, everyone_ready):
    with League(location) as league:
        everyone_ready.wait()
        for number in range(50):
            league.record(table(name, number), id=f"{name}-{number}")


def until_killed(location, name, acknowledged):
    league = League(location)
    for number in itertools.count():
        match = league.record(table(name, number), id=f"{name}-{number}").match
        acknowledged.send(f"{name}-{number}")
        if number % 7 == 6:
            league.correct(match, table(name, number)[::-1])


def until_the_disk_is_full(location, room, acknowledged):
    with League(location) as league:
        league.record(table("full", 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        try:
            for number in itertools.count():
                league.record(table("full", number), id=f"{room}-{number}")
                acknowledged.send(f"{room}-{number}")
        except StoreError as error:
            acknowledged.send(str(error))
