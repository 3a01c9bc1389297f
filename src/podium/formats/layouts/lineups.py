"""Find the columns that name a match's players."""

from collections import defaultdict
from dataclasses import replace
from enum import IntEnum
from itertools import groupby

from podium.formats.headers import Header, ordinal
from podium.formats.layouts.columns import Column, Columns
from podium.formats.layouts.slots import RANKED, TURNS, Lineup, Slot, attach_values, is_outcome
from podium.formats.vocabulary import FAMILIES
from podium.history.grades import parse_grade

_SIDE_ORDER = {side: at for sides in FAMILIES.values() for at, side in enumerate(sides)}

_Families = dict[str, dict[str, list[Column]]]  # the columns that may name each side, by family


class _Naming(IntEnum):
    """What a column calls its side by, surest first."""

    NAME = 0
    TEAM = 1
    ID = 2
    NUMBER = 3  # which may be a score


def finishing_place(side: str) -> int:
    """The place that a side of the family RANKED stands for. The loser comes last."""
    return int(side[:-2]) if side[0].isdigit() else 1 if side == "winner" else 1000


def find_lineups(columns: Columns) -> list[Lineup]:
    """Each set of columns that may be the players, most likely first."""
    families: _Families = defaultdict(lambda: defaultdict(list))
    for column in columns.all:
        if column.header.side and _naming(column) is not None:
            family, side = _family_and_side(column.header)
            families[family][side].append(column)
    ranked = families[RANKED]
    if families["letters"].keys() == {"w", "l"} and "loser" not in ranked:
        ranked |= {"winner": families["letters"].pop("w"), "loser": families["letters"].pop("l")}
    if "1st" in ranked and "winner" in ranked:  # beside a winner, "first" is the order of play
        families[TURNS] |= {side: ranked.pop(side) for side in list(ranked) if side[0].isdigit()}
    _add_own_side(columns, families)
    _add_losers(families)
    lineups = [_lineup(columns, family, sides) for family, sides in families.items() if len(sides) > 1]
    worded = [lineup for lineup in lineups if any(slot.names.textual for slot in lineup.slots)]
    return sorted(worded or lineups, key=_doubt)


def _doubt(lineup: Lineup) -> tuple[int, int]:
    return max(_naming(slot.names) or 0 for slot in lineup.slots), -len(lineup.slots)


def _naming(column: Column) -> _Naming | None:
    header = column.header
    if header.role == "player" and not is_outcome(column):
        return _Naming.NUMBER if column.numeric and not column.chosen else _Naming.NAME
    # "Seat 1" and "1st place" over words, unless those are Go ranks
    position = header.role == "seat" or (header.role == "place" and header.family in (RANKED, "numbers"))
    if position and column.textual and not column.mostly(parse_grade):
        return _Naming.NAME
    return {"team": _Naming.TEAM, "player_id": _Naming.ID}.get(header.role)


def _family_and_side(header: Header) -> tuple[str, str]:
    if header.family == "numbers" and header.role == "place":  # "Place 1" is "1st"
        return RANKED, ordinal(int(header.side))
    if header.family == RANKED and header.side[0].isdigit() and header.words == {"player"}:
        return TURNS, header.side
    return header.family, header.side


def _add_own_side(columns: Columns, families: _Families) -> None:
    """The side that faces an "Opponent" goes by no word of its own."""
    sides = families["player and opponent"]
    if list(sides) != ["opponent"]:
        return
    own = [*columns.having("player"), *columns.having("team")]
    if len(sides["opponent"]) > 1 and families["numbers"]:  # "Player 1, Player 2, Opponent 1, Opponent 2"
        own = _as_members(families.pop("numbers"))
    if not own and len(hosts := families["home and away"]) == 1:  # "Visitor, Opponent"
        own = next(iter(hosts.values()))
    if own:
        sides[""] = own


def _as_members(numbered: dict[str, list[Column]]) -> list[Column]:
    """Numbered columns, as the members of one side."""
    return [replace(c, header=replace(c.header, member=n)) for n, found in numbered.items() for c in found]


def _add_losers(families: _Families) -> None:
    """Beside a "Winner", the "Opponents" lost, and so did "Player 2" and on if there is no player 1."""
    opponents, numbered = families["player and opponent"], families["numbers"]
    if list(families[RANKED]) != ["winner"]:
        return
    if list(opponents) == ["opponent"]:
        families[RANKED]["loser"] = opponents["opponent"]
    elif "2" in numbered and not {"0", "1"} & numbered.keys():
        families[RANKED]["loser"] = _as_members(families.pop("numbers"))


def _lineup(columns: Columns, family: str, sides: dict[str, list[Column]]) -> Lineup:
    slots = []
    namings = {side: {_naming(column) or 0 for column in found} for side, found in sides.items()}
    shared = set.intersection(*namings.values())  # "Home team" faces "Away team", whoever the "Host" is
    for side in sorted(sides, key=lambda side: _position(family, side)):
        members: dict[str, Column] = {}
        for column in sorted(sides[side], key=lambda column: column.header.preference):
            if _naming(column) == min(shared or namings[side]):
                members.setdefault(column.header.member, column)
        slots += [Slot(side, members[member]) for member in sorted(members)]
    numbered_through = family == "numbers" and len(sides) > 2
    lineup = Lineup(family, _in_teams(columns, slots) if numbered_through else slots)
    attach_values(columns, lineup)
    return lineup


def _in_teams(columns: Columns, slots: list[Slot]) -> list[Slot]:
    """In "Player 1, Player 2, Score 1, Player 3, Player 4, Score 2", the scores part the teams."""
    names = {slot.names.title for slot in slots}
    scores = {c.header.side for c in columns.all if c.header.role == "score" and c.header.side}
    telling = [c for c in columns.all if c.title in names or (c.header.role == "score" and c.header.side)]
    runs = [list(run) for named, run in groupby(telling, lambda column: column.title in names) if named]
    if len(runs) == len(scores) == 2 and len(runs[0]) == len(runs[1]):
        return [Slot(side, column) for side, run in zip(sorted(scores), runs, strict=True) for column in run]
    return slots


def _position(family: str, side: str) -> tuple[int, str]:
    if side[:1].isdigit() or family == RANKED:
        return int(side) if side.isdigit() else finishing_place(side), side
    return _SIDE_ORDER.get(side, -1), side
