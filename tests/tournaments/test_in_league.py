"""Tournaments in a league, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import podium
from podium.formats.go.files import write_event
from podium.formats.source import Upload
from podium.league.errors import ConflictError, NotFoundError
from podium.league.tournaments.identities import forget_players
from podium.league.tournaments.opened import changes_slowly
from podium.league.tournaments.tournament import Tournament
from podium.store import tournaments as stored
from podium.tournaments.errors import NeedsConsentError
from podium.tournaments.steps import rounds
from tests.support import by_player
from tests.tournaments.made_up import random_tournament


@pytest.fixture
def cup(league):
    """Ann has beaten Cy, and Bo's game against Di is open."""
    made = Tournament.create(league, "Cup", "swiss", rounds=3, game="Go")
    made.register(["Ann", "Bo", "Cy", "Di"])
    made.pair()
    made.enter_outcomes({"Ann": "win"})
    return made


def wins(tournament):
    return {player: count for player, count in by_player(tournament.standings(1), "wins").items() if count}


def test_played_games_feed_the_ratings_and_forfeits_do_not(league, cup):
    cup.enter_outcomes({"Bo": "win!"})
    assert wins(cup) == {"Ann": 1, "Bo": 1}
    assert league.export().select("game", "event", "round", "player", "place").rows() == [
        ("Go", "Cup", "1", "Ann", 1),
        ("Go", "Cup", "1", "Cy", 2),
    ]
    assert by_player(league.leaderboard()) == by_player(podium.rate(league.export(), "elo"))


def test_corrections_and_undone_rounds_reach_the_league(league, cup):
    cup.enter_outcomes({"Cy": "win"}, force=True)
    assert league.leaderboard()["player"][0] == "Cy"
    cup.enter_outcomes({"Cy": "none"}, 1, force=True)
    assert league.export().is_empty()
    cup.enter_outcomes({"Cy": "jigo"})
    assert league.export().select("match", "place").rows() == [(1, 1), (1, 1)]
    cup.configure(game="Baduk", egf_class="B")
    assert league.export().select("game", "class").row(0) == ("Baduk", "B")
    cup.unpair(force=True)
    assert league.leaderboard().is_empty()


def test_corrections_through_the_league_reach_the_tournament(league, cup):
    league.correct(1, ["Cy", "Ann"])
    assert wins(cup) == {"Cy": 1}
    cup.enter_outcomes({"Bo": "win"})
    league.void(1)
    assert wins(cup) == {"Bo": 1}
    cup.configure(rounds=4)
    league.undo(league.log(match=1)["entry"][0])
    assert wins(cup) == {"Bo": 1, "Cy": 1}
    league.correct(1, ["Cy", "Stranger"])  # which makes it another game
    cup.enter_outcomes({"Ann": "win"})
    assert wins(cup) == {"Ann": 1, "Bo": 1}
    assert league.export()["match"].n_unique() == 3


def test_a_game_that_the_league_cannot_rate_leaves_nothing_behind(league):
    league.configure(model="egf")
    pod = Tournament.create(league, "Pod", "swiss-tables")
    pod.register(["A", "B", "C"])
    pod.pair()
    before = pod.event
    with pytest.raises(podium.ModelError):
        pod.enter_table({"A": 10, "B": 7, "C": 3})
    assert (pod.event, league.export().height) == (before, 0)


def test_tables_go_in_with_their_seats_and_scores(league):
    pod = Tournament.create(league, "Pod", "schedule", table=3)
    pod.register(["A", "B", "C"])
    pod.pair()
    pod.enter_table({"A": 10, "B": 7, "C": 7})
    columns = "player", "seat", "place", "score"
    assert sorted(league.export().select(columns).rows()) == sorted(pod.pairings().select(columns).rows())
    league.correct(1, {"A": 5, "B": 7, "C": 9})
    assert pod.standings()["player"].to_list() == ["C", "B", "A"]


def test_renames_and_merges_show_in_the_tournament(league, cup):
    league.rename("Ann", "Anna")
    league.record(["Cyrus", "Bo"])
    league.merge("Cy", "Cyrus")
    assert set(cup.standings()["player"]) == {"Anna", "Bo", "Cyrus", "Di"}
    league.merge("Di", "Anna")
    assert set(cup.standings()["player"]) == {"Anna", "Bo", "Cyrus", "Anna (4)"}
    with pytest.raises(ConflictError, match="one player"):
        cup.register("Cy")


def test_an_anonymised_player_leaves_no_trace(league, cup):
    cup.edit("Ann", surname="Alder", club="Kiel", pin="10000001")
    league.anonymise("Ann")
    shown = write_event(cup.event, "a.xml").data.decode() + league.log().write_csv()
    with league.transaction() as tx:
        forget_players(tx, [1])
        kept = str(stored.entries_of(tx.connection, [1]))
    for secret in ("Ann", "Alder", "Kiel", "10000001"):
        assert secret not in shown + kept
    assert wins(cup) == {"Anonymous 1": 1}


def test_every_change_is_logged_once_with_its_author(league, cup):
    Tournament(league.acting_as("referee"), "cup").withdraw("Di")
    cup.enter_outcomes({"Ann": "win"})  # the same again
    who, summary = league.log().select("who", "summary").row(0)
    assert who == "referee"
    assert "Withdrew #4 from round 2" in summary


