"""Made-up contests with known strengths, for the tests and the benchmarks."""

import numpy as np
import polars as pl

import podium
from podium.contests.luck import assess
from podium.contests.matchmaking import Matchmaker, Tally, races_between_fits
from podium.history.arrays import Arrays
from podium.history.origin import Origin
from podium.prizes.money import Pool
from podium.prizes.payout import Prizes
from podium.prizes.races import Races
from podium.prizes.registry import find_rule
from podium.ratings.models.batch import quick_fit
from podium.ratings.registry import find_model

BATCH = find_model("batch")


class Field:
    """Strengths and performances are both normal."""

    def __init__(self, seed, entrants=50, size=3, spread=200, luck=200):
        self.random, self.entrants, self.size, self.luck = np.random.default_rng(seed), entrants, size, luck
        self.strength = self.random.normal(0, spread, entrants)
        self.true_rank = ranks(self.strength)
        self.lineups = self.places = np.empty((0, size), int)

    def run(self, lineups):
        performance = self.strength[lineups] + self.random.normal(0, self.luck, lineups.shape)
        self.lineups = np.vstack([self.lineups, lineups])
        self.places = np.vstack([self.places, ranks(performance)])
        return self

    def run_random(self, races):
        return self.run(self.random.random((races, self.entrants)).argsort(axis=1)[:, : self.size])

    def run_matched(self, races, paid_places=5):
        tally = Tally.empty(self.entrants, self.size)
        while (done := len(self.lineups)) < races:
            count = min(races_between_fits(done, self.entrants, self.size), races - done)
            self.run(Matchmaker(*self.fit(), paid_places, tally).next(count, self.random))
        return self

    def races(self):
        match = np.repeat(np.arange(len(self.lineups)), self.size)
        table = pl.DataFrame({"match": match, "entrant": self.lineups.ravel(), "place": self.places.ravel()})
        return Races.of(table.with_columns(version=1), Origin())

    def fit(self):
        """The fit that a contest makes for its matchmaker, without the cost of building a history."""
        races, rows = len(self.lineups), np.arange(self.lineups.size + 1, dtype=np.int32)
        player = np.take_along_axis(self.lineups, self.places.argsort(), 1).ravel().astype(np.int32)
        place = rows[:-1] % self.size + 1
        arrays = Arrays(
            rows[:: self.size].copy(),
            np.zeros(races),
            np.ones(races, bool),
            rows,
            place,
            np.empty(0),
            rows[:0],
            player,
        )
        return quick_fit(arrays, self.entrants, BATCH.settings)

    def rank_error(self, top=5):
        """The mean distance from their true rank of the truly best."""
        return np.abs(ranks(self.fit()[0]) - self.true_rank)[self.true_rank <= top].mean()

    def least_share(self):
        """The fewest races of any entrant, as a part of an equal share."""
        races = np.bincount(self.lineups.ravel(), minlength=self.entrants)
        return races.min() / races.mean()

    def coverage(self, resamples=1000):
        """The part of the 90% ranges for rank under `batch` that hold the true rank."""
        done, standing = self.races().rate(BATCH)
        prizes = Prizes(Pool.parse(1000), find_rule("winner"))
        table = assess(done, standing.rename({"entrant": "player"}), prizes, resamples).table
        truth = pl.Series(self.true_rank[table["player"]])
        return ((table["rank_low"] <= truth) & (truth <= table["rank_high"])).mean()

    def rerun_coverage(self, races):
        """How often a real rerun, with the same strengths, ranks an entrant inside its range under sme."""
        table = self.run_random(2 * races).races().table.rename({"entrant": "player"}).drop("version")
        ranges = podium.luck(table.filter(pl.col("match") < races), resamples=200).table
        again = podium.rate(table.filter(pl.col("match") >= races), "sme").named_leaderboard
        both = ranges.join(again.select("player", again="rank"), "player")
        return both.select(pl.col("again").is_between("rank_low", "rank_high").mean()).item()


def ranks(values):
    return (-values).argsort(axis=-1).argsort(axis=-1) + 1
