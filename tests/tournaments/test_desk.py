"""What an organiser does between pairings."""

import pytest

from podium import PodiumError
from podium.tournaments.errors import NeedsConsentError, TournamentError
from podium.tournaments.steps import adjust, entries, results, rounds
from podium.tournaments.steps.details import new_entrant
from tests.tournaments.made_up import event_of, played


@pytest.fixture
def paired():
    """P1 against P4, P2 against P5 and P3 against P6, and a bye for P7."""
    return rounds.pair(event_of("swiss", 7)).event


def seating(event, number=1):
    return {game.table: set(game.players) for game in event.round(number).games}


def test_fixed_games_and_tables_stand_and_the_rest_is_paired():
    event = entries.edit(event_of("swiss", 8), "P8", table=1).event
    event = adjust.fix(event, ["P1", "P2"], table=7).event
    event = rounds.pair(event).event
    assert seating(event) == {1: {5, 8}, 2: {3, 6}, 3: {4, 7}, 7: {1, 2}}
    assert seating(rounds.unpair(event, keep_fixed=True).event) == {7: {1, 2}}
    assert rounds.unpair(event).event.rounds == ()


def test_a_latecomer_plays_whoever_had_the_bye(paired):
    event = entries.register(paired, [new_entrant("Late")], from_round=1).event
    assert seating(rounds.pair(event).event) == {1: {1, 4}, 2: {2, 5}, 3: {3, 6}, 4: {7, 8}}


def test_an_absence_in_a_paired_round_frees_the_opponent(paired):
    step = entries.set_absent(paired, "P2", 1)
    assert "P5 now has no game" in step.warnings[0]
    assert seating(rounds.pair(step.event).event) == {1: {1, 4}, 2: {5, 7}, 3: {3, 6}}


def test_only_those_checked_in_are_paired_and_the_others_were_absent():
    step = rounds.pair(entries.check_in(event_of("swiss", 3), "P3", present=False).event)
    assert seating(step.event) == {1: {1, 2}}
    assert "P3" in step.warnings[0]
    assert entries.check_in(step.event, "P3").event.entrant(3).absent == {1}


def test_swapping_into_a_rematch_warns():
    event = played(event_of("swiss", 4), ("P1", "P3", "white"), ("P2", "P4", "white"))
    step = adjust.swap(rounds.pair(event).event, "P2", "P3")
    assert seating(step.event, 2) == {1: {1, 3}, 2: {2, 4}}
    assert len(step.warnings) == 2


def test_swapping_opponents_changes_colours_and_keeps_the_winner():
    event = played(event_of("swiss", 2), ("P1", "P2", "white"))
    game = adjust.swap(event, "P1", "P2").event.rounds[0].games[0]
    assert (game.players, game.points) == ((2, 1), (0, 1))


def test_a_result_can_be_repeated_but_changed_only_on_purpose(paired):
    event = results.enter_outcomes(paired, {"P4": "win"}).event
    assert results.enter_outcomes(event, {"P1": "loss"}).event == event
    with pytest.raises(NeedsConsentError, match="has the result"):
        results.enter_outcomes(event, {"P1": "win"})
    assert results.enter_outcomes(event, {1: "none"}, force=True).event == paired
    with pytest.raises(NeedsConsentError, match="has results"):
        rounds.unpair(event)


def test_missing_results_stop_the_next_round_unless_it_is_named(paired):
    with pytest.raises(TournamentError, match="round 1, table 1, 2, 3"):
        rounds.pair(paired)
    event = rounds.pair(paired, 2).event
    with pytest.raises(TournamentError, match="round 1 or 2"):
        results.enter_outcomes(event, {"P1": "win"})


def test_players_are_found_by_any_telling_part_of_their_name():
    event = event_of("swiss", {"Alder, Ann": {"pin": "10000001"}, "Renée Alder": {}, "Ann": {}})
    for who, number in ("ann alder", 1), ("10000001", 1), ("renee", 2), ("ANN", 3), ("#2", 2):
        assert event.find(who).number == number
    with pytest.raises(TournamentError, match="#1 for Alder Ann, #2 for Renée Alder"):
        event.find("Alder")


def test_a_new_system_brings_its_defaults_but_keeps_the_organisers_choices():
    rules = rounds.configure(event_of("mcmahon", max_handicap=4), {"system": "MacMakko"}).event.rules
    assert (rules.ranking[0], rules.max_handicap) == ("corrected", 4)
    assert event_of("swiss", ranking="score, SOS-1, Direct").rules.ranking == ("score", "sos1", "direct")


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda e: entries.register(e, [new_entrant("p1 ")]), "registered already"),
        (lambda e: entries.edit(e, "P1", grade="0k"), "as the grade"),
        (lambda e: entries.edit(e, "P1", rating="inf"), "as the rating"),
        (lambda e: entries.edit(e, "P1", colour="red"), "no detail"),
        (lambda e: entries.set_absent(e, "P1", "4-2"), "as the absent"),
        (lambda e: entries.set_absent(e, "P1", 6), "no round 6"),
        (lambda e: entries.remove(e, "P1"), "Withdraw"),
        (lambda e: adjust.fix(e, ["P1", "P1"]), "twice"),
        (lambda e: adjust.set_handicap(e, 1, 10), "0 to 9"),
        (lambda e: results.enter_outcomes(e, {9: "white"}), "no game at table 9"),
        (lambda e: results.enter_outcomes(e, {1: "win"}), "no result here"),
        (lambda e: results.enter_outcomes(e, {"P7": "win"}), "no game of P7"),
        (lambda e: results.enter_outcomes(e, {"P1": "win", "P4": "win"}), "two different results"),
        (lambda e: rounds.pair(e, 3), "in order"),
        (lambda e: rounds.configure(e, {"system": "schedule"}), "cannot go on"),
        (lambda e: rounds.configure(e, {"ranking": "share"}), "cannot rank"),
        (lambda e: rounds.configure(e, {"bar": "5k", "floor": "1d"}), "below the floor"),
        (lambda e: rounds.configure(e, {"first_day": "3/4/27"}), "2027-01-31"),
        (lambda e: rounds.pair(event_of("mcmahon", {"A": {}, "B": "1k"})), "neither a grade nor a rating: A"),
    ],
)
def test_refusals_name_their_cause(paired, step, words):
    with pytest.raises(PodiumError, match=words):
        step(paired)
