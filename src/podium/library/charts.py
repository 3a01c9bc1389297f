"""Draw charts."""

from collections.abc import Iterable
from pathlib import Path

from matplotlib.figure import Figure

from podium.charts.calibration import calibration_chart
from podium.charts.canvas import save
from podium.charts.league import league_report
from podium.errors import InputError
from podium.ratings.evaluation import Evaluation
from podium.ratings.ratings import Ratings


def plot(
    subject: Ratings | Evaluation,
    path: str | Path | None = None,
    *,
    players: Iterable[object] = (),
    min_games: int = 6,
) -> Figure:
    """Chart the ratings of some `players` or of all regulars, or an evaluation's calibration.

    A notebook shows the Matplotlib figure that comes back. A path that ends in .png or .svg saves it.
    """
    if isinstance(subject, Ratings):
        figure = league_report(subject, min_games, [players] if isinstance(players, str) else list(players))
    elif isinstance(subject, Evaluation):
        figure = calibration_chart(subject)
    else:
        cure = "Give what podium.rate or podium.evaluate returned."
        raise InputError(f"Cannot chart a {type(subject).__name__}.", cure)
    if path is not None:
        save(figure, Path(path).expanduser())
    return figure
