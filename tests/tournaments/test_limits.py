"""Each stated limit refuses what is just past it, and takes what is just inside where that is quick."""

import pytest

from podium import PodiumError
from podium.formats.go.files import read_event
from podium.formats.source import Upload
from podium.tournaments.event import Entrant, Event
from podium.tournaments.rules import changed_rules, default_rules
from podium.tournaments.steps import entries, rounds


def event_of(system, players):
    return Event("Open", default_rules(system), tuple(Entrant(f"P{n}", n) for n in range(1, players + 1)))


@pytest.mark.parametrize(("system", "most"), [("swiss", 5000), ("swiss-tables", 2000)])
def test_players(system, most):
    full = entries.register(event_of(system, most - 1), [Entrant("Last")]).event
    with pytest.raises(PodiumError, match=f"at most {most:,} players"):
        entries.register(full, [Entrant("One more")])


@pytest.mark.parametrize(
    ("system", "name", "most"),
    [("swiss", "rounds", 200), ("schedule", "rounds", 100), ("schedule", "table", 40)],
)
def test_settings(system, name, most):
    assert getattr(changed_rules(default_rules(system), {name: most}), name) == most
    with pytest.raises(PodiumError, match=str(most)):
        changed_rules(default_rules(system), {name: most + 1})


def test_a_round_robins_rounds():
    assert rounds.pair(event_of("round-robin", 200)).event.rules.rounds == 199
    with pytest.raises(PodiumError, match="would take 201 rounds"):
        rounds.pair(event_of("round-robin", 201))


@pytest.mark.parametrize(
    ("name", "piece", "count", "limit"),
    [
        ("a.xml", b"<", 300_001, "300,000 tags"),
        ("a.h9", b"\n", 50_001, "50,000 lines"),
        ("a.h9", b"x", 3_000_001, "3,000,000 characters"),
    ],
)
def test_files(name, piece, count, limit):
    with pytest.raises(PodiumError, match=limit):
        read_event(Upload(name, piece * count))
