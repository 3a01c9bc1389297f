"""The site's charts, each a small SVG for a phone or a wide one, light or dark."""

from typing import NamedTuple

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from podium.charts import league
from podium.charts.canvas import DARK, LIGHT, Theme, as_svg, new_figure, style

_PIXELS_AN_INCH = 96


class Look(NamedTuple):
    width: int  # in pixels
    height: int
    dark: bool

    @property
    def theme(self) -> Theme:
        return DARK if self.dark else LIGHT

    def canvas(self) -> tuple[Figure, Axes]:
        figure = new_figure(self.width / _PIXELS_AN_INCH, self.height / _PIXELS_AN_INCH, self.theme)
        style(axes := figure.subplots(), theme=self.theme)
        return figure, axes


def over_time(courses: pl.DataFrame, board: pl.DataFrame, look: Look) -> str:
    figure, axes = look.canvas()
    league.draw_ratings_over_time(axes, courses, board, look.theme, min(22, look.width // 40))
    return as_svg(figure)


def distribution(board: pl.DataFrame, decimals: int, look: Look) -> str:
    figure, axes = look.canvas()
    league.draw_distribution(axes, board["rating"].to_numpy(), decimals, look.theme)
    return as_svg(figure)


def career(course: pl.DataFrame, look: Look) -> str:
    (figure, axes), colour = look.canvas(), look.theme.colours[0]
    lines, dated = league.lines_of(course, course["player"].head(1))
    (points,) = lines.values()
    league.draw_line(axes, points, colour)
    axes.margins(x=0.01, y=0.1)
    low, high = axes.get_ylim()
    axes.fill_between(points[:, 0], points[:, 1], low, color=colour, alpha=0.1, linewidth=0)
    axes.set_ylim(low, high)
    league.mark_time(axes, dated, look.theme)
    return as_svg(figure)
