"""Find the columns that name a match's players, and the results that belong to each."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import groupby

from podium.formats.layouts.columns import Column, Columns
from podium.formats.values.words import outcome_of, place_of
from podium.formats.vocabulary import FAMILIES
from podium.history.grades import parse_grade

RANKED = "finishing order"
_SIDE_ORDER = {side: at for sides in FAMILIES.values() for at, side in enumerate(sides)}

_Families = dict[str, dict[str, list[Column]]]  # the columns that may name each side, by family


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


def finishing_place(side: str) -> int:
    """The place that a side of the family RANKED stands for. The loser comes last."""
    return int(side[:-2]) if side[0].isdigit() else 1 if side == "winner" else 1000


def find_lineups(columns: Columns) -> list[Lineup]:
    """Each set of columns that may be the players, most likely first."""
    families: _Families = defaultdict(lambda: defaultdict(list))
    for column in columns.all:
        if column.header.side and _tier(column) is not None:
            families[column.header.family][column.header.side].append(column)
    _add_own_side(columns, families)
    _rank_numbered_places(families)
    if families.get("letters", {}).keys() == {"w", "l"} and "loser" not in families[RANKED]:
        letters = families.pop("letters")
        families[RANKED] |= {"winner": letters["w"], "loser": letters["l"]}
    if "1st" in families[RANKED] and "winner" in families[RANKED]:
        # Beside a winner, "first" and "second" are the order of play.
        families["turns"] = {
            side: families[RANKED].pop(side) for side in list(families[RANKED]) if side[0].isdigit()
        }
    lineups = [_lineup(columns, family, sides) for family, sides in families.items() if len(sides) > 1]
    worded = [lineup for lineup in lineups if any(slot.names.textual for slot in lineup.slots)]
    return sorted(
        worded or lineups,
        key=lambda lineup: (max(_tier(s.names) or 0 for s in lineup.slots), -len(lineup.slots)),
    )


def _tier(column: Column) -> int | None:
    """How surely a side's column names it, 0 being surest; None if it does not."""
    header = column.header
    if header.role == "player":
        return None if _is_outcome(column) else 0 if column.chosen or not column.numeric else 3
    if header.role in ("place", "seat") and column.textual and not column.mostly(parse_grade):
        return 0 if header.role == "seat" or header.family in (RANKED, "numbers") else None
    if header.role in ("team", "player_id") and column.cells.count():
        return 1 if header.role == "team" else 2
    return None


def _is_outcome(column: Column) -> bool:
    """For "Player 1 winner", which holds yes or no, while "Winner player 1" holds a name."""
    return (
        column.header.side == "winner"
        and bool(column.header.member)
        and column.share(lambda c: outcome_of(c) is not None) == 1
    )


def _add_own_side(columns: Columns, families: _Families) -> None:
    """The side that faces an "Opponent" goes by no word of its own."""
    sides = families["player and opponent"]
    if list(sides) == ["opponent"]:
        own = [c for role in ("player", "team") for c in columns.having(role)]
        own = own or [c for found in families.pop("numbers", {}).values() for c in found]
        if own:
            sides[""] = [
                replace(c, header=replace(c.header, side="", member=c.header.member or c.header.side))
                for c in own
            ]


def _rank_numbered_places(families: _Families) -> None:
    """Over names, "Place 1" and "Rank 2" are the finishing order."""
    numbered = [c for found in families.get("numbers", {}).values() for c in found]
    for column in numbered:
        if column.header.role == "place":
            families["numbers"][column.header.side].remove(column)
            families[RANKED][f"{column.header.side}th"].append(column)
    families["numbers"] = {side: found for side, found in families["numbers"].items() if found}


