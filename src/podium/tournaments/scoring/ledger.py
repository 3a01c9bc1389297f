"""A two-player event's rounds as arrays, and the scores and tie-breaks that follow from them."""

import numpy as np

from podium.compiled import Floats
from podium.tournaments.event import Event
from podium.tournaments.starts import start_scores

NOBODY = -1


class Ledger:
    """The first `rounds` rounds. Each array has a row for each entrant and a column for each round."""

    def __init__(self, event: Event, rounds: int) -> None:
        self.event, self.rounds = event, rounds
        shape = len(event.entrants), rounds
        self.opponent = np.full(shape, NOBODY)
        self.points = np.zeros(shape)
        self.stones = np.zeros(shape, int)  # given; negative for Black, who receives them
        self.colour = np.zeros(shape, int)  # 1 for White and -1 for Black, in even games only
        self.played = np.zeros(shape, bool)  # with a result, and not by forfeit
        self.bye = np.zeros(shape, bool)
        for at in range(min(rounds, len(event.rounds))):
            self._enter(at)
        self.absent = np.zeros(shape, bool)
        for row, entrant in enumerate(event.entrants):
            if entrant.absent or entrant.withdrawn_from:
                self.absent[row] = [entrant.is_absent(at + 1) for at in range(rounds)]
        self.met = self.opponent != NOBODY
        self.absent &= ~self.met & ~self.bye
        rules = event.rules
        self.start = start_scores(event)
        # One column more than there are rounds: the first holds the start.
        self.scores = self._running(self.start, rules.bye, rules.absence)
        self.wins = self._running(np.zeros(shape[0]), rules.bye_wins, rules.absence_wins)

    def _enter(self, at: int) -> None:
        index, games = self.event.index, self.event.rounds[at].games
        self.bye[[index[game.players[0]] for game in games if game.is_bye], at] = True
        if not (games := tuple(game for game in games if not game.is_bye)):
            return
        seats = np.array([index[player] for game in games for player in game.players]).reshape(-1, 2)
        self.opponent[seats, at] = seats[:, ::-1]
        self.points[seats, at] = [game.points or (0, 0) for game in games]
        self.stones[seats, at] = np.outer([game.handicap for game in games], (1, -1))
        self.colour[seats, at] = np.outer([g.colours_known and not g.handicap for g in games], (1, -1))
        self.played[seats, at] = np.array([game.has_result and not game.forfeit for game in games])[:, None]

    def _running(self, start: Floats, bye: float, absence: float) -> Floats:
        given = np.cumsum(bye * self.bye + absence * self.absent, axis=1)
        earned = self.points.cumsum(axis=1) + (np.floor(given) if self.event.rules.round_down else given)
        return np.column_stack([start, start[:, None] + earned])

    def figures(self) -> dict[str, Floats]:
        """Score and wins, each with the tie-breaks that are counted from it."""
        wins = self.wins[:, -1]
        by_wins = self._tie_breaks(self.wins, 0 * self.stones)
        # The French "exploits": an opponent's wins count up to threefold where the handicap was too hard.
        steps = np.array([entrant.grade_step for entrant in self.event.entrants], int)
        hardship = np.clip(self.stones - (steps[:, None] - steps[self.opponent]) + 1, 0, 3)
        exploits = self.met * hardship * wins[self.opponent]
        return {
            "wins": wins,
            "score": self.scores[:, -1],
            **self._tie_breaks(self.scores, self.stones),
            **{f"wins_{name}": values for name, values in by_wins.items()},
            "ext": exploits.sum(axis=1),
            "exr": (exploits * (self.points == 1)).sum(axis=1),
        }

    def _tie_breaks(self, running: Floats, stones: np.ndarray) -> dict[str, Floats]:
        start, worth = running[:, :1], running[:, -1]
        if self.event.rules.unplayed_half:
            worth = running[:, 0] + np.where(self.played, self.points, 0.5).sum(axis=1)
        terms = np.where(self.met, worth[self.opponent] + stones, start)
        sos, rising = terms.sum(axis=1), np.sort(terms, axis=1)
        return {
            "sos": sos,
            "sosos": np.where(self.met, sos[self.opponent], start * self.rounds).sum(axis=1),
            "sodos": (terms * self.points).sum(axis=1),
            "sos1": rising[:, 1:].sum(axis=1),
            "sos2": rising[:, 2:].sum(axis=1),
            "cuss": running[:, 1:].sum(axis=1),
        }
