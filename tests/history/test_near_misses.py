from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import podium
from podium.history.near_misses import name_remarks, near_misses, similar_names
from tests.support import results


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Renée", "Renee"),
        ("Jørn", "Jörn"),
        ("Mei Lin", "Lin, Mei"),
        ("Mei Lin", "MeiLin"),
        ("Michael", "Micheal"),
        ("Ann", "Anne"),
        ("Marc", "Mark"),
        ("O'Brien", "OBrien"),
        ("bot-1", "bot 1"),
    ],
)
def test_near_misses(a, b):
    assert similar_names(a, ["Zed", b]) == [b]
    assert near_misses([a, "Zed", b]) == [(a, b)]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("p017", "p018"),
        ("bot-1", "bot-2"),
        ("robot", "robot2"),
        ("007", "7"),
        ("Dan", "Jan"),
        ("Anna K", "Anna L"),
        ("Rovers II", "Rovers III"),
        ("Renée", "renée "),
        ("🙂", "🎲"),
    ],
)
def test_no_near_misses(a, b):
    assert similar_names(a, [b]) == near_misses([a, b]) == []


@given(st.lists(st.text("abé 1", min_size=1, max_size=7), max_size=25, unique=True))
def test_the_index_finds_what_comparing_every_pair_finds(names):
    assert near_misses(names) == [(a, b) for a, b in combinations(names, 2) if similar_names(a, [b])]


def test_remarks_say_what_was_merged_and_what_was_not():
    merged, apart = name_remarks(podium.read(results({"Renée": 1, "Bo": 2}, {"renée": 1, "Renee": 2})))
    assert "one player: 'Renée' and 'renée'" in merged
    assert "different players: 'Renee' and 'Renée'" in apart
    assert name_remarks(podium.read(results({"Ann": 1, "Bo": 2}))) == []
