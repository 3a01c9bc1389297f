"""Thurstone's model by expectation propagation (Herbrich, Minka and Graepel, 2006).

Without ties, each side's performance exceeds the next one's by the draw margin. Tied sides are not
chained in some arbitrary order: each lies below the place above and above the place below, so equals
stay equal. Where two ties meet, an unknown cut-off parts them.
"""

import math
from statistics import NormalDist
from typing import Annotated, Any, NamedTuple

from podium.compiled import Floats, formula
from podium.history.arrays import end_of_tie, rows_of_side, sides_of
from podium.ratings import gaussian
from podium.ratings.model import Model
from podium.ratings.run import SCRATCH, STRENGTH, VARIANCE, Run, normal_cdf, normal_density
from podium.settings import About

# Rows of the work array. A node is a side's performance or a cut-off. A Gaussian is held as a
# precision and, in the next row, precision times mean. Each side has two edges: up and down.
_PLAYERS, _PLACE_START, _BELIEF, _TO_SPOKE, _TO_HUB = (SCRATCH + row for row in (0, 1, 2, 4, 6))
_SETTLED = 1e-4  # in deviations of a difference
_MOST_SWEEPS = 200
# A whole margin between all neighbours would stretch a race of 5,000 over 3,000 points,
# so a larger field than this shares out this many.
_FULL_MARGINS = 50


class ThurstoneSettings(NamedTuple):
    initial: Annotated[float, gaussian.MU] = 25.0
    deviation: Annotated[float, gaussian.SIGMA] = 25 / 3
    beta: Annotated[float, gaussian.BETA] = 25 / 6
    tau: Annotated[float, gaussian.TAU] = 25 / 300
    draw_probability: Annotated[float, About("How often equal players draw", 0, 0.99)] = 0.1


def begin(players: Any, league: Any, settings: ThurstoneSettings) -> None:
    gaussian.begin(players, league, settings)
    league["draw_margin"] = NormalDist().inv_cdf((settings.draw_probability + 1) / 2) * settings.beta


@formula
def update(run: Run, match: int) -> None:
    first, count = sides_of(run.arrays, match)
    work, margin = run.work, run.league[0].draw_margin * min(1.0, _FULL_MARGINS / count)
    places = _set_up(run, match)
    if places == 1 and count == 2:
        _pass_messages(work, 0, 1, 2, margin, True, 1)
    for sweep in range(_MOST_SWEEPS if places > 1 else 0):
        moved = 0.0
        for step in range(1 if sweep and places > 2 else 0, places - 1):
            moved = max(moved, _part_places(work, count, places - 2 - step if sweep % 2 else step, margin))
        if count == 2 or moved < _SETTLED:
            break
    for side in range(count):
        precision, variance = work[_BELIEF, side], work[VARIANCE, side]
        shift = (work[_BELIEF + 1, side] / precision - work[STRENGTH, side]) / variance
        gaussian.revise_side(run, first + side, shift, (1 - 1 / (precision * variance)) / variance, 1e-12)


@formula
def _set_up(run: Run, match: int) -> int:
    """Start each node at its prior, and return the number of distinct places."""
    work = run.work
    first, count = sides_of(run.arrays, match)
    gaussian.compare(run, match)
    for side in range(count):
        _start_node(work, side, work[STRENGTH, side], work[VARIANCE, side])
        work[_PLAYERS, side] = len(rows_of_side(run.arrays, first + side))
        for row in range(_TO_SPOKE, _TO_HUB + 2):
            work[row, 2 * side] = work[row, 2 * side + 1] = 0.0
    places = start = 0
    while start < count:
        work[_PLACE_START, places] = start
        _start_node(work, count + places, work[STRENGTH, start], 100 * work[VARIANCE, start])
        work[_PLAYERS, count + places] = 0
        places, start = places + 1, end_of_tie(run.arrays, first, count, start)
    work[_PLACE_START, places] = count
    return places


@formula
def _start_node(work: Floats, node: int, mean: float, variance: float) -> None:
    work[_BELIEF, node], work[_BELIEF + 1, node] = 1 / variance, mean / variance


