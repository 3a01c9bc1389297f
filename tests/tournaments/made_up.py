"""Made-up tournaments, played through at random."""

import random

from podium.tournaments.errors import NeedsConsentError
from podium.tournaments.event import Event
from podium.tournaments.grades import grade_of_step
from podium.tournaments.reports.standings import standings
from podium.tournaments.rules import changed_rules, default_rules
from podium.tournaments.steps import adjust, entries, results, rounds
from podium.tournaments.steps.details import new_entrant
from tests.tournaments import checker

OUTCOMES = {"white": 45, "black": 45, "jigo": 4, "white!": 2, "black!": 2, "both-lose": 1, "both-win": 1}


def event_of(system, players=(), **settings):
    """`players` is a count, or a mapping of names to a grade, a rating or a mapping of details."""
    event = Event("Test", changed_rules(default_rules(system), settings))
    if isinstance(players, int):
        players = {f"P{number}": 2000 - number for number in range(1, players + 1)}
    entrants = [
        new_entrant(
            name,
            **given if isinstance(given, dict) else {"grade" if isinstance(given, str) else "rating": given},
        )
        for name, given in dict(players).items()
    ]
    return entries.register(event, entrants).event


def field(dice, count, first=1):
    found = []
    for number in range(first, first + count):
        step = min(max(round(dice.gauss(25, 6)), 2), 36)
        found.append(
            new_entrant(
                surname=f"Player {number}",
                first_name="Made-up",
                grade=grade_of_step(step),
                rating=100 * step - 900 + dice.randint(-90, 90) if dice.random() < 0.9 else None,
                club=f"C{dice.randrange(count // 5 + 1)}" if dice.random() < 0.8 else "",
                country=dice.choice(["DE", "DE", "FR", "NL", ""]),
                family=f"F{dice.randrange(count // 10 + 1)}" if dice.random() < 0.1 else "",
            )
        )
    return found


def with_results(event, dice):
    tables = [game.table for game in event.rounds[-1].games if game.is_open]
    outcomes = dice.choices(list(OUTCOMES), list(OUTCOMES.values()), k=len(tables))
    return results.enter_outcomes(event, dict(zip(tables, outcomes, strict=True)), len(event.rounds)).event


def played(event, *games):
    """A further round, given as (White, Black, outcome), with a name alone for a bye."""
    number = len(event.rounds) + 1
    for game in games:
        event = adjust.fix(event, [game] if isinstance(game, str) else game[:2], number, as_given=True).event
    event = rounds.pair(event, number).event
    return results.enter_outcomes(event, {g[0]: g[2] for g in games if not isinstance(g, str)}, number).event


def random_tournament(seed, most_players=200, check=True):
    """Any system and settings, with absences, late entries, withdrawals and forbidden pairs."""
    dice = random.Random(seed)
    system = dice.choice(["mcmahon", "mcmahon", "macmakko", "macmakko", "swiss", "swiss", "round-robin"])
    count = round(3 * (most_players / 3) ** dice.random())
    settings = {"rounds": dice.randint(3, 8), "seed": seed, "round_down": dice.random() < 0.7}
    settings |= {name: dice.choice(["fold", "slip", "random"]) for name in ("seeding", "late_seeding")}
    if system == "round-robin":
        count, settings["cycles"] = min(count, 14), dice.randint(1, 2)
    else:
        settings |= {"max_handicap": dice.choice([0, 5, 9]), "handicap_reduction": dice.randint(0, 2)}
    if system in ("mcmahon", "macmakko"):
        settings["bar"] = dice.choice(["auto", "1k", "3d"])
    event = entries.register(event_of(system, **settings), field(dice, count)).event
    while event.paired < event.rules.rounds:
        number = event.paired + 1
        event = _comings_and_goings(event, dice) if system != "round-robin" else event
        try:
            event, forced = rounds.pair(event).event, False
        except NeedsConsentError:
            event, forced = rounds.pair(event, force=True).event, True
        if check and system != "round-robin":
            checker.check_standings(event, number - 1, before := standings(event, number - 1))
            checker.check_round(event, number, before, forced)
        event = with_results(event, dice)
    if check:
        checker.check_standings(event, event.paired, standings(event, event.paired))
    if check and system == "round-robin":
        checker.check_round_robin(event)
    return event


def _comings_and_goings(event, dice):
    number = event.paired + 1
    if number > 1 and dice.random() < 0.3:
        event = entries.register(event, field(dice, dice.randint(1, 2), len(event.entrants) + 1)).event
    if dice.random() < 0.3:
        event = adjust.forbid(event, *dice.sample(list(event.index), 2)).event
    for entrant in event.waiting(number)[2:]:
        if (luck := dice.random()) < 0.06:
            event = entries.set_absent(event, entrant.number, number).event
        elif luck < 0.08:
            event = entries.withdraw(event, entrant.number).event
    return event
