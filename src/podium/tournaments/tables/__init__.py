"""Tables of three or more: fixed schedules, Swiss tables, ranking and finals, all on player numbers."""

from podium.tournaments.tables.finals import cut, final_order
from podium.tournaments.tables.fixed import plan_rounds
from podium.tournaments.tables.ranking import Finish, Standing, rank_by_points, rank_catan
from podium.tournaments.tables.review import Review, review
from podium.tournaments.tables.seating import Seating, table_sizes
from podium.tournaments.tables.swiss import Cost, SwissRound

__all__ = [
    "Cost",
    "Finish",
    "Review",
    "Seating",
    "Standing",
    "SwissRound",
    "cut",
    "final_order",
    "plan_rounds",
    "rank_by_points",
    "rank_catan",
    "review",
    "table_sizes",
]
