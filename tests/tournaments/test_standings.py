import pytest

from podium.tournaments.reports.standings import cross_table, standings
from podium.tournaments.steps import entries, rounds
from podium.tournaments.steps.details import new_entrant
from tests.support import by_player
from tests.tournaments.made_up import event_of, played


def tiny_cup(**settings):
    event = event_of(
        "mcmahon", {"Ann": "2k", "Bo": "3k", "Cy": {"grade": "5k", "absent": 1}}, bar="1d", **settings
    )
    event = played(event, ("Ann", "Bo", "white"))
    return played(event, ("Ann", "Cy", "white"), "Bo")


def test_scores_and_tie_breaks_by_hand():
    table = standings(tiny_cup())
    assert by_player(table, "score") == {"Ann": 30, "Bo": 28, "Cy": 25}  # Cy's half point is rounded down
    assert by_player(table, "sos") == {"Ann": 28 + 25, "Bo": 30 + 27, "Cy": 25 + 30}
    assert by_player(table, "sosos") == {"Ann": 57 + 55, "Bo": 53 + 2 * 27, "Cy": 2 * 25 + 53}
    assert by_player(standings(tiny_cup(round_down=False)), "score")["Cy"] == 25.5
    assert by_player(standings(tiny_cup(unplayed_half=True)), "sos")["Ann"] == 27.5 + 25.5
    assert by_player(standings(tiny_cup(), 1), "score") == {"Ann": 29, "Bo": 27, "Cy": 25}


def test_the_cross_table_reads_like_a_wall_list():
    assert cross_table(tiny_cup()).select("round_1", "round_2").rows() == [
        ("2+/w0", "3+/w0"),
        ("1-/b0", "0+"),
        ("0=", "1-/b0"),
    ]


def test_a_late_entrant_was_absent_and_absences_to_come_do_not_count_yet():
    event = entries.register(tiny_cup(), [new_entrant("Di", grade="9k")]).event
    event = entries.withdraw(event, "Ann").event
    assert by_player(standings(event), "score") == {"Ann": 30, "Bo": 28, "Cy": 25, "Di": 22}


@pytest.mark.parametrize(
    ("edition", "uncorrected", "corrected"),
    [
        ("2021", (2010.746, 1990.763), (2010.096, 1991.190)),
        ("legacy", (2013.716, 1986.716), (2012.026, 1988.035)),
    ],
)
def test_macmakko_shows_the_worked_ratings(edition, uncorrected, corrected):
    event = event_of("macmakko", {"A": 2000, "B": "1k"}, edition=edition)
    table = standings(played(event, ("B", "A", "black")))
    assert table["start"].to_list() == [2000, 2000]
    assert table["unrated"].to_list() == [False, True]
    assert table["uncorrected"].to_list() == pytest.approx(uncorrected, abs=1e-3)
    assert table["corrected"].to_list() == pytest.approx(corrected, abs=1e-3)


def test_macmakko_caps_starts_at_the_bar_and_rates_no_forfeit():
    event = played(event_of("macmakko", {"A": 2600, "B": 1900}, bar="1d"), ("A", "B", "black!"))
    assert standings(event).select("player", "corrected", "wins").rows() == [("A", 2100, 0), ("B", 1900, 1)]


def test_the_direct_encounter_decides_a_round_robin_before_sodos():
    event = played(event_of("swiss", 4), ("P1", "P2", "black"), ("P3", "P4", "black"))
    event = played(event, ("P1", "P3", "white"), ("P2", "P4", "white"))
    event = played(event, ("P1", "P4", "white"), ("P2", "P3", "black"))
    event = rounds.configure(event, {"ranking": "score,direct,sodos"}).event
    assert standings(event).select("rank", "player").rows() == [(1, "P2"), (2, "P1"), (3, "P4"), (4, "P3")]


@pytest.mark.parametrize("figure", ["direct", "direct_chain"])
def test_a_circle_of_wins_shares_the_rank(figure):
    event = event_of("swiss", 3, ranking=f"score,{figure}")
    for winner, loser, free in ("P1", "P2", "P3"), ("P2", "P3", "P1"), ("P3", "P1", "P2"):
        event = played(event, (winner, loser, "white"), free)
    assert standings(event)["rank"].to_list() == [1, 1, 1]


def test_categories_rank_and_pair_apart():
    players = {"A": "1d", "B": "5k", "C": "2d", "D": "6k"}
    event = rounds.pair(event_of("swiss", players, categories="1d", ranking="category,wins")).event
    assert {frozenset(game.players) for game in event.rounds[0].games} == {
        frozenset({1, 3}),
        frozenset({2, 4}),
    }
    assert standings(event)["category"].to_list() == [1, 1, 2, 2]