@formula
def _part_places(work: Floats, count: int, place: int, margin: float) -> float:
    """Put one place above the next, through a hub: a side that is alone in its place, or else a cut-off."""
    start, middle, end = (
        int(work[_PLACE_START, place]),
        int(work[_PLACE_START, place + 1]),
        int(work[_PLACE_START, place + 2]),
    )
    if middle - start == 1:
        return _pass_messages(work, start, middle, end, margin, False, middle)
    if end - middle == 1:
        return _pass_messages(work, middle, start, middle, margin, False, middle)
    return _pass_messages(work, count + place, start, end, margin, False, middle)


@formula
def _pass_messages(
    work: Floats, hub: int, start: int, end: int, margin: float, drawn: bool, first_below: int
) -> float:
    """Update the edges from a hub to the sides start..end, all from the same belief about the hub."""
    hub_precision, hub_weighted, moved = work[_BELIEF, hub], work[_BELIEF + 1, hub], 0.0
    for spoke in range(start, end):
        edge, sign = (2 * spoke, -1.0) if spoke >= first_below else (2 * spoke + 1, 1.0)
        hub_variance = 1 / (hub_precision - work[_TO_HUB, edge])
        hub_mean = (hub_weighted - work[_TO_HUB + 1, edge]) * hub_variance
        variance = 1 / (work[_BELIEF, spoke] - work[_TO_SPOKE, edge])
        mean = (work[_BELIEF + 1, spoke] - work[_TO_SPOKE + 1, edge]) * variance
        scale = 1 / math.sqrt(variance + hub_variance)
        lead = sign * (mean - hub_mean) * scale
        needed = margin * math.sqrt(work[_PLAYERS, hub] + work[_PLAYERS, spoke]) * scale
        v, w = _after_draw(lead, needed) if drawn else _after_win(lead - needed)
        shift, shrink = sign * v * scale, w * scale * scale
        moved = max(moved, _send(work, _TO_SPOKE, edge, spoke, mean, variance, shift, shrink) / scale)
        _send(work, _TO_HUB, edge, hub, hub_mean, hub_variance, -shift, shrink)
    return moved


@formula
def _send(
    work: Floats, row: int, edge: int, node: int, mean: float, variance: float, shift: float, shrink: float
) -> float:
    """Replace an edge's message to a node, and return how hard the change pulls on the node's mean."""
    kept = 1 / max(1 - variance * shrink, 1e-12)
    precision = shrink * kept - work[row, edge]
    weighted = (shift + mean * shrink) * kept - work[row + 1, edge]
    work[row, edge] += precision
    work[row + 1, edge] += weighted
    work[_BELIEF, node] += precision
    work[_BELIEF + 1, node] += weighted
    return float(abs(weighted - mean * precision))


@formula
def _after_win(lead: float) -> tuple[float, float]:
    """How a standard normal's mean rises, and its variance falls, when it is known to exceed -lead."""
    if lead < -30:  # the ratio below underflows
        return -lead - 1 / lead, 1 - 1 / lead**2
    v = normal_density(lead) / normal_cdf(lead)
    return v, v * (v + lead)


@formula
def _after_draw(lead: float, margin: float) -> tuple[float, float]:
    high, low = margin - abs(lead), -margin - abs(lead)
    if high < -30 or margin < 1e-6:
        return math.copysign(high, -lead), 1.0
    mass = normal_cdf(high) - normal_cdf(low)
    v = (normal_density(high) - normal_density(low)) / mass
    return math.copysign(v, -lead), v * v + (high * normal_density(high) - low * normal_density(low)) / mass


MODEL = Model(
    name="thurstone",
    purpose="The factor-graph model, with the same numbers as the trueskill package.",
    settings=ThurstoneSettings(),
    league_fields=(("draw_margin", "f8"),),  # for one player; it grows with the root of their number
    begin=begin,
    age=gaussian.age,
    compare=gaussian.compare,
    link="normal",
    update=update,
    scratch=8,
    shows=("deviation",),
    decimals=2,
)
