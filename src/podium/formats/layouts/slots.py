"""A lineup is the columns that name a match's players. Each is a slot, with its own results."""

from dataclasses import dataclass, field

from podium.formats.layouts.columns import Column, Columns
from podium.formats.values.words import outcome_of, place_of
from podium.history.grades import parse_grade

RANKED = "finishing order"
TURNS = "turns"  # "First player, Second player": the finishing order only if nothing else gives it


@dataclass
class Slot:
    """One column of names."""

    side: str
    names: Column
    values: dict[str, Column] = field(default_factory=dict)  # by role


@dataclass
class Lineup:
    family: str
    slots: list[Slot]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(slot.side for slot in self.slots))

    def has(self, role: str) -> bool:
        return any(role in slot.values for slot in self.slots)


def is_outcome(column: Column) -> bool:
    """For "Player 1 winner", which holds yes or no, while "Winner player 1" holds a name."""
    numbered_winner = column.header.side == "winner" and bool(column.header.member)
    return numbered_winner and column.share(lambda cell: outcome_of(cell) is not None) == 1


def attach_values(columns: Columns, lineup: Lineup) -> None:
    """Give each slot the columns that belong to it."""
    names = {slot.names.title for slot in lineup.slots}
    others = sorted((c for c in columns.all if c.title not in names), key=lambda c: c.header.preference)
    for role in ("score", "place", "result", "player_id", "seat", "team", "grade"):
        found = [column for column in others if _holds(column, role, lineup)]
        owners = [(slot, c) for slot in lineup.slots for c in found if _belongs(c, slot, lineup, role)]
        if role == "score" and not owners:
            owners = _from_left_to_right(columns, lineup, found)
        # A score for the winner alone ranks nobody, while "Player 1 won" does.
        if role == "result" or len({slot.side for slot, _ in owners}) > 1:
            for slot, column in owners:
                slot.values.setdefault(role, column)


def _from_left_to_right(columns: Columns, lineup: Lineup, scores: list[Column]) -> list[tuple[Slot, Column]]:
    """For "Home, Score, Away, Score", where the scores are only repeated or numbered."""
    numbered = [column for column in scores if column.header.side.isdigit()]
    numbered = [column for column in numbered if column.header.words == numbered[0].header.words]
    if len(numbered) != len(lineup.sides):
        return []
    titles = columns.sheet.table.columns
    sides = dict.fromkeys(s.side for s in sorted(lineup.slots, key=lambda s: titles.index(s.names.title)))
    score_of = dict(zip(sides, numbered, strict=True))
    return [(slot, score_of[slot.side]) for slot in lineup.slots]


def _holds(column: Column, role: str, lineup: Lineup) -> bool:
    header = column.header
    if role == "result" and is_outcome(column):
        return True
    if role == "score" and header.role == "player" and header.side and not header.member:
        return column.numeric  # "Home" beside "Home team"
    if role == "grade":
        return header.role in ("grade", "place") and column.mostly(parse_grade)
    if header.role != role:
        return False
    if column.chosen or not column.sample:
        return True
    if role == "place":  # a rank beyond the size of the match is a world ranking
        fits = column.mostly(lambda cell: (place_of(cell) or 0) <= len(lineup.slots))
        return column.numeric and (fits or "rank" not in header.words) and lineup.family != RANKED
    if role == "result":
        return column.mostly(lambda cell: outcome_of(cell) is not None)
    if role == "team":
        return len(lineup.sides) > 2
    return role != "score" or column.numeric


def _belongs(column: Column, slot: Slot, lineup: Lineup, role: str) -> bool:
    side, member = column.header.side, column.header.member
    if is_outcome(column):
        side, member = member, ""
    if member != slot.names.header.member and (member or role == "player_id"):
        return False
    if side == slot.side:
        return True
    # "WScore" and "A pts" go by the side's initial.
    initials = {other.side: (other.side or other.names.title.lower())[:1] for other in lineup.slots}
    return side.isalpha() and side == initials[slot.side] and list(initials.values()).count(side) == 1
