"""Recompute a statement from its races, and name what differs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

import polars as pl

from podium.errors import quoted
from podium.history.names import name_key
from podium.prizes.payout import some_of
from podium.prizes.races import COLUMNS, Races
from podium.prizes.statement import Reckoning, Statement, reckon

_ERASED = re.compile(r"Anonymous \d+\**")


@dataclass(frozen=True)
class Verdict:
    """True if the statement follows from the results."""

    statement: Statement
    differences: list[str]

    def __bool__(self) -> bool:
        return not self.differences

    def __str__(self) -> str:
        statement = f"statement of {quoted(self.statement.contest)}"
        if self.differences:
            return "\n".join([f"The {statement} does not follow from these results.", *self.differences])
        return "\n".join([f"Verified: the {statement} follows from these results.", *self.statement.facts])


def verify(statement: Statement, races: Races, names: Mapping[int, str]) -> Verdict:
    """`names` are the entrants' names in the results."""
    found = reckon(races, statement.terms, statement.unpaid)
    differences = [*_differences(statement.outcome, found, names), *_misnamed(statement, names)]
    return Verdict(statement, list(dict.fromkeys(differences)))


def _differences(stated: Reckoning, found: Reckoning, names: Mapping[int, str]) -> Iterator[str]:
    if stated.races != found.races:
        yield f"The statement counts {stated.races:,} races, and the results hold {found.races:,}."
    if stated.digest != found.digest:
        yield f"The races are not the statement's: their digest is {found.digest}, not {stated.digest}."
    due = {award.entrant: award for award in found.awards}
    listed = Counter(award.entrant for award in stated.awards)
    for award in stated.awards:
        who = f"{quoted(award.player)} (entrant {award.entrant})"
        if listed[award.entrant] > 1:
            yield f"{who} is in the statement more than once."
        elif award.entrant not in due:
            yield f"{who} is in the statement with {award.amount}, and has no race that earns a place."
        elif faults := [
            f"{field} {getattr(award, field)} should be {getattr(due[award.entrant], field)}"
            for field in ("amount", "rating", "rank", "version", "races")
            if getattr(award, field) != getattr(due[award.entrant], field)
        ]:
            yield f"{who}: {', '.join(faults)}."
    for entrant in sorted(due.keys() - listed.keys()):
        who = f"{quoted(names.get(entrant, ''))} (entrant {entrant})"
        yield f"{who} is missing from the statement, and is due {due[entrant].amount}."
    if stated.unallocated != found.unallocated:
        yield f"The unallocated rest {stated.unallocated} should be {found.unallocated}."


def _misnamed(statement: Statement, names: Mapping[int, str]) -> Iterator[str]:
    """One of the two files may be from before an anonymisation, and the other from after it."""
    for entrant, player in statement.names.items():
        both = player, names.get(entrant, player)
        if name_key(both[0]) != name_key(both[1]) and not any(map(_ERASED.fullmatch, both)):
            stated, found = map(quoted, both)
            yield f"Entrant {entrant} is {stated} in the statement and {found} in the results."


def changed_races(then: Races, now: Races | None) -> list[str]:
    """Which races were added, taken out, changed or moved."""
    if now is not None and now.digest == then.digest:
        return []
    old, new = then.table, then.table.clear() if now is None else now.table
    lost = set(old.join(new, COLUMNS, "anti")["match"])
    gained = set(new.join(old, COLUMNS, "anti")["match"])
    kept = set(pl.concat([old, new]).filter(pl.struct(COLUMNS).is_duplicated())["match"]) | (lost & gained)
    kinds = {"Changed": (lost | gained) & kept, "No longer counted": lost - kept, "Added": gained - kept}
    found = [
        f"{kind}: match{'es' * (len(of) > 1)} {some_of(sorted(of))}." for kind, of in kinds.items() if of
    ]
    return found or ["The order of the races has changed."]


def changed_amounts(stated: Reckoning, today: Reckoning) -> list[str]:
    """Whom today's results would pay otherwise. Names are the statement's, where it has them."""
    old, new = ({a.entrant: a.amount for a in one.awards if Decimal(a.amount)} for one in (stated, today))
    names = {award.entrant: quoted(award.player) for award in stated.awards}
    return [
        f"Today {names.get(id_, f'entrant {id_}')} would get {new.get(id_, 0)} in place of {old.get(id_, 0)}."
        for id_ in old | new
        if old.get(id_) != new.get(id_)
    ] or ["Today's results would pay the same amounts."]
