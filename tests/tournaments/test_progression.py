from itertools import combinations

import pytest

from podium.tournaments import progression
from podium.tournaments.event import Entrant, Event
from podium.tournaments.rules import changed_rules, default_rules
from podium.tournaments.steps import adjust, entries, results, rounds


def field(system, players, **settings):
    event = Event("Cup", changed_rules(default_rules(system), settings))
    return entries.register(event, [Entrant(f"Player {at}") for at in range(players)]).event


def test_the_round_in_play_follows_the_results_where_all_are_paired_ahead():
    event = field("round-robin", 4)
    assert progression.round_in_play(event) == 0
    event = rounds.pair_all(event).event
    seen = []
    for round, table in [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2)]:  # one game of round 1 is put off
        event = results.enter_outcomes(event, {table: "white"}, round).event
        seen.append(progression.round_in_play(event))
    assert seen == [1, 2, 3, 3, 3]


@pytest.mark.parametrize("paired_before", [0, 1])
def test_a_schedule_rather_repeats_than_seats_a_forbidden_pair(paired_before):
    event = field("schedule", 16, rounds=5)  # without repeats, everyone would meet everyone
    if paired_before:
        event = rounds.pair(event).event
    pair = tuple(sorted(event.plan[3][0][:2])) if paired_before else (1, 2)
    event = rounds.pair_all(adjust.forbid(event, *pair).event).event
    games = [game for one in event.rounds for game in one.games]
    assert [len(game.players) for game in games] == [4] * 20
    assert all(pair not in combinations(sorted(game.players), 2) for game in games)


def test_a_number_outranks_a_name_that_looks_like_one():
    event = entries.register(field("swiss", 2), [Entrant("#1")]).event
    assert [event.find(who).name for who in (1, "#1", 3)] == ["Player 0", "Player 0", "#1"]


def test_leaving_a_round_robin_costs_the_same_whether_or_not_it_is_paired_ahead():
    event = field("round-robin", 6)
    ahead = entries.withdraw(rounds.pair_all(event).event, 2, from_round=3).event
    forfeits = [(at, g) for at, one in enumerate(ahead.rounds, 1) for g in one.games if g.forfeit]
    assert [(at, game.points[game.players.index(2)]) for at, game in forfeits] == [(3, 0), (4, 0), (5, 0)]
    assert (
        ahead.rounds == rounds.pair_all(entries.withdraw(rounds.pair(event).event, 2, 3).event).event.rounds
    )
