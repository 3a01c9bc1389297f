"""Real events, against OpenGotha's standings and the pairings that were played."""

from dataclasses import replace

import polars as pl
import pytest

from podium.formats.go.files import read_event
from podium.tournaments.reports.standings import standings
from podium.tournaments.steps import rounds
from tests.tournaments.real import EVENTS, repairing

FIGURES = ["wins", "score", "sos", "sosos", "sodos", "sos1", "sos2"]


@pytest.mark.parametrize("name", EVENTS)
def test_standings_equal_opengothas(shared, name):
    event = read_event(shared / "go/opengotha" / f"{name}.xml").event
    if name == "egc2024-partial":  # of its two byes in round 1, OpenGotha keeps the last
        first = event.rounds[0]
        assert [game.is_bye for game in first.games].count(True) == 2
        lost = next(g for g in first.games if g.is_bye and not event.names(g.players)[0].startswith("Cesutu"))
        event = event.with_round(1, first.with_games(game for game in first.games if game != lost))
    expected = pl.read_csv(shared / "go/opengotha" / f"{name}.standings.csv").with_columns(
        pl.col("player").str.replace_all(r"\s+", " ").str.strip_chars()
    )
    ours = expected.select("player").join(standings(event), "player", maintain_order="left")
    assert ours.height == expected.height == len(event.entrants)
    assert ours.select(FIGURES).rows() == expected.select(FIGURES).rows()
    assert ours["rank"].is_sorted()


@pytest.mark.parametrize("name", ["congreso2020", "frioul2018", "toulouse2024", "veterans2021"])
def test_pairing_again_is_no_worse_than_what_was_played(shared, name):
    played, ours = repairing(read_event(shared / "go/opengotha" / f"{name}.xml").event)
    assert all(mine <= theirs for mine, theirs in zip(ours, played, strict=True))


def test_a_half_paired_congress_is_continued(shared):
    event = read_event(shared / "go/opengotha/egc2024-partial.xml").event
    by_hand = event.rounds[1].games
    step = rounds.pair(event)
    assert step.round == 2
    assert set(by_hand) < set(step.event.rounds[1].games)
    assert not step.event.waiting(2)
    assert replace(step.event, rounds=event.rounds).entrants == event.entrants
