"""Copies of one tournament, taken at different times and brought in by either door."""

import pytest

import podium
from podium.formats.source import Upload
from podium.league.errors import ConflictError
from tests.league.helpers import assert_equals_replay, duels_in


def play_round(cup):
    cup.pair()
    event = cup.event
    cup.enter_outcomes({event.entrant(game.players[0]).name: "win" for game in event.rounds[-1].games})


def swiss(league, **settings):
    cup = podium.Tournament.create(league, "Cup", "swiss", rounds=5, **settings)
    cup.register(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"])
    return cup


def copy_of(cup):
    return Upload("cup.xml", cup.export("cup.xml")[0])


@pytest.fixture(scope="module", params=[{}, {"first_day": "2026-05-02"}])
def after(request, tmp_path_factory):
    """The file after each round."""
    with podium.League.create(tmp_path_factory.mktemp("desk") / "desk.podium") as league:
        cup, files = swiss(league, **request.param), {}
        for number in range(1, 6):
            play_round(cup)
            files[number] = copy_of(cup)
        return files


@pytest.mark.parametrize("rounds", [(4, 5), (2, 5), (5, 2), (1, 2, 4, 5)])
def test_another_copy_adds_only_its_further_games(league, after, rounds):
    copies = [podium.Tournament.from_file(league, after[number], f"Copy {number}") for number in rounds]
    assert len(duels_in(league)) == 20
    assert league.import_results(after[5]).added == 0
    min(copies, key=lambda copy: copy.name).delete(force=True)
    assert len(duels_in(league)) == 20
    assert_equals_replay(league)


def test_an_event_whose_games_were_imported_can_be_continued(league, after):
    league.import_results(after[2])
    play_round(podium.Tournament.from_file(league, after[2]))
    assert len(duels_in(league)) == 12
    assert league.import_results(after[5]).added == 8
    assert_equals_replay(league)


def test_the_leagues_corrections_outrank_a_later_copy(league, after):
    podium.Tournament.from_file(league, after[4], "Early")
    league.void(1)
    late = podium.Tournament.from_file(league, after[5], "Late")
    assert len(duels_in(league)) == 19
    assert sum(bool(game.finish) for game in late.event.rounds[0].games) == 3
    assert any("league's result" in remark for remark in late.remarks)


@pytest.mark.parametrize("settings", [{}, {"first_day": "2026-05-02"}])
def test_a_tournaments_own_export_adds_nothing(league, settings):
    play_round(cup := swiss(league, **settings))
    assert league.import_results(copy_of(cup)).added == 0


def test_the_same_games_on_another_day_are_another_event(league, after):
    for day in ("2026-06-06", "2026-06-13"):
        podium.Tournament.from_file(league, after[2], day, first_day=day, last_day=day)
    assert len(duels_in(league)) == 16


def test_saying_that_a_copy_is_rated_adds_no_second_one(league, after):
    league.import_results(after[2])
    podium.Tournament.from_file(league, after[2], "At once", rated="yes")
    later = podium.Tournament.from_file(league, after[4], "Later", rated="no")
    assert len(duels_in(league)) == 8
    for rated, games in (("yes", 16), ("no", 8), ("yes", 16)):  # the imported eight count throughout
        later.configure(rated=rated)
        assert len(duels_in(league)) == games
    assert sum(bool(game.finish) for game in later.event.games.values()) == 16
    assert_equals_replay(league)


def test_tournaments_keep_their_games_when_the_import_that_they_shared_is_undone(league, after):
    league.import_results(after[2])
    entry = league.log()["entry"][0]
    copies = [podium.Tournament.from_file(league, after[4], name) for name in ("One", "Two")]
    before = [copy.standings() for copy in copies]
    league.undo(entry)
    assert all(copy.standings().equals(table) for copy, table in zip(copies, before, strict=True))
    assert len(duels_in(league)) == 16
    assert league.import_results(after[2]).added == 0
    assert_equals_replay(league)


@pytest.mark.parametrize("name", ["cup.xml", "cup.h9"])
def test_an_old_copy_does_not_bring_back_an_erased_name(league, name):
    play_round(cup := swiss(league))
    old = Upload(name, cup.export(name)[0])
    league.anonymise("Ann")
    with pytest.raises(ConflictError, match="before 'Anonymous 1' was anonymised"):
        podium.Tournament.from_file(league, old, "Again")
    podium.Tournament.from_file(league, copy_of(cup), "Again")
    assert (len(duels_in(league)), league.knows("Ann")) == (4, False)
