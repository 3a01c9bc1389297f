import random
from dataclasses import replace

import numpy as np
import pytest

from podium.tournaments.errors import NeedsConsentError, TournamentError
from podium.tournaments.matching import COST_LIMIT
from podium.tournaments.pairing.round_robin import berger_round
from podium.tournaments.pairing.solve import combine
from podium.tournaments.reports.explain import explain
from podium.tournaments.reports.standings import standings
from podium.tournaments.starts import bar_in_force
from podium.tournaments.steps import adjust, entries, rounds
from tests.tournaments import checker
from tests.tournaments.made_up import event_of, field, played, random_tournament, with_results


def meetings(event, number=None):
    return {frozenset(event.names(game.players)) for game in event.round(number or event.paired).games}


def pairs(*texts):
    return {frozenset(text.split()) for text in texts}


@pytest.mark.parametrize("seed", range(40))
def test_random_tournaments_pass_the_checker(seed):
    event = random_tournament(seed, most_players=40)
    assert event.paired == event.rules.rounds


def test_the_checker_notices_a_worse_pairing():
    event = rounds.pair(event_of("mcmahon", {"A": "1d", "B": "1d", "C": "5k", "D": "5k"}, bar="1d")).event
    with pytest.raises(AssertionError):
        checker.check_round(adjust.swap(event, "A", "C").event, 1, standings(event, 0), forced=False)


def test_seven_players_get_five_different_byes_and_no_rematch():
    event, dice = event_of("swiss", 7), random.Random(1)
    for _ in range(5):
        event = with_results(rounds.pair(event).event, dice)
    games = [frozenset(game.players) for one in event.rounds for game in one.games]
    assert len(set(games)) == len(games) == 20
    assert sum(len(game) == 1 for game in games) == 5


@pytest.mark.parametrize(
    ("seeding", "expected"),
    [("fold", pairs("P1 P6", "P2 P5", "P3 P4")), ("slip", pairs("P1 P4", "P2 P5", "P3 P6"))],
)
def test_seeding(seeding, expected):
    assert meetings(rounds.pair(event_of("swiss", 6, seeding=seeding)).event) == expected


def test_a_seed_repeats_its_lots_and_another_draws_others():
    drawn = [
        rounds.pair(event_of("swiss", 30, seeding="random", seed=seed)).event.rounds for seed in (1, 1, 2)
    ]
    assert drawn[0] == drawn[1] != drawn[2]


def test_the_bye_is_not_chosen_first():
    event = event_of("swiss", 3)
    event = adjust.forbid(event, "P1", "P2").event
    assert meetings(rounds.pair(event).event) == pairs("P1 P3", "P2")


def test_an_unavoidable_rematch_names_the_players_and_waits_for_consent():
    event = played(event_of("swiss", 2), ("P1", "P2", "white"))
    with pytest.raises(NeedsConsentError, match="meet in round 1"):
        rounds.pair(event)
    step = rounds.pair(event, force=True)
    assert step.event.rounds[1].games[0].players == (2, 1)
    assert "P2 and P1" in step.warnings[0]


def test_clubmates_are_parted_at_a_price_only_if_the_organiser_says_so():
    players = {
        n: {"grade": g, "club": c}
        for n, g, c in zip("ABCDEF", ["5d", "5d", "2k", "2k", "3k", "3k"], "xxyyzw", strict=True)
    }
    event = event_of("mcmahon", players, bar="5d")
    assert meetings(rounds.pair(event).event) == pairs("A B", "C D", "E F")
    event = rounds.pair(rounds.configure(event, {"club_gap": 3}).event).event
    assert pairs("A B") < meetings(event)  # the top group meets whatever its clubs
    assert not pairs("C D") & meetings(event)


@pytest.mark.parametrize(
    ("grades", "settings", "stones"),
    [
        (("2k", "6k"), {}, 3),
        (("5d", "2k"), {}, 1),
        (("1d", "20k"), {}, 9),
        (("2k", "3k"), {}, 0),
        (("2k", "6k"), {"handicap_reduction": 0, "max_handicap": 2}, 2),
        (("2k", "6k"), {"bar": "5k"}, 0),
        (("2k", "6k"), {"bar": "5k", "handicap_by": "grade"}, 3),
    ],
)
def test_handicaps(grades, settings, stones):
    event = event_of("mcmahon", dict(zip("AB", grades, strict=True)), **{"bar": "9d"} | settings)
    game = rounds.pair(event).event.rounds[0].games[0]
    assert game.handicap == stones
    assert game.players[0] == 1 or not stones


def test_the_bar_follows_the_british_guide_and_then_stays():
    grades = ["6d", "4d", "4d", "3d", "3d", "2d", "2d", "3k", "3k", "4k", "4k", "5k", "5k", "6k"]
    event = event_of("mcmahon", {f"P{n}": grade for n, grade in enumerate(grades)}, rounds=5)
    assert bar_in_force(event) == "2d"  # 6 to 12 players, above the widest gap
    event = entries.register(rounds.pair(event).event, field(random.Random(0), 60, 100)).event
    assert bar_in_force(event) == "2d"


