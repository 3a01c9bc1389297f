from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

import podium
from podium.league.contests.contest import Contest
from podium.league.contests.recording import record_posted
from podium.league.contests.scheduling import hand_out_posted
from podium.league.errors import ConflictError, NotFoundError
from podium.league.matches.posting import Postbox
from tests.contests.helpers import TEAMS, new_contest, run_races
from tests.support import by_player, simulated


def test_the_standings_are_the_monaco_procedure_on_the_races(league):
    league.record(["Flash", "Apex"])  # no race of the contest
    contest = run_races(new_contest(league), 60)
    expected = podium.payout(league.export().filter(pl.col("event") == "Cup").drop("score", "seat"), 1000)
    assert contest.standings().select("player", "rating", "amount").equals(expected)
    assert contest.situation().outcome.races == 60


def test_workers_that_ask_at_once_get_races_of_their_own(league, location):
    new_contest(league)

    def work(_):
        with podium.League(location) as own:  # as another process would
            contest = Contest(own, "cup")
            return [race for _ in range(3) for race in contest.next_races()]

    with ThreadPoolExecutor(4) as workers:
        races = [race for found in workers.map(work, range(4)) for race in found]
    assert sorted(race.race for race in races) == list(range(1, 13))
    assert min(Counter(name for race in races for name in race.players).values()) >= 4
    assert Contest(league, "Cup").awaited_races() == sorted(races)


def test_a_race_counts_once_and_keeps_its_seats(league):
    contest = new_contest(league)
    (race,) = contest.next_races()
    order = race.players[::-1]
    assert [contest.record(order, race=race.race).repeated for _ in range(2)] == [False, True]
    assert [row["seat"] for row in league.match(1)["results"]] == [3, 2, 1]
    assert contest.awaited_races() == []
    with pytest.raises(ConflictError, match="another result"):
        contest.record(race.players, race=race.race)
    with pytest.raises(ConflictError, match="is between"):
        contest.record([*order[:2], "Stranger"], race=race.race)
    with pytest.raises(NotFoundError, match="no race 2"):
        contest.record(order, race=2)
    assert not league.knows("Stranger")


def test_a_batch_is_all_or_nothing(league):
    contest = new_contest(league)
    with pytest.raises(podium.InputError, match="Item 1 of the batch"):
        contest.record_all([{"results": TEAMS[:3]}, {"results": [TEAMS[:2], TEAMS[2]]}])
    assert contest.situation().outcome is None


def test_a_new_version_starts_afresh_and_a_late_result_stays_with_the_old(league):
    contest = Contest.create(league, "Cup", 1000, size=2)
    contest.enter(["A", "B"])
    first, late, _ = contest.next_races(3)
    contest.record(["A", "B"], race=first.race)
    assert [contest.resubmit("A", 2), contest.resubmit("A", 2)] == [2, 2]
    contest.record(["A", "B"], race=late.race)
    contest.record(["A", "B"], versions={"A": 1})
    assert contest.standings().select("player", "version", "races").row(0) == ("A", 1, 3)
    assert contest.entrants().row(0) == ("A", 2, 0, 200, 3, False)

    b, (race,) = by_player(contest.standings())["B"], contest.next_races()
    assert {seat.player: seat.version for seat in race.seats} == {"A": 2, "B": 1}
    contest.record(["A", "B"], race=race.race)
    from_1500 = 1500 + 32 * (1 - 1 / (1 + 10 ** ((b - 1500) / 400)))
    assert contest.standings().row(0) == (1, "A", 2, 1, pytest.approx(from_1500, abs=0.001), 1000)
    assert contest.results().filter(player="A")["version"].to_list() == [1, 1, 1, 2]
    with pytest.raises(ConflictError, match="The next is 3"):
        contest.resubmit("A", 5)
    with pytest.raises(podium.InputError, match="version"):
        contest.record(["A", "B"], versions={"A": 3})


