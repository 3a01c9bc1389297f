"""Events with three or more at a table."""

from collections import Counter
from itertools import combinations

import pytest

from podium.tournaments.errors import TournamentError
from podium.tournaments.reports.explain import explain
from podium.tournaments.reports.standings import standings
from podium.tournaments.steps import adjust, entries, results, rounds
from podium.tournaments.steps.cutting import cut
from podium.tournaments.steps.details import new_entrant
from tests.support import by_player
from tests.tournaments.made_up import event_of


def finished(event, best_first=sorted):
    for game in event.rounds[-1].games:
        if game.is_open:
            scores = {player: 10 - at for at, player in enumerate(best_first(game.players))}
            event = results.enter_table(event, scores).event
    return event


def repeats(event):
    met = Counter(
        pair for one in event.rounds for g in one.games for pair in combinations(sorted(g.players), 2)
    )
    return sum(met.values()) - len(met)


def test_a_schedule_is_planned_once_for_all_rounds():
    event = event_of("schedule", 16, rounds=5)
    at_once = rounds.pair_all(event).event
    for _ in range(5):
        event = finished(rounds.pair(event).event)
    assert repeats(event) == 0
    assert [one.game_of.keys() for one in event.rounds] == [one.game_of.keys() for one in at_once.rounds]
    assert standings(event).select("player", "score", "wins").row(0) == ("P1", 15, 5)


def test_a_schedule_follows_a_changing_field():
    event = finished(rounds.pair(event_of("schedule", 16, rounds=3)).event)
    event = entries.register(entries.withdraw(event, "P2").event, [new_entrant("A"), new_entrant("B")]).event
    event = rounds.pair_all(event).event
    assert event.rounds[2].game_of.keys() == set(range(1, 19)) - {2}
    assert repeats(event) == 0


def test_swiss_tables_bring_the_winners_together():
    event = finished(rounds.pair(event_of("swiss-tables", 16)).event)
    winners = {min(game.players) for game in event.rounds[0].games}
    event = rounds.pair(event).event
    assert set(event.rounds[1].games[0].players) == winners
    assert "similar scores" in explain(event, 1)[1]


def test_points_are_pooled_in_a_tie_and_the_catan_way_ranks_by_wins_first():
    event = adjust.fix(event_of("swiss-tables", 7, points="5,3,2,1"), ["P1", "P2", "P3"]).event
    event = results.enter_table(rounds.pair(event).event, {"P1": 10, "P2": 5, "P3": 5}).event
    event = results.enter_table(event, {"P4": 10, "P5": 10, "P6": 9, "P7": 2}, winner="P5").event
    assert by_player(standings(event), "score") == {
        "P1": 5,
        "P5": 5,
        "P4": 3,
        "P2": 2.5,
        "P3": 2.5,
        "P6": 2,
        "P7": 1,
    }
    catan = standings(rounds.configure(event, {"ranking": "catan"}).event)
    assert catan["player"].to_list() == ["P1", "P5", "P4", "P6", "P2", "P3", "P7"]
    assert catan["share"][0] == pytest.approx(100 * 10 / (20 + 20 / 3))


def test_the_lowest_score_can_win():
    event = rounds.pair(event_of("schedule", 3, table=3, lowest_wins=True, ranking="victory_points")).event
    event = results.enter_table(event, {"P1": 80, "P2": 70, "P3": 75}).event
    assert standings(event).select("player", "victory_points", "wins").row(0) == ("P2", 70, 1)


def test_a_cut_to_semi_finals_and_a_final_decides_the_top():
    event = finished(rounds.pair(event_of("swiss-tables", 12, rounds=1)).event)
    before = standings(event)["number"].to_list()
    event = cut(event, 8).event
    assert event.rounds[1].game_of.keys() == set(before[:8])
    with pytest.raises(TournamentError, match="Results are missing"):
        cut(event)
    assert rounds.unpair(event).event.rules.rounds == 1
    event = finished(cut(finished(event)).event, lambda players: sorted(players, reverse=True))
    after = standings(event)["number"].to_list()
    assert after[:4] == sorted(event.rounds[2].game_of, reverse=True)
    assert after[8:] == before[8:]
