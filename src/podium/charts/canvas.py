"""The look that all charts share, and saving them."""

import warnings
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from podium.errors import InputError

INK, MUTED, FAINT = "#1f2933", "#616e7c", "#c5ccd4"
COLOURS = ("#1f6fd0", "#e0651b", "#1a9467", "#c8336c", "#7b52c7", "#9a7a00", "#0f9bb3", "#8a5440")
FORMATS = (".png", ".svg")


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), dpi=150, layout="constrained", facecolor="white")


def style(axes: Axes, title: str) -> None:
    axes.set_title(title, loc="left", color=INK, fontsize=12, fontweight="bold", parse_math=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(FAINT)
    axes.tick_params(colors=MUTED, length=0, labelsize=9)
    axes.grid(axis="y", color=FAINT, linewidth=0.5, alpha=0.6)
    axes.set_axisbelow(True)


def label(name: str, width: int = 22) -> str:
    """A user's text, short enough for a chart. Draw it with `parse_math=False`."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return printable if len(printable) <= width else printable[: width - 1] + "…"


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError("A chart is saved as PNG or SVG.", "End the name in .png or .svg.", source=str(path))


def save(figure: Figure, path: Path) -> None:
    check_format(path)
    # In an SVG, names stay text, so the viewer's fonts supply any script that Matplotlib's lacks.
    with mpl.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        try:
            figure.savefig(path)
        except OSError as error:
            cause = f"Cannot save the chart: {error.strerror}."
            raise InputError(cause, "Choose another folder or name.", source=str(path)) from error