def _lineup(columns: Columns, family: str, sides: dict[str, list[Column]]) -> Lineup:
    slots = []
    for side in sorted(sides, key=lambda side: _position(family, side)):
        filled = [c for c in sides[side] if c.cells.count()] or sides[side]
        tier = min(_tier(column) or 0 for column in filled)
        members: dict[str, Column] = {}
        for column in sorted(filled, key=lambda column: column.header.preference):
            if _tier(column) == tier:
                members.setdefault(column.header.member, column)
        slots += [Slot(side, members[member]) for member in sorted(members)]
    lineup = Lineup(family, _in_teams(columns, slots) if family == "numbers" else slots)
    for role in ("score", "place", "result", "player_id", "seat", "team", "grade"):
        _attach(columns, lineup, role)
    return lineup


def _in_teams(columns: Columns, slots: list[Slot]) -> list[Slot]:
    """In "Player 1, Player 2, Score 1, Player 3, Player 4, Score 2", the scores part the teams."""
    names = {slot.names.title for slot in slots}
    scores = {c.header.side for c in columns.all if c.header.role == "score" and c.header.side}
    telling = [c for c in columns.all if c.title in names or (c.header.role == "score" and c.header.side)]
    runs = [list(run) for named, run in groupby(telling, lambda column: column.title in names) if named]
    if (
        len(runs) != 2
        or len(scores) != 2
        or not len(runs[0]) == len(runs[1]) > 1
        or len({s.side for s in slots}) == 2
    ):
        return slots
    return [Slot(side, column) for side, run in zip(sorted(scores), runs, strict=True) for column in run]


def _position(family: str, side: str) -> tuple[int, str]:
    if side[:1].isdigit() or family == RANKED:
        return int(side) if side.isdigit() else finishing_place(side), side
    return _SIDE_ORDER.get(side, -1), side


def _attach(columns: Columns, lineup: Lineup, role: str) -> None:
    names = {slot.names.title for slot in lineup.slots}
    found = sorted(
        (c for c in columns.all if c.title not in names and _holds(c, role, lineup)),
        key=lambda column: (not column.chosen, column.header.preference),
    )
    sides = lineup.sides
    for slot in lineup.slots:
        own = [c for c in found if _belongs(c, slot, lineup, role)]
        if own:
            slot.values[role] = own[0]
    # "Home, Score, Away, Score": repeated or numbered scores go to the sides from left to right.
    numbered = [c for c in found if c.header.side.isdigit() and c.header.words == found[0].header.words]
    if role == "score" and not lineup.has(role) and len(numbered) == len(sides):
        position = {column.title: at for at, column in enumerate(columns.all)}
        from_left = dict.fromkeys(s.side for s in sorted(lineup.slots, key=lambda s: position[s.names.title]))
        for slot in lineup.slots:
            slot.values[role] = numbered[list(from_left).index(slot.side)]
    # A score for the winner alone ranks nobody, and a team of one is a faction or a club.
    if (
        len({slot.side for slot in lineup.slots if role in slot.values}) < min(2, len(sides))
        and role != "result"
    ):
        for slot in lineup.slots:
            slot.values.pop(role, None)


def _holds(column: Column, role: str, lineup: Lineup) -> bool:
    header = column.header
    if role == "result" and _is_outcome(column):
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
        fits = "rank" not in header.words or column.mostly(
            lambda cell: (place_of(cell) or 0) <= len(lineup.slots)
        )
        return column.numeric and fits and lineup.family != RANKED
    if role == "result":
        return column.mostly(lambda cell: outcome_of(cell) is not None)
    if role == "team":
        return len(lineup.sides) > 2
    return role != "score" or column.numeric or column.mostly(re.compile(r"\d+:\d\d\.\d+").fullmatch)


def _belongs(column: Column, slot: Slot, lineup: Lineup, role: str) -> bool:
    side, member = column.header.side, column.header.member
    if _is_outcome(column):
        side, member = member, ""
    if member != slot.names.header.member and (member or role == "player_id"):
        return False
    if side == slot.side:
        return True
    # "WScore" and "A pts" go by the side's initial.
    initials = [other[:1] for other in lineup.sides]
    return side.isalpha() and side == slot.side[:1] and initials.count(side) == 1
