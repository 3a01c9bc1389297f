"""A match's results as they are typed: Ann=10 Bo+Cy=7."""

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import typer

from podium.cli.options import pairs
from podium.errors import InputError, quoted

if TYPE_CHECKING:
    from podium.league.league import League


@dataclass(frozen=True)
class TypedResults:
    sides: list[str]
    places: bool  # the numbers are places, not scores
    winners: list[str]
    draw: bool
    seats: str | None
    handicaps: list[str]

    def read(self, league: "League") -> tuple[list[dict[str, Any]] | None, list[str] | None]:
        """Rows of the plain layout, and the winners. At a terminal, a doubtful name is asked about."""
        sides = [_side(league, typed) for typed in self.sides]
        winners = [name for typed in self.winners for name in _side(league, typed)[0]]
        seats: list[Any] = self.seats.split(",") if self.seats else [None] * len(sides)
        if len(seats) != len(sides):
            raise InputError(f"There are {len(sides)} sides but {len(seats)} seats.", "Give one a side.")
        if self.draw and (winners or not sides or any(number for _, number in sides)):
            raise InputError("--draw takes the players alone.", "List them, without numbers or a winner.")
        stones = {name.casefold(): count for name, count in pairs(self.handicaps, "--handicap").items()}
        in_order = not winners and all(number is None for _, number in sides)
        meant = _confirmed(league, [name for names, _ in sides for name in names])
        rows = [
            {
                "player": meant.get(name, name),
                "place" if self.places else "score": number,
                **({"place": 1 if self.draw else at} if in_order else {}),
                "team": f"Team {at}" if len(names) > 1 else None,
                "seat": seat,
                "handicap": stones.pop(name.casefold(), None),
            }
            for at, ((names, number), seat) in enumerate(zip(sides, seats, strict=True), 1)
            for name in names
        ]
        for name in stones:
            raise InputError(f"{quoted(name)} has a handicap, but is not among the players.", "List them.")
        return rows or None, [meant.get(name, name) for name in winners] or None


def _side(league: "League", typed: str) -> tuple[list[str], str | None]:
    """A side's players and its number. A member's name may itself hold = or +."""
    if typed.endswith(",") and not league.knows(typed):  # as in Ann, Bo, Cy
        typed = typed.rstrip(",")
    names, equals, number = typed.rpartition("=")
    if not equals or not names or league.knows(typed):
        names, number = typed, ""
    elif not number.strip():
        raise InputError(f"{quoted(typed)} lacks its number.", "Write it as in Ann=10, without blanks.")
    team = [name.strip() for name in names.split("+")]
    formula = names.startswith("=") and not league.knows(team[0])
    alone = len(team) == 1 or not all(team) or formula or league.knows(names)
    return [names] if alone else team, number or None


def _confirmed(league: "League", names: list[str]) -> dict[str, str]:
    """The member whom the user meant, for each name that they mistyped."""
    meant = {}
    if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        for name, close in league.near_misses(names).items():
            for member in (member for member in close if member not in names):
                question = f"Nobody is called {quoted(name)}. Did you mean {quoted(member)}?"
                if typer.confirm(question, default=True, err=True):
                    meant[name] = member
                    break
    return meant
