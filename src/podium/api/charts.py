"""Draw charts."""

from pathlib import Path

from matplotlib.figure import Figure

from podium.charts.canvas import save
from podium.charts.league import league_report
from podium.ratings.ratings import Ratings


def plot(ratings: Ratings, path: str | Path | None = None, *, min_games: int = 6) -> Figure:
    """Chart the regulars' ratings over time and their distribution; save it if given a .png or .svg path."""
    figure = league_report(ratings, min_games)
    if path is not None:
        save(figure, Path(path))
    return figure