def test_a_new_version_and_a_late_entrant_are_raced_at_once(league):
    contest = run_races(new_contest(league), 120)
    contest.resubmit("Flash")
    assert sum("Flash" in race.players for race in contest.next_races(5)) >= 4
    contest.enter("Gale")
    assert all("Gale" in race.players for race in contest.next_races(10))


def test_a_withdrawn_team_is_neither_raced_nor_paid(league):
    contest = run_races(new_contest(league), 30)
    before = by_player(contest.standings())
    contest.withdraw("Apex")
    assert by_player(contest.standings()) == {name: before[name] for name in TEAMS[1:]}
    assert all("Apex" not in race.players for race in contest.next_races(20))
    contest.enter("apex")
    assert by_player(contest.standings()) == before


def test_a_contest_over_matches_that_the_league_has_already(league):
    races = simulated(30, size=3).drop("score")
    league.import_results(races)
    league.set_season("Early", "2026-01-01", "2026-01-05")
    whole = Contest.create(league, "All", 100, all_matches=True, model="batch", shares="2/1")
    assert (
        whole.standings()
        .select("player", "rating", "amount")
        .equals(podium.payout(races, 100, model="batch", shares="2/1"))
    )
    early = Contest.create(league, "Early", 100, season="early")
    assert early.situation().outcome.races == 15
    with pytest.raises(ConflictError, match="outside the season"):
        early.record(["P001", "P002"])


def test_terms_change_one_at_a_time(league):
    contest = new_contest(league, k=16, window=100)
    contest.configure(pool="5.50", exponent=1)
    terms = contest.summary().terms
    assert (terms.pool, terms.model_settings["k"], terms.rule_settings) == (
        "5.50",
        16,
        {"window": 100, "exponent": 1},
    )
    contest.configure(shares="2/1", model="batch")
    assert (contest.summary().terms.rule, "k" in contest.summary().terms.model_settings) == ("shares", False)
    assert league.log(limit=1)["summary"][0].startswith("Changed contest")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("cup", {}, "already"),
        ("a/b", {}, "slash"),
        ("New", {"size": 1}, "size"),
        ("New", {"model": "glicko2"}, "whole events"),
        ("New", {"windw": 3}, "no setting"),
    ],
)
def test_bad_contests_are_refused(league, name, options, words):
    new_contest(league)
    with pytest.raises(podium.PodiumError, match=words):
        Contest.create(league, name, 1, **options)
    assert [one.name for one in Contest.overview(league)] == ["Cup"]


def test_too_few_entrants_and_deleting(league):
    contest = new_contest(league, size=7)
    with pytest.raises(ConflictError, match="takes 7 teams, and there are 6"):
        contest.next_races()
    contest.delete()
    with pytest.raises(ConflictError, match="kept for good"):
        run_races(new_contest(league), 1).delete()


def test_a_preview_hands_out_nothing(league):
    contest = new_contest(league)
    Contest(league.preview, "Cup").next_races(5)
    assert [race.race for race in contest.next_races(2)] == [1, 2]


@pytest.mark.parametrize(
    ("given", "options", "places"),
    [
        (["B", "A"], {"failed": "C"}, {"B": 1, "A": 2, "C": 3}),
        ({"A": -5, "B": -9}, {"failed": ["C"]}, {"A": 1, "B": 2, "C": 3}),
        ({"A": 61.2, "B": 59.0, "C": 0}, {"failed": ["c"], "lowest_wins": True}, {"B": 1, "A": 2, "C": 3}),
        ({"A": 3, "B": None, "C": None}, {"failed": ["B", "C"]}, {"A": 1, "B": 2, "C": 2}),
        (["A", "B"], {"winner": "B", "failed": ["C"]}, {"B": 1, "A": 2, "C": 3}),
        (None, {"failed": ["A", "B", "C"]}, {"A": 1, "B": 1, "C": 1}),
    ],
)
def test_bots_that_crashed_share_the_last_place(league, given, options, places):
    contest = Contest.create(league, "Cup", 1)
    contest.enter(["A", "B", "C"])
    contest.next_races()
    assert [contest.record(given, race=1, **options).repeated for _ in range(2)] == [False, True]
    assert by_player(contest.results(), "place") == places


