"""What holds for every model."""

import math
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import podium
from podium.ratings.registry import find_model, model_names
from podium.ratings.replay import can_continue, replay
from podium.ratings.state import State, first_state
from tests.support import by_player, results, start

every_model = pytest.mark.parametrize("model", model_names())
NAMES = list("ABCDEFGH")


@st.composite
def leagues(draw, model):
    """Up to 30 matches, a few a day, with ties and, where the model takes them, tables and teams."""
    duels = find_model(model).duels_only
    rows, day = [], 0
    for match in range(draw(st.integers(1, 30))):
        day += draw(st.integers(0, 1))
        seated = draw(st.permutations(NAMES))[: 2 if duels else draw(st.integers(1, 6))]
        teams = [at if duels else draw(st.integers(0, 4)) for at in range(len(seated))]
        scores = {team: draw(st.integers(0, 3)) for team in sorted(set(teams))}
        when = {"match": match, "date": date(2026, 1, 1) + timedelta(day), "round": day + 1}
        rows += [
            when | {"player": player, "team": team, "seat": team + 1, "score": scores[team]}
            for player, team in zip(seated, teams, strict=True)
        ]
    return pl.DataFrame(rows)


@every_model
@given(st.data())
def test_row_order_inside_a_match_is_irrelevant_and_results_are_finite(model, data):
    table = data.draw(leagues(model))
    shuffled = table.sample(fraction=1, shuffle=True, seed=1).sort("match", maintain_order=True)
    one, other = podium.rate(table, model), podium.rate(shuffled, model)
    assert one.leaderboard.equals(other.leaderboard)
    assert one.changes.equals(other.changes)
    assert one.changes.height == table.height
    assert one.leaderboard["games"].sum() == table.height
    for frame in (one.leaderboard, one.changes):
        assert np.isfinite(frame.select(pl.col(pl.Float64)).to_numpy()).all()


@pytest.mark.parametrize("model", [name for name in model_names() if find_model(name).incremental])
@settings(max_examples=20)  # each reads a table for every match
@given(st.data())
def test_a_bulk_replay_equals_one_period_at_a_time(model, data):
    table, chosen = data.draw(leagues(model)), find_model(model)
    whole = podium.read(table)
    first, roster = first_state(chosen, whole.roster)
    state, seen = first.copy(), 0
    for period in table.partition_by("match" if chosen.period == "match" else "date"):
        seen += period.height
        history = podium.read(period)
        source = state
        if not can_continue(chosen, state, len(history)):
            history, source = podium.read(table.head(seen)), first
        numbers = [roster.find(name) for name in history.roster.names]
        done = replay(chosen, history, State(source.players[numbers], source.league), traced=True)
        state.players[numbers], state.league[:] = done.state.players, done.state.league
    assert dict(zip(roster.names, state.players["rating"], strict=True)) == by_player(
        podium.rate(whole, model)
    )


@every_model
@pytest.mark.parametrize("gap", [100_000, 1e9])
def test_an_upset_across_a_vast_gap_is_finite_and_moves_the_right_way(model, gap):
    rated = by_player(podium.rate(results({"A": 1, "B": 2}, round=1), model, start(A=200, B=gap)))
    assert 200 < rated["A"] < math.inf
    assert -math.inf < rated["B"] <= gap


@every_model
def test_solo_co_operative_and_friendly_plays_count_but_change_nothing(model):
    duels = results({"A": 1, "B": 2}, {"B": 1, "A": 2}, {"A": 1, "B": 2}, round=[1, 2, 3])
    duels = duels.with_columns(pl.col("match") * 10)
    extras = results({"A": 1}, {"A": 1, "B": 1, "C": 1}, {"A": 2, "B": 1}, round=1, rated=[True, True, False])
    extras = extras.with_columns(team=pl.when(pl.col("match") == 2).then(pl.lit("us")))
    plain, mixed = podium.rate(duels, model), podium.rate(pl.concat([extras, duels], how="diagonal"), model)
    assert by_player(mixed, "games") == {"A": 6, "B": 5, "C": 1}
    assert by_player(mixed.leaderboard.filter(pl.col("player") != "C")) == pytest.approx(by_player(plain))
    assert (mixed.changes.filter(pl.col("match") < 10)["change"] == 0).all()


@every_model
def test_settings_are_validated(model):
    table = results({"A": 1, "B": 2}, round=1)
    with pytest.raises(podium.SettingError, match="no setting 'intial'"):
        podium.rate(table, model, intial=3)
    for value in ("soon", math.nan, math.inf, True):
        with pytest.raises(podium.SettingError, match="no value for initial"):
            podium.rate(table, model, initial=value)


def test_an_unknown_model_is_answered_with_a_guess():
    with pytest.raises(podium.SettingError, match="Did you mean narula"):
        podium.rate(results({"A": 1, "B": 2}), "naruda")