def test_berger_tables_are_the_published_ones():
    rounds_of_six = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    for number, expected in enumerate(rounds_of_six, 1):
        assert " ".join(f"{white + 1}-{black + 1}" for white, black in berger_round(6, number)) == expected


@pytest.mark.parametrize("paired", [rounds.pair, rounds.pair_all])
@pytest.mark.parametrize("by", ["registering", "checking in"])
def test_a_latecomer_to_a_round_robin_meets_everyone(paired, by):
    late = field(random.Random(0), 1)
    if by == "registering":
        event = entries.register(paired(event_of("round-robin", 5)).event, late).event
    else:
        event = entries.register(event_of("round-robin", 5), [replace(late[0], checked_in=False)]).event
        event = entries.check_in(paired(event).event, 6).event
    with pytest.raises(TournamentError, match="no free place"):
        entries.register(event, field(random.Random(0), 1, 2))
    event = event if event.paired == 5 else rounds.pair_all(event).event
    assert sorted(sorted(players) for _, players in event.games) == [
        [a, b] for a in range(1, 7) for b in range(a + 1, 7)
    ]
    assert all([game.table for game in one.games] == [1, 2, 3] for one in event.rounds)
    assert not event.entrant(6).absent


@pytest.mark.parametrize("paired", [rounds.pair, rounds.pair_all])
def test_a_leaver_forfeits_the_rest_of_a_round_robin(paired):
    event = entries.withdraw(paired(event_of("round-robin", 6)).event, "P1").event
    event = event if event.paired == 5 else rounds.pair_all(event).event
    assert [at for (at, _), game in event.games.items() if game.forfeit] == [2, 3, 4, 5]
    assert all(game.forfeit == (at > 1 and 1 in players) for (at, players), game in event.games.items())


@pytest.mark.parametrize("seed", range(3))
def test_under_macmakko_a_rated_players_grade_changes_nothing(seed):
    dice = random.Random(seed)
    honest = entries.register(event_of("macmakko", bar="auto", seed=seed), field(dice, 21)).event
    lying = honest.with_entrants(
        replace(e, grade=f"{dice.randint(1, 30)}k") for e in honest.entrants if e.rating is not None
    )
    for number in range(5):
        honest, lying = (with_results(rounds.pair(e).event, random.Random(number)) for e in (honest, lying))
    assert honest.rounds == lying.rounds
    assert standings(honest).drop("grade").equals(standings(lying).drop("grade"))


def test_one_unit_of_a_criterion_outweighs_all_of_the_next_over_a_thousand_pairs():
    upper, lower = np.ones((2, 2000, 2000), np.int8)
    upper[0, 1] = upper[1, 0] = 2
    cost = combine([upper, 31 * lower])
    assert cost[0, 1] - cost[0, 2] > 1000 * 31
    assert combine([upper.astype(np.int64) << 60, *[31 * lower] * 2]).max() == COST_LIMIT - 1


def test_where_the_range_runs_out_the_last_criteria_give_way_and_not_the_first():
    ratings = {f"P{n}": {"rating": 1e8 * (n == 0) + n, "club": f"C{n % 3}"} for n in range(40)}
    event = event_of("macmakko", ratings)
    step = rounds.pair(event)
    assert "could not also weigh" in step.warnings[-1]
    assert meetings(step.event) == pairs("P0 P39", *(f"P{n} P{n + 1}" for n in range(1, 39, 2)))


def test_explanations():
    players = {
        "Ann": "1k",
        "Bo": "2k",
        "Cy": {"grade": "5k", "club": "Kiel"},
        "Di": {"grade": "8k", "club": "Kiel"},
        "Ed": "9k",
    }
    event = rounds.pair(event_of("mcmahon", players, bar="1d")).event
    assert meetings(event) == pairs("Ann Bo", "Cy Di", "Ed")
    said = " ".join(explain(event, "Di"))
    for words in (
        "table 2",
        "a gap of 3",
        "Di is drawn up, for the first time",
        "club (Kiel)",
        "handicap of 2",
    ):
        assert words in said
    assert "bye" in explain(event, "Ed")[0]
    # Gaps of 4, 6 and 1 for the bye at worst; of 4, 1 and 8; against 1, 3 and 1
    assert "squared gaps: 53 against 11" in explain(event, "Ann", instead="Cy")[-1]


def test_rejoining_a_round_robin_takes_back_its_forfeits():
    event = rounds.pair_all(event_of("round-robin", 5)).event
    event = entries.withdraw(entries.withdraw(event, "P5", 2).event, "P1", 2).event
    event = entries.register(event, field(random.Random(0), 1)).event
    event = entries.rejoin(event, "P5").event
    for (at, players), game in event.games.items():
        forfeit = tuple(float(player != 1) for player in game.players) if at > 1 and 1 in players else ()
        assert game.points == forfeit
    assert not event.entrant(5).absent
