"""Draw charts."""

from pathlib import Path

from matplotlib.figure import Figure

from podium.charts.calibration import calibration_chart
from podium.charts.canvas import save
from podium.charts.league import league_report
from podium.ratings.evaluation import Evaluation
from podium.ratings.ratings import Ratings


def plot(subject: Ratings | Evaluation, path: str | Path | None = None, *, min_games: int = 6) -> Figure:
    """Chart the regulars' ratings, or an evaluation's calibration. Saves it if given a .png or .svg path."""
    figure = league_report(subject, min_games) if isinstance(subject, Ratings) else calibration_chart(subject)
    if path is not None:
        save(figure, Path(path))
    return figure
