"""The most probable fixed strengths under Plackett-Luce with normal priors, and their covariance."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from podium.compiled import Floats, formula, index, kernel
from podium.errors import ModelError
from podium.history.arrays import Arrays, rows_of_side, sides_of
from podium.ratings import luce
from podium.ratings.run import SCRATCH, STRENGTH

_SETTLED = 1e-9  # logits
_MOST_STEPS = 200
_MATCHES_FOR_TWO_THREADS = 50_000


@dataclass(frozen=True)
class LuceProblem:
    """The first `matches` of a history, and each player's prior. All in logits; a team plays at its mean."""

    arrays: Arrays
    matches: int
    prior_mean: Floats
    prior_precision: Floats

    def solve(self, guess: Floats, settled: float = _SETTLED) -> Floats:
        """Newton's method. The posterior is log-concave, so there is one answer, whatever the guess."""
        strength = guess
        slope, information = self.derivatives(strength)
        for _ in range(_MOST_STEPS):
            if np.abs(slope / information).max() < settled * max(1.0, 1e-4 * np.abs(strength).max()):
                return strength
            step = self._newton_step(strength, slope, information)
            uphill = slope @ step
            slope, information = self.derivatives(strength + step)
            while slope @ step < -0.5 * uphill:  # far past the top
                step, uphill = step / 2, uphill / 2
                slope, information = self.derivatives(strength + step)
            strength = strength + step
        raise ModelError("The fit did not settle.", "Give a smaller value for the setting deviation.")

    def derivatives(self, strength: Floats, matrix: Floats | None = None) -> tuple[Floats, Floats]:
        """The log-posterior's slope and curvature by player. Cross terms are added to `matrix`, if given."""
        slope, information = (self.prior_mean - strength) * self.prior_precision, self.prior_precision.copy()

        def add(start: int, stop: int, slope: Floats, information: Floats) -> None:
            work = np.empty((SCRATCH + luce.ROWS_NEEDED, len(strength) + 1))
            cross = np.empty((0, 0)) if matrix is None else matrix
            _add_matches(self.arrays, start, stop, strength, slope, information, cross, work)

        if matrix is not None or self.matches < _MATCHES_FOR_TWO_THREADS:
            add(0, self.matches, slope, information)
            return slope, information
        half, others = self.matches // 2, np.zeros((2, len(strength)))  # always two, so every machine agrees
        with ThreadPoolExecutor(1) as thread:
            second = thread.submit(add, half, self.matches, *others)
            add(0, half, slope, information)
        second.result()
        return slope + others[0], information + others[1]

    def covariance(self, strength: Floats) -> Floats:
        matrix = np.diag(self.prior_precision)
        self.derivatives(strength, matrix)
        return np.asarray(np.linalg.inv(matrix), np.float64)

    def _newton_step(self, strength: Floats, slope: Floats, information: Floats) -> Floats:
        """Conjugate gradients, which need only the slope's change along a direction, not a matrix."""
        step, residual = np.zeros_like(slope), slope.copy()
        direction = residual / information
        size = first_size = residual @ direction
        for _ in range(_MOST_STEPS):
            if size <= 1e-4 * first_size:
                break
            nudge = 1e-6 / np.abs(direction).max()
            curved = (slope - self.derivatives(strength + nudge * direction)[0]) / nudge
            # The prior's share of the curvature is a floor that rounding must not undercut.
            length = size / max(direction @ curved, direction**2 @ self.prior_precision)
            step += length * direction
            residual -= length * curved
            size, before = residual @ (residual / information), size
            direction = residual / information + size / before * direction
        return step


@kernel
def _add_matches(
    arrays: Arrays,
    start: int,
    stop: int,
    strength: Floats,
    slope: Floats,
    information: Floats,
    matrix: Floats,
    work: Floats,
) -> None:
    for match in range(index(start), index(stop)):
        if not arrays.rated[match]:
            continue
        first, count = sides_of(arrays, match)
        for side in range(count):
            rows = rows_of_side(arrays, first + side)
            work[STRENGTH, side] = 0.0
            for row in rows:
                work[STRENGTH, side] += strength[index(arrays.player[row])] / len(rows)
        luce.differentiate(arrays, match, work)
        for side in range(count):
            rows = rows_of_side(arrays, first + side)
            for row in rows:
                slope[index(arrays.player[row])] += work[luce.SLOPE, side] / len(rows)
                information[index(arrays.player[row])] += work[luce.INFORMATION, side] / len(rows) ** 2
        if len(matrix):
            _add_cross_terms(arrays, first, count, matrix, work)


@formula
def _add_cross_terms(arrays: Arrays, first: int, count: int, matrix: Floats, work: Floats) -> None:
    for one in range(count):
        for other in range(count):
            tied = arrays.place[first + one] == arrays.place[first + other]
            shared = work[luce.WITH_TIED if tied else luce.WITH_LOWER, min(one, other)]
            term = -work[luce.WEIGHT, one] * work[luce.WEIGHT, other] * shared
            term = work[luce.INFORMATION, one] if one == other else term
            rows, columns = rows_of_side(arrays, first + one), rows_of_side(arrays, first + other)
            for row in rows:
                for column in columns:
                    matrix[arrays.player[row], arrays.player[column]] += term / (len(rows) * len(columns))
