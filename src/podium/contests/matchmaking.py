"""Choose the next races.

While anyone is short of a fair share of the races, the next race is theirs, against those whom they
have met least. Every other race goes where a result is likeliest to put the paid places right: to
contenders who are close to each other and still uncertain.
"""

import math
from typing import NamedTuple

import numpy as np

from podium.compiled import Floats, Ints, formula, kernel, writable
from podium.ratings.run import ELO_PER_LOGIT, logistic

FAIR_SHARE = 0.5  # of an equal share of the races, which every entrant gets at least
_RIVALS = 200  # beyond the paid places; those further down are not compared with each other
_REFIT_GROWTH = 0.05
_FRESHNESS = 0.25  # the power by which repeated meetings count against a line-up


def races_between_fits(races: int, entrants: int, size: int) -> int:
    """A fit may wait until everyone could have raced once more, or the results have grown by a twentieth."""
    return max(entrants // size, math.ceil(_REFIT_GROWTH * races))


class Tally(NamedTuple):
    """By entrant, counting races that are handed out as well as those that are run."""

    races: Floats
    meetings: Floats  # with each other entrant
    seats: Floats  # how often in each

    @classmethod
    def empty(cls, entrants: int, size: int) -> "Tally":
        return cls(np.zeros(entrants), np.zeros((entrants, entrants)), np.zeros((entrants, size)))

    def add(self, race: Ints, entrant: Ints, seat: Ints) -> None:
        """Count rows that stand race by race. Seats are from 1, and 0 where unknown."""
        _count_rows(self, *(writable(column, np.int32) for column in (race, entrant, seat)))


class Beliefs(NamedTuple):
    """By entrant, in logits."""

    strength: Floats
    precision: Floats  # grows with each race that is handed out, ahead of its result
    stake: Floats  # how fast the errors among the paid places fall with this entrant's variance


class Matchmaker:
    def __init__(self, rating: Floats, deviation: Floats, places: int, tally: Tally) -> None:
        """From an order-free fit on the Elo scale, and the number of places that are paid."""
        strength, variance = rating / ELO_PER_LOGIT, (deviation / ELO_PER_LOGIT) ** 2
        self.beliefs = Beliefs(strength, 1 / variance, _stakes(strength, variance, places))
        self.tally, self.size = tally, tally.seats.shape[1]

    def next(self, count: int, random: np.random.Generator) -> Ints:
        """A row of entrants for each race, in seat order. They count as handed out."""
        entrants, lineups = len(self.tally.races), np.empty((count, self.size), np.int32)
        # Ties go by the order of entrants from a random one on, in steps of a random stride.
        strides = np.flatnonzero(np.gcd(np.arange(entrants), entrants) == 1)
        draws = np.stack([random.integers(entrants, size=count), random.choice(strides, count)], axis=1)
        _plan(self.beliefs, self.tally, writable(draws, np.int32), lineups, np.empty((2, entrants)))
        return lineups

    def expect(self, lineup: Ints) -> None:
        """Count a race that was handed out elsewhere, and whose result the fit has not seen."""
        _expect(self.beliefs, self.tally, writable(lineup, np.int32))


def _stakes(strength: Floats, variance: Floats, places: int) -> Floats:
    """Two entrants are misordered with a chance that goes with the deviation s of their gap, times the
    density of that gap at 0. It matters if the level at which they would cross is among the paid places.
    """
    from scipy.special import ndtr

    order = np.argsort(-strength)
    border = order[min(places, len(order) - 1) - 1 :][:2]
    rivals = order[: places + _RIVALS]
    both = variance[:, None] + variance[rivals]
    level = (strength[:, None] * variance[rivals] + strength[rivals] * variance[:, None]) / both
    spread = np.sqrt(variance[:, None] * variance[rivals] / both + variance[border].mean())
    paid = ndtr((level - strength[border].mean()) / spread)
    pairs = paid * np.exp(-((strength[:, None] - strength[rivals]) ** 2) / (2 * both)) / both
    pairs[rivals, np.arange(len(rivals))] = 0
    return np.asarray(pairs.sum(axis=1) + 1e-100)


@kernel
def _plan(beliefs: Beliefs, tally: Tally, draws: Ints, lineups: Ints, work: Floats) -> None:
    for race in range(len(lineups)):
        lineup, fewest, seated = lineups[race], math.inf, 0.0
        for races in tally.races:
            fewest, seated = min(fewest, races), seated + races
        # One race ahead of the share, as several entrants may fall due at once
        if fewest < FAIR_SHARE * seated / len(tally.races) + 1:
            _fill_fairly(tally, draws[race], lineup, work[0])
        else:
            _fill_keenly(beliefs, tally, draws[race], lineup, work[0], work[1])
        _seat(tally, lineup)
        _book(beliefs, tally, lineup)


@formula
def _fill_fairly(tally: Tally, draw: Ints, lineup: Ints, score: Floats) -> None:
    for entrant in range(len(score)):
        score[entrant] = -tally.races[entrant]
    for position in range(len(lineup)):
        chosen = lineup[position] = _take_best(score, draw)
        for entrant in range(len(score)):
            if position == 0:  # from here on, the count of races only breaks ties
                score[entrant] *= 1e-9
            score[entrant] -= tally.meetings[chosen, entrant]


@formula
def _fill_keenly(
    beliefs: Beliefs, tally: Tally, draw: Ints, lineup: Ints, score: Floats, worth: Floats
) -> None:
    for entrant in range(len(score)):
        score[entrant] = worth[entrant] = beliefs.stake[entrant] / beliefs.precision[entrant] ** 2
    for position in range(len(lineup)):
        chosen = lineup[position] = _take_best(score, draw)
        for entrant in range(len(score)):
            if score[entrant] > -math.inf:
                gain = (worth[entrant] + worth[chosen]) * _evenness(beliefs, entrant, chosen)
                gain /= (1 + tally.meetings[chosen, entrant]) ** _FRESHNESS
                score[entrant] = gain + (score[entrant] if position else 0.0)


@formula
def _take_best(score: Floats, draw: Ints) -> int:
    best = at = int(draw[0])
    for _ in range(len(score)):
        if score[at] > score[best]:
            best = at
        at = (at + draw[1]) % len(score)
    score[best] = -math.inf
    return best


@formula
def _evenness(beliefs: Beliefs, one: int, other: int) -> float:
    """The information in a duel: a quarter between equals."""
    chance = logistic(beliefs.strength[one] - beliefs.strength[other])
    return chance * (1 - chance)


@formula
def _seat(tally: Tally, lineup: Ints) -> None:
    """Swap seats for as long as that puts people where they have sat less."""
    seats, swapped = tally.seats, True
    while swapped:
        swapped = False
        for left in range(len(lineup)):
            for right in range(left):
                one, other = lineup[left], lineup[right]
                if seats[one, right] + seats[other, left] < seats[one, left] + seats[other, right]:
                    lineup[left], lineup[right], swapped = other, one, True


@formula
def _book(beliefs: Beliefs, tally: Tally, lineup: Ints) -> None:
    for seat, entrant in enumerate(lineup):
        tally.races[entrant] += 1
        tally.seats[entrant, seat] += 1
        for other in lineup:
            if other != entrant:
                tally.meetings[entrant, other] += 1
                # The duels inside one race overlap, and tell less than as many separate ones.
                beliefs.precision[entrant] += _evenness(beliefs, entrant, other) * 3 / (len(lineup) + 1)


@kernel
def _expect(beliefs: Beliefs, tally: Tally, lineup: Ints) -> None:
    _book(beliefs, tally, lineup)


@kernel
def _count_rows(tally: Tally, race: Ints, entrant: Ints, seat: Ints) -> None:
    first = 0
    for row in range(len(race)):
        first = first if race[row] == race[first] else row
        tally.races[entrant[row]] += 1
        if 0 < seat[row] <= tally.seats.shape[1]:
            tally.seats[entrant[row], seat[row] - 1] += 1
        for earlier in range(first, row):
            tally.meetings[entrant[row], entrant[earlier]] += 1
            tally.meetings[entrant[earlier], entrant[row]] += 1
