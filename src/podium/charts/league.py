"""A league report: the regulars' ratings over time, and how those ratings are distributed."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from podium import advice
from podium.charts.canvas import LIGHT, Theme, label, new_figure, style
from podium.errors import InputError, quoted
from podium.ratings.changes import changes
from podium.ratings.ratings import Ratings

_MOST_LINES = 300  # beyond this many, an even sample down the leaderboard shows the same band
_MOST_POINTS = 400  # a line's, which is about one for every fourth pixel


def league_report(ratings: Ratings, min_games: int, players: Sequence[object] = ()) -> Figure:
    """The lines are those of `players` or, without any, of all regulars."""
    board = ratings.named_leaderboard
    regulars = board.filter(pl.col("games") >= min_games)
    if regulars.is_empty():
        most = int(board["games"].to_numpy().max())
        cure = f"The most that anyone has played is {most}: use {advice.option('min_games', most)}."
        raise InputError(f"Nobody has played {min_games} games, so there is nothing to chart.", cure)
    figure = new_figure(11, 8)
    upper, lower = figure.subplots(2, 1, height_ratios=(2.6, 1))
    who = f"{regulars.height:,} players with {min_games} or more games"
    style(upper, f"Ratings over time ({ratings.model.name})" + ("" if players else f": {who}"))
    history = ratings.history
    drawn = charted(_named(ratings, players) if players else regulars, _MOST_LINES)
    courses = changes(ratings.traced_replay).select(
        "player",
        "after",
        match=pl.Series(history.match_of_row + 1),
        day=pl.Series(history.arrays.day[history.match_of_row], nan_to_null=True),
    )
    draw_ratings_over_time(upper, courses, drawn)
    style(lower, f"Ratings now: {who}" if players else "Their ratings now")
    draw_distribution(lower, regulars["rating"].to_numpy(), ratings.model.decimals)
    return figure


def _named(ratings: Ratings, players: Sequence[object]) -> pl.DataFrame:
    names = []
    for player in players:
        if (number := ratings.roster.find(str(player))) is None:
            raise InputError(f"Nobody is called {quoted(player)}.", "Give names from the leaderboard.")
        names.append(ratings.roster.names[number])
    return ratings.named_leaderboard.filter(pl.col("player").is_in(names))


def charted(board: pl.DataFrame, most_others: int) -> pl.DataFrame:
    """The leaders, and an even sample of the others."""
    rest = board.slice(len(LIGHT.colours))
    return pl.concat([board.head(len(LIGHT.colours)), rest.gather_every(rest.height // most_others + 1)])


def draw_ratings_over_time(
    axes: Axes, courses: pl.DataFrame, board: pl.DataFrame, theme: Theme = LIGHT, name_width: int = 22
) -> None:
    """The board's leaders in colour and by name; everyone else as a grey band behind them.

    `courses` has a row for each player in each match: player, match (a number), day (since 1970), after.
    """
    lines, dated = lines_of(courses, board["player"])
    others = [lines[name] for name in board["player"][len(theme.colours) :] if name in lines]
    opacity = min(0.9, 0.25 + 12 / (len(others) + 1))
    axes.add_collection(LineCollection(others, colors=theme.faint, linewidths=0.8, alpha=opacity))
    ends = []
    for name, rating, colour in zip(board["player"], board["rating"], theme.colours, strict=False):
        if name in lines:
            draw_line(axes, lines[name], colour)
            ends.append((lines[name][-1], rating, f"{label(name, name_width)}  {rating:.0f}", colour))
    axes.margins(x=0.01)
    axes.autoscale_view()
    _name_lines(axes, ends)
    mark_time(axes, dated, theme)


def draw_line(axes: Axes, points: np.ndarray, colour: str) -> None:
    axes.plot(*points.T, color=colour, linewidth=1.5, marker="o", markevery=[-1], markersize=4, clip_on=False)


def mark_time(axes: Axes, dated: bool, theme: Theme) -> None:
    most_ticks = max(5, round(axes.figure.bbox.width / axes.figure.dpi))
    axes.ticklabel_format(axis="y", useOffset=False)
    if dated:
        locator = dates.AutoDateLocator(minticks=2, maxticks=most_ticks)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    else:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(most_ticks - 1, integer=True, min_n_ticks=1))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_xlabel("Match", color=theme.muted)


def lines_of(courses: pl.DataFrame, players: pl.Series) -> tuple[dict[str, np.ndarray], bool]:
    """Each player's rating at the end of each day or else after each match, and whether it is by day."""
    days = courses["day"].cast(pl.Float64).floor()
    dated = days.n_unique() > 2
    points = (
        courses.select("player", "after", when=days if dated else "match")
        .filter(pl.col("player").is_in(players.implode()))
        .unique(("player", "when"), keep="last", maintain_order=True)
    )
    lines = {}
    for (name,), own in points.partition_by("player", as_dict=True).items():
        kept = np.linspace(0, own.height - 1, min(own.height, _MOST_POINTS)).round().astype(int)
        lines[name] = own.select("when", "after").to_numpy()[kept]
    return lines, dated


def _name_lines(axes: Axes, ends: list[tuple[np.ndarray, float, str, str]]) -> None:
    """Put names in the right margin, each as near to its rating as the one above allows."""
    low, high = axes.get_ylim()
    ends = sorted(ends, key=lambda end: -end[1])
    step = max(0.042, 0.21 * axes.figure.dpi / axes.figure.bbox.height)  # a line of text
    above = 1 + step / 2
    for index, (point, rating, text, colour) in enumerate(ends):
        above = max(min((rating - low) / (high - low), above - step), step * (len(ends) - index - 1))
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


def draw_distribution(axes: Axes, ratings: np.ndarray, decimals: int, theme: Theme = LIGHT) -> None:
    bins = int(np.clip(2 * np.sqrt(len(ratings)), 5, 50))
    axes.hist(ratings, bins=bins, color=theme.bars, edgecolor=theme.paper)
    for name, value, dashes in (("Median", np.median(ratings), "-"), ("Mean", ratings.mean(), "--")):
        axes.axvline(
            value, color=theme.ink, linestyle=dashes, linewidth=1.2, label=f"{name} {value:.{decimals}f}"
        )
    axes.legend(
        frameon=False,
        labelcolor=theme.ink,
        fontsize=9.5,
        ncols=2,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        borderpad=0,
    )
    axes.yaxis.set_major_locator(ticker.MaxNLocator(4, integer=True))
    axes.set_ylabel("Players", color=theme.muted)
    axes.set_xlabel("Rating", color=theme.muted)
