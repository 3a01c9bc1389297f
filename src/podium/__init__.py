"""Rate players in games of any size, run leagues and tournaments, and split prize pools."""

import importlib
from typing import TYPE_CHECKING, Any

from podium.errors import InputError, LimitError, ModelError, PodiumError, SettingError

if TYPE_CHECKING:
    from podium.contests.luck import Luck
    from podium.history.history import History
    from podium.league.boards.splitting import fair_tables, fair_teams
    from podium.league.contests.contest import Contest
    from podium.league.league import League
    from podium.league.tournaments.tournament import Tournament
    from podium.library.charts import plot
    from podium.library.evaluation import evaluate
    from podium.library.features import features, predict
    from podium.library.files import write
    from podium.library.luck import luck
    from podium.library.prizes import payout, split
    from podium.library.results import models, rate, read
    from podium.library.schedule import schedule
    from podium.library.statements import make_statement, verify
    from podium.prizes.payout import Payout
    from podium.prizes.statement import Statement
    from podium.ratings.evaluation import Evaluation
    from podium.ratings.ratings import Ratings

__version__ = "0.1.0"

# Each loads at its first use, so that `podium --help` needs neither NumPy, Polars nor Numba.
_HOMES = {
    "Contest": "league.contests.contest",
    "Evaluation": "ratings.evaluation",
    "History": "history.history",
    "League": "league.league",
    "Luck": "contests.luck",
    "Payout": "prizes.payout",
    "Ratings": "ratings.ratings",
    "Statement": "prizes.statement",
    "Tournament": "league.tournaments.tournament",
    "evaluate": "library.evaluation",
    "fair_tables": "league.boards.splitting",
    "fair_teams": "league.boards.splitting",
    "features": "library.features",
    "luck": "library.luck",
    "make_statement": "library.statements",
    "models": "library.results",
    "payout": "library.prizes",
    "plot": "library.charts",
    "predict": "library.features",
    "rate": "library.results",
    "read": "library.results",
    "schedule": "library.schedule",
    "split": "library.prizes",
    "verify": "library.statements",
    "write": "library.files",
}
__all__ = [
    "Contest",
    "Evaluation",
    "History",
    "InputError",
    "League",
    "LimitError",
    "Luck",
    "ModelError",
    "Payout",
    "PodiumError",
    "Ratings",
    "SettingError",
    "Statement",
    "Tournament",
    "evaluate",
    "fair_tables",
    "fair_teams",
    "features",
    "luck",
    "make_statement",
    "models",
    "payout",
    "plot",
    "predict",
    "rate",
    "read",
    "schedule",
    "split",
    "verify",
    "write",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'podium' has no attribute {name!r}")
    return getattr(importlib.import_module(f"podium.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
