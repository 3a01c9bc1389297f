"""The look that all charts share, and saving them."""

import io
import threading
import warnings
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from podium.errors import InputError

FORMATS = (".png", ".svg")

_PAGE_FONTS = "-apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
_saving = threading.Lock()  # Matplotlib's settings and fonts are shared by all threads


class Theme(NamedTuple):
    paper: str
    ink: str
    muted: str
    faint: str
    bars: str
    colours: tuple[str, ...]


LIGHT = Theme(
    *("#ffffff", "#1b2027", "#5c6470", "#c5ccd4", "#9fd0bc"),
    ("#14795a", "#d35a13", "#1f6fd0", "#c8336c", "#7b52c7", "#8f7100", "#0b859a", "#8a5440"),
)
DARK = Theme(
    *("#1b2027", "#eceef1", "#a0a9b6", "#48525f", "#2f7560"),
    ("#5fd0a5", "#ffa066", "#7ab4ff", "#ff8ab5", "#bda0ff", "#e5c552", "#5fd3e8", "#d4a590"),
)


class Chart(Figure):
    """A figure that a notebook shows, whether or not pyplot has been imported."""

    def _repr_png_(self) -> bytes:
        _write(self, image := io.BytesIO(), format="png", dpi=100)
        return image.getvalue()


def new_figure(width: float, height: float, theme: Theme = LIGHT) -> Figure:
    return Chart(figsize=(width, height), dpi=150, layout="constrained", facecolor=theme.paper)


def style(axes: Axes, title: str = "", theme: Theme = LIGHT) -> None:
    axes.set_title(title, loc="left", color=theme.ink, fontsize=12, fontweight="bold", parse_math=False)
    axes.set_facecolor(theme.paper)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(theme.faint)
    axes.tick_params(colors=theme.muted, length=0, labelsize=9)
    axes.grid(axis="y", color=theme.faint, linewidth=0.5, alpha=0.6)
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
    try:
        _write(figure, path)
    except OSError as error:
        cause = f"Cannot save the chart: {error.strerror}."
        raise InputError(cause, "Choose another folder or name.", source=str(path)) from error


def as_svg(figure: Figure) -> str:
    """For a page: in the page's own fonts, and without the style sheets that its security policy forbids."""
    _write(
        figure,
        text := io.StringIO(),
        format="svg",
        metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")),
    )
    image = ElementTree.fromstring(text.getvalue())
    for element in image.iter():
        element[:] = [child for child in element if not child.tag.endswith("}style")]
        for rule in filter(None, element.attrib.pop("style", "").split(";")):
            name, _, value = rule.partition(":")
            element.set(name.strip(), value.strip())
        element.attrib.pop("font-family", None)
    image.attrib |= {"font-family": _PAGE_FONTS, "stroke-linejoin": "round"}
    return ElementTree.tostring(image, "unicode")


def _write(figure: Figure, target: Path | io.StringIO | io.BytesIO, **options: Any) -> None:
    # In an SVG, names stay text, so the viewer's fonts supply any script that Matplotlib's lacks.
    with _saving, mpl.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(target, **options)