def test_a_missing_result_is_not_taken_for_a_crash(league):
    contest = new_contest(league)
    (race,) = contest.next_races()
    one, other, third = race.players
    for given in ([one, other], {one: 2, other: 1, third: None}):
        with pytest.raises(podium.InputError, match="crashed, name it in `failed`"):
            contest.record(given, race=1)
    with pytest.raises(podium.InputError, match="has no result"):
        contest.record({one: 2, other: None}, failed=third, race=1)


def test_a_version_that_was_not_handed_out_is_refused(league):
    contest = Contest.create(league, "Cup", 1, size=2)
    contest.enter(["A", "B"])
    contest.next_races()
    contest.resubmit("A")
    with pytest.raises(ConflictError, match="is for version 1 of 'A'"):
        contest.record(["A", "B"], race=1, versions={"A": 2})
    assert not contest.record(["A", "B"], race=1, versions={"A": 1, "B": 1}).repeated


def test_a_team_that_leaves_before_it_has_raced_is_gone_unless_a_result_comes(league):
    contest = new_contest(league, size=6)
    (race,) = contest.next_races()
    for _ in range(2):
        contest.withdraw("Apex")
    assert contest.entrants()["player"].to_list() == TEAMS[1:]
    contest.record(TEAMS, race=race.race)
    assert [team.player for team in contest.close().withdrawn] == ["Apex"]


def test_the_standings_say_what_speaks_against_closing(league):
    contest = run_races(new_contest(league), 60)
    assert contest.situation().notices == []
    contest.resubmit("Flash")
    contest.resubmit("Ember")
    contest.record(["Flash", "Apex"])
    contest.next_races(2)
    assert contest.situation().notices == [
        "Races that still await a result: 2.",
        "Ranked by an older version, as the newest has not raced: 'Ember'.",
        "Ranked on far fewer races than the others: 'Flash' (1).",
    ]


def test_posted_races_share_a_commit_and_a_bad_one_fails_alone(league):
    contest, postbox = new_contest(league), Postbox(league)
    races = [{"race": race.race, "results": race.players} for race in contest.next_races(3)]
    with league.transaction():  # so that they wait together
        sent = [
            postbox.send("W", ("cup", race), record_posted) for race in (*races, races[0], {"results": []})
        ]
        asked = [postbox.send("W", (name, 2), hand_out_posted) for name in ("Cup", "Nope", "Cup")]
    assert [(one.result().match, one.result().repeated) for one in sent[:4]] == [
        (1, False),
        (2, False),
        (3, False),
        (1, True),
    ]
    assert isinstance(sent[4].exception(), podium.InputError)
    assert isinstance(asked[1].exception(), NotFoundError)
    assert asked[0].result() + asked[2].result() == contest.awaited_races()


def test_limits_of_teams_and_races(league, monkeypatch):
    contest = new_contest(league)
    with pytest.raises(podium.LimitError, match="3,000 teams, not 3,001"):
        contest.enter(map(str, range(2995)))
    with pytest.raises(podium.InputError, match="to 1,000"):
        contest.configure(size=1001)
    with pytest.raises(podium.InputError, match="to 10,000"):
        contest.next_races(10_001)
    assert (contest.entrants().height, contest.count_awaited()) == (6, 0)

    monkeypatch.setattr("podium.league.contests.scheduling.MAX_SEATS_AWAITED", 30)
    races = contest.next_races(10)
    assert contest.awaited_races(2) == races[-2:]
    with pytest.raises(podium.LimitError, match="while 10 await"):
        contest.next_races()
    contest.record(races[0].players, race=1)
    assert contest.next_races()[0].race == 11
