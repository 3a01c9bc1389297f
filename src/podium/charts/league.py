"""A league report: the regulars' ratings over time, and how those ratings are distributed."""

import numpy as np
import polars as pl
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from podium.charts.canvas import COLOURS, FAINT, INK, MUTED, label, new_figure, style
from podium.errors import InputError
from podium.ratings.ratings import Ratings

_MOST_LINES = 300  # beyond this many, an even sample down the leaderboard shows the same band
_MOST_POINTS = 400  # a line's, which is about one for every fourth pixel


def league_report(ratings: Ratings, min_games: int) -> Figure:
    regulars = ratings.leaderboard.filter(pl.col("games") >= min_games)
    if regulars.is_empty():
        cure = (
            f"Lower --min-games: the most that anyone has played is {ratings.leaderboard['games'].max()!s}."
        )
        raise InputError(f"Nobody has played {min_games} games, so there is nothing to chart.", cure)
    figure = new_figure(11, 8)
    upper, lower = figure.subplots(2, 1, height_ratios=(2.6, 1))
    who = f"{regulars.height:,} players with {min_games} or more games"
    style(upper, f"Ratings over time ({ratings.model.name}): {who}")
    draw_ratings_over_time(upper, ratings.changes, regulars)
    style(lower, "Their ratings now")
    draw_distribution(lower, regulars["rating"].to_numpy(), ratings.model.decimals)
    return figure


def draw_ratings_over_time(axes: Axes, changes: pl.DataFrame, board: pl.DataFrame) -> None:
    """The leaders in colour and by name; everyone else as a grey band behind them."""
    leaders, rest = board.head(len(COLOURS)), board.slice(len(COLOURS))
    rest = rest.gather_every(rest.height // _MOST_LINES + 1)
    dated = "date" in changes.columns and changes["date"].dt.date().n_unique() > 2
    lines = _lines(changes, pl.concat([leaders, rest])["player"], dated)
    others = [lines[name] for name in rest["player"] if name in lines]
    opacity = min(0.9, 0.25 + 12 / (len(others) + 1))
    axes.add_collection(LineCollection(others, colors=FAINT, linewidths=0.8, alpha=opacity))
    ends = []
    for name, rating, colour in zip(leaders["player"], leaders["rating"], COLOURS, strict=False):
        if name in lines:
            axes.plot(*lines[name].T, color=colour, linewidth=1.5, marker="o", markevery=[-1], markersize=4)
            ends.append((lines[name][-1], f"{label(name)}  {rating:.0f}", colour))
    axes.margins(x=0.01)
    axes.autoscale_view()
    _name_lines(axes, ends)
    if dated:
        locator = dates.AutoDateLocator()  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    else:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_xlabel("Match", color=MUTED)


def _lines(changes: pl.DataFrame, players: pl.Series, dated: bool) -> dict[str, np.ndarray]:
    """Each player's points: the rating at the end of each day, or after each match."""
    when = pl.col("date").dt.date().to_physical() if dated else pl.col("match").rle_id() + 1
    points = (
        changes.select("player", "after", when=when)
        .filter(pl.col("player").is_in(players.implode()))
        .unique(("player", "when"), keep="last", maintain_order=True)
    )
    lines = {}
    for (name,), own in points.partition_by("player", as_dict=True).items():
        kept = np.linspace(0, own.height - 1, min(own.height, _MOST_POINTS)).round().astype(int)
        lines[name] = own.select("when", "after").to_numpy()[kept]
    return lines


def _name_lines(axes: Axes, ends: list[tuple[np.ndarray, str, str]]) -> None:
    """Put names in the right margin, each as near to its line's end as the one above allows."""
    low, high = axes.get_ylim()
    ends = sorted(ends, key=lambda end: -end[0][1])
    step, above = 0.042, 1.03
    for index, (point, text, colour) in enumerate(ends):
        above = max(min((point[1] - low) / (high - low), above - step), step * (len(ends) - index - 1))
        axes.annotate(
            text,
            (point[0], point[1]),
            xytext=(1.025, above),
            textcoords="axes fraction",
            color=colour,
            fontsize=9.5,
            va="center",
            parse_math=False,
            arrowprops={
                "arrowstyle": "-",
                "color": colour,
                "linestyle": ":",
                "alpha": 0.6,
                "relpos": (0, 0.5),
            },
        )


def draw_distribution(axes: Axes, ratings: np.ndarray, decimals: int) -> None:
    bins = int(np.clip(2 * np.sqrt(len(ratings)), 5, 50))
    axes.hist(ratings, bins=bins, color="#9dbfe8", edgecolor="white")
    for name, value, dashes in (("Median", np.median(ratings), "-"), ("Mean", ratings.mean(), "--")):
        axes.axvline(value, color=INK, linestyle=dashes, linewidth=1.2, label=f"{name} {value:.{decimals}f}")
    axes.legend(frameon=False, labelcolor=INK, fontsize=9.5, loc="upper left", bbox_to_anchor=(1, 1))
    axes.yaxis.set_major_locator(ticker.MaxNLocator(4, integer=True))
    axes.set_ylabel("Players", color=MUTED)
    axes.set_xlabel("Rating", color=MUTED)
