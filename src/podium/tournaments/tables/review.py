"""How good a run of rounds is, in figures and in words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from podium.tournaments.tables.seating import BYE, SHORT, Groups, Seating, Tally


class Review(NamedTuple):
    repeats: int  # meetings of two players who had met before
    most_meetings: int  # of any two players
    seat_spread: int  # the most by which a player has one seat more often than another
    short_tables: tuple[int, int]  # the fewest and the most rounds that anyone has at a smaller table
    byes: tuple[int, int]
    within_groups: int  # meetings of two players who were to be kept apart

    def remarks(self) -> list[str]:
        repeats = (
            f"Repeat meetings: {self.repeats:,}. No two players meet more than {self.most_meetings} times."
        )
        seats = f"A player's turns in any two seats differ by at most {self.seat_spread}."
        lines = [
            repeats if self.repeats else "Nobody meets twice.",
            {0: "Everyone has each seat equally often.", 1: "Seats are as even as they can be."}.get(
                self.seat_spread, seats
            ),
        ]
        for what, (fewest, most) in ("Rounds at a smaller table", self.short_tables), ("Byes", self.byes):
            if most:
                lines.append(f"{what}: {most if fewest == most else f'{fewest} to {most}'} for each player.")
        if self.within_groups:
            lines.append(f"Meetings of players who were to be kept apart: {self.within_groups:,}.")
        return lines


def review(rounds: Sequence[Seating], apart: Groups = ()) -> Review:
    """Sum up one or more rounds."""
    players = sorted({player for tables, byes in rounds for table in (*tables, byes) for player in table})
    tally = Tally(players, max(len(table) for seating in rounds for table in seating.tables), rounds)
    short, byes = ((int(tally.spent[kind].min()), int(tally.spent[kind].max())) for kind in (SHORT, BYE))
    return Review(
        repeats=int(tally.met.sum() - np.count_nonzero(tally.met)) // 2,
        most_meetings=int(tally.met.max()),
        seat_spread=int(np.ptp(tally.seats, axis=1).max()),
        short_tables=short,
        byes=byes,
        within_groups=int((tally.met * tally.together(apart)).sum()) // 2,
    )