def test_desks_enter_results_at_once(location, league):
    Tournament.create(league, "Open", "swiss").register([f"P{number}" for number in range(24)])
    Tournament(league, "Open").pair()

    def enter(desk):
        refused = 0
        with podium.League(location) as own:
            for table in range(1, 13):
                try:
                    Tournament(own, "Open").enter_outcomes({table: "black" if desk else "white"}, 1)
                except NeedsConsentError:
                    refused += 1
        return refused

    with ThreadPoolExecutor(2) as desks:
        assert sum(desks.map(enter, range(2))) == 12
    winners = league.export().filter(place=1)["player"]
    assert sorted(winners) == sorted(wins(Tournament(league, "Open")))
    assert len(winners) == 12


def test_members_bring_their_rating_and_their_last_entry(league):
    league.configure(model="egf")
    first = Tournament.create(league, "First", "macmakko")
    first.register([{"name": "Alder, Ann", "rating": 1912, "club": "Kiel"}, {"name": "Bo", "grade": "2k"}])
    first.pair()
    first.enter_outcomes({"Ann": "win"})
    assert by_player(league.leaderboard()) == by_player(first.rating_changes(), "after")
    second = Tournament.create(league, "Second", "macmakko")
    second.register_members()
    assert by_player(second.players(), "start") == pytest.approx(by_player(league.leaderboard()), abs=1e-3)
    assert second.players().select("surname", "club").row(0) == ("Alder", "Kiel")


def test_a_sheet_can_be_read_again_after_it_has_grown(league):
    made = Tournament.create(league, "Open")
    made.register_sheet(Upload("a.csv", b"name,grade\nAnn,1k\n"))
    assert made.register_sheet(Upload("a.csv", b"name,grade\nAnn,1k\nBo,2k\n")).summary == "Registered Bo."


def test_an_import_is_stored_whole_and_rated_once(league):
    event = random_tournament(1, most_players=20, check=False)
    file = Upload("a.xml", write_event(event, "a.xml").data)
    stored_event = Tournament.from_file(league, file).event
    plain = tuple(replace(entrant, player=None, extra={}) for entrant in stored_event.entrants)
    assert replace(stored_event, entrants=plain, extra={}) == event
    games = sum(bool(game.finish) for one in event.rounds for game in one.games)
    assert "already" in Tournament.from_file(league, file, "Copy").remarks[-1]
    assert league.export().height == 2 * games
    with pytest.raises(ConflictError, match="already"):
        Tournament.from_file(league, file, "copy")
    assert Tournament.overview(league)["name"].to_list() == ["Copy", "Test"]


@pytest.mark.parametrize("keep_games", [False, True])
def test_deleting(league, cup, keep_games):
    with pytest.raises(NeedsConsentError):
        cup.delete()
    cup.delete(keep_games=keep_games, force=True)
    assert league.export().height == 2 * keep_games
    with pytest.raises(NotFoundError):
        cup.standings()


def test_pairing_keeps_no_writer_waiting_and_takes_in_what_they_wrote(league, cup):
    cup.enter_outcomes({"Bo": "win"})
    calls = []

    def interrupted(event):
        calls.append(event)
        if len(calls) == 1:
            with ThreadPoolExecutor(1) as other_desk:
                other_desk.submit(cup.register, ["Ed", "Flo"]).result(timeout=20)
        return rounds.pair(event)

    changes_slowly(interrupted)(cup)
    assert [len(event.entrants) for event in calls] == [4, 6]
    assert cup.pairings(2).height == 3


def test_a_step_that_was_rolled_back_is_never_shown(league, cup):
    def abandoned():
        with league.transaction():
            cup.enter_outcomes({"Bo": "win"})
            assert wins(cup) == {"Ann": 1, "Bo": 1}
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        abandoned()
    cup.enter_outcomes({"Di": "win"})
    assert wins(cup) == {"Ann": 1, "Di": 1}


def test_an_old_list_of_entries_does_not_bring_back_an_erased_name(league, cup):
    league.anonymise("Ann")
    with pytest.raises(ConflictError, match="before 'Anonymous 1' was anonymised"):
        cup.register_sheet(Upload("entries.csv", b"name\nAnn\nBo\nCy\nDi\n"))
    cup.register_sheet(Upload("entries.csv", b"name\nAnonymous 1\nBo\nCy\nDi\nEd\n"))
    assert [entrant.name for entrant in cup.event.entrants] == ["Anonymous 1", "Bo", "Cy", "Di", "Ed"]


@pytest.mark.parametrize("last", ["the tournament", "its game", "the rule"])
def test_tables_follow_the_rule_of_their_game(league, last):
    if last != "the rule":
        league.set_game("Hearts", lowest_wins=True)
    night = Tournament.create(league, "Night", "swiss-tables", game="" if last == "its game" else "hearts")
    night.configure(game="hearts")
    night.register(["Ann", "Bo", "Cy", "Di"])
    night.pair()
    league.set_game("Hearts", lowest_wins=True)
    night.enter_table({"Ann": 90, "Bo": 20, "Cy": 10, "Di": 5})
    assert night.standings()["player"].to_list() == ["Di", "Cy", "Bo", "Ann"]
    assert league.match(1)["summary"].startswith("1. Di")
    with pytest.raises(ConflictError, match="the lowest score wins"):
        Tournament.create(league, "Other", "schedule", game="Hearts", lowest_wins=False)
