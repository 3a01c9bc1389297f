from itertools import permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import podium
from podium.league.boards.splitting import fair_tables, fair_teams

RATINGS = [2210, 1985, 1870, 1700, 1655, 1540, 1500, 1410, 1230, 905]
NAMES = [f"P{at}" for at in range(len(RATINGS))]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with podium.League.create(tmp_path_factory.mktemp("club") / "club.podium", model="elo") as league:
        league.import_start(pl.DataFrame({"player": NAMES, "rating": RATINGS}))
        yield league


def test_equals_sit_together_at_tables_of_nearly_one_size(club):
    split = fair_tables(club, NAMES[::-1], 4)
    assert split["player"].to_list() == NAMES
    assert split["table"].to_list() == [1, 1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert split.drop("player").group_by("table").sum()["win"].to_list() == pytest.approx([1, 1, 1])


def test_the_last_named_sits_out_of_a_game_for_two(club):
    assert fair_tables(club, ["P3", "Guest", "P0"], 2).select("table", "player").rows() == [
        (1, "P3"),
        (1, "Guest"),
        (None, "P0"),
    ]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(NAMES), min_size=4, max_size=7, unique=True), st.integers(3, 4))
def test_mixed_tables_are_as_even_as_any_seating(club, players, size):
    split = fair_tables(club, players, size, mixed=True)
    tables, ratings = split["table"].to_numpy() - 1, split["rating"].to_numpy()

    def spread(seating):
        return np.var(np.bincount(seating, ratings) / np.bincount(seating))

    assert sorted(split["player"]) == sorted(players)
    assert spread(tables) == pytest.approx(min(map(spread, set(permutations(tables)))))


@pytest.mark.parametrize("model", ["elo", "thurstone"])
def test_no_other_two_teams_have_closer_chances(club, model):
    with club.preview.transaction():
        club.configure(model=model, settings={"beta": 400} if model == "thurstone" else {})
        players = NAMES[:5]
        closest = min(
            abs(club.predict([[*o[:2]], [*o[2:]]])["win"][0] - 0.5)
            for o in permutations(players)
            if o[0] < o[1] and o[2] < o[3] < o[4]
        )
        assert abs(fair_teams(club, players)["win"][0] - 0.5) == pytest.approx(closest)


@pytest.mark.parametrize(("players", "teams"), [(["P0"], 2), (["P0", "P1"], 3), (["P0", "p0"], 2)])
def test_an_impossible_split_is_refused(club, players, teams):
    with pytest.raises(podium.PodiumError):
        fair_teams(club, players, teams)
