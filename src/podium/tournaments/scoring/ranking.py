"""Every figure that can rank the entrants, and the order that the organiser's choice of them gives."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from podium.compiled import Floats
from podium.tournaments.event import Event
from podium.tournaments.grades import strength
from podium.tournaments.rules import DIRECT_FIGURES
from podium.tournaments.scoring.direct import Keys, direct, direct_chain
from podium.tournaments.scoring.ledger import Ledger
from podium.tournaments.scoring.ratings import running_ratings


@dataclass(frozen=True)
class Ranking:
    """Arrays go by an entrant's position in the event. More is better in every figure."""

    figures: dict[str, Floats]
    by: tuple[str, ...]

    def keys(self, names: tuple[str, ...]) -> Keys:
        columns = [self.figures[name].round(9).tolist() for name in names]
        return list(zip(*columns, strict=True)) if columns else [()] * len(self.figures["rating"])

    @cached_property
    def order(self) -> np.ndarray:
        """Best first. Those who share a rank are listed by rating, then as they registered."""
        return np.lexsort([-self.figures[name].round(9) for name in ("rating", *reversed(self.by))])

    @cached_property
    def ranks(self) -> list[int]:
        """The rank of each player in `order`."""
        keys, first = self.keys(self.by), dict[tuple[float, ...], int]()
        return [first.setdefault(keys[at], place + 1) for place, at in enumerate(self.order)]


def rank_two_player(ledger: Ledger) -> Ranking:
    event, by = ledger.event, ledger.event.rules.ranking
    figures = ledger.figures() | {
        "rating": strengths(event),
        "grade": np.array([entrant.grade_step for entrant in event.entrants], float),
        "category": -categories(event).astype(float),
    }
    if event.rules.system == "macmakko":
        corrected = figures["corrected"] = running_ratings(event, ledger.rounds)
        total, count = (corrected[ledger.opponent] * ledger.met).sum(axis=1), ledger.met.sum(axis=1)
        figures["opponents"] = np.where(count, total / np.maximum(count, 1), corrected)
    ranking = Ranking(figures, by)
    for at, name in enumerate(by):
        if name == "direct":
            figures[name] = direct(ledger, ranking.keys(by[:at]))
        elif name == "direct_chain":
            after = tuple(later for later in by[at:] if later not in DIRECT_FIGURES)
            figures[name] = direct_chain(ledger, ranking.keys(by[:at]), ranking.keys(after))
    return ranking


def strengths(event: Event) -> Floats:
    return np.array([entrant.strength for entrant in event.entrants], float)


def categories(event: Event) -> np.ndarray:
    """Each entrant's category, from 1 for the strongest. MacMakko goes by rating here too."""
    by_rating = event.rules.system == "macmakko"
    limits = np.array([strength(level)[by_rating] for level in event.rules.categories])
    levels = np.array([e.strength if by_rating else e.grade_step for e in event.entrants])
    category: np.ndarray = 1 + (levels[:, None] < limits).sum(axis=1)
    return category
