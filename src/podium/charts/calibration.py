"""Whether forecasts mean what they say: of the favourites given 70%, did 70% win?"""

import itertools

import numpy as np
import polars as pl
from matplotlib.figure import Figure

from podium.charts.canvas import LIGHT, new_figure, style
from podium.ratings.evaluation import Evaluation

_FEWEST_MATCHES = 5  # a point that rests on less is noise


def calibration_chart(evaluation: Evaluation) -> Figure:
    """A small panel a model, best first, so that no line hides another."""
    models = evaluation.table.select("model", "log_loss").rows()
    columns = min(len(models), 4)
    rows = -(-len(models) // columns)
    figure = new_figure(max(3.1 * columns, 6), 3.0 * rows + 0.8)
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).ravel()
    solid = evaluation.calibration.filter(
        pl.col("matches") >= min(_FEWEST_MATCHES, evaluation.table["matches"][0] / 10)
    )
    for axes, (model, loss), colour in zip(panels, models, itertools.cycle(LIGHT.colours), strict=False):
        own = solid.filter(model=model)
        style(axes, f"{model}  {loss:.4f}")
        axes.plot([0.5, 1], [0.5, 1], color=LIGHT.faint, linewidth=1.2, linestyle="--")
        axes.plot(own["forecast"], own["observed"], color=colour, linewidth=1.4)
        size = 12 + 160 * np.sqrt(own["matches"].to_numpy() / evaluation.table["matches"][0])
        axes.scatter(own["forecast"], own["observed"], size, color=colour, edgecolors="white", zorder=3)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:.0%}")
    for axes in panels[len(models) :]:
        axes.set_visible(False)
    figure.suptitle(
        "Calibration and log loss: honest forecasts follow the dashed line", color=LIGHT.ink, fontsize=12
    )
    figure.supxlabel(
        "Chance given to the favourite of a pair (larger dots hold more matches)",
        color=LIGHT.muted,
        fontsize=10,
    )
    figure.supylabel("How often the favourite won", color=LIGHT.muted, fontsize=10)
    return figure
