import itertools
from xml.etree import ElementTree

import polars as pl
import pytest

import podium
from tests.support import results, simulated, start

NARULAS_LEAGUE = [1185, 1079, 1067, 1043, 1001, 991, 975, 973, 937, 928, 916, 912, 906, 854]


def test_the_median_and_mean_of_narulas_league():
    listed = start(6, **{f"P{at}": rating for at, rating in enumerate(NARULAS_LEAGUE)})
    ratings = podium.rate(results(*[{"Guest": 1, "Other": 2}] * 5), "narula", listed)
    legend = podium.plot(ratings).axes[1].get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["Median 974", "Mean 983"]


def test_names_do_not_overlap_with_200_players(tmp_path):
    figure = podium.plot(podium.rate(simulated(2000, players=200), "elo"), tmp_path / "chart.png")
    heights = sorted(name.xyann[1] for name in figure.axes[0].texts)
    assert len(heights) == 8
    assert all(upper - lower > 0.04 for lower, upper in itertools.pairwise(heights))
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_names_stay_text(tmp_path):
    names = ["<b>Bo</b>", r"$\frac$", "=1+1", "李明"]
    table = simulated(10, players=4).with_columns(
        pl.col("player").replace([f"P00{n}" for n in range(4)], names)
    )
    podium.plot(podium.rate(table.drop("date"), "elo"), tmp_path / "chart.svg")
    text = "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert all(name in text for name in names)


def test_no_regulars_is_explained():
    with pytest.raises(podium.InputError, match="min_games="):
        podium.plot(podium.rate(results({"A": 1, "B": 2})))


def test_a_notebook_shows_the_chart_of_the_players_asked_for():
    chart = podium.plot(podium.rate("example:catan", "elo"), players=["ada", "Bram"])
    assert {text.get_text().split()[0] for text in chart.axes[0].texts} == {"Ada", "Bram"}
    assert chart._repr_png_().startswith(b"\x89PNG")
