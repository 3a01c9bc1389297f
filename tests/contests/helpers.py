"""Contests in a league, for the tests."""

import random

from podium.league.contests.contest import Contest

TEAMS = ["Apex", "Blaze", "Comet", "Drift", "Ember", "Flash"]


def new_contest(league, name="Cup", pool=1000, **options):
    contest = Contest.create(league, name, pool, **options)
    contest.enter(TEAMS)
    return contest


def run_races(contest, count, seed=0):
    """Teams earlier in the alphabet are stronger."""
    luck = random.Random(seed)
    for done in range(0, count, 10):
        races = contest.next_races(min(10, count - done))
        contest.record_all(
            {"race": race.race, "results": {name: luck.gauss(-ord(name[0]), 2) for name in race.players}}
            for race in races
        )
    return contest
