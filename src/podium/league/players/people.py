"""Everyone in a league, held in memory for as long as none of them changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from podium.compiled import Ints
from podium.errors import quoted
from podium.history.names import name_key
from podium.history.origin import Origin
from podium.history.roster import Roster
from podium.history.start import NUMBER_COLUMNS, RatingList
from podium.league import values
from podium.league.errors import NotFoundError
from podium.store.players import Name, Player

START_FIELDS = (*NUMBER_COLUMNS, "grade")


@dataclass(frozen=True)
class People:
    """A *member* is a player who has not been merged into another."""

    token: int
    players: dict[int, Player]  # by id, in that order
    names: dict[str, Name]  # by key

    def changed(
        self, token: int, players: Sequence[Player], names: Sequence[Name], gone: Sequence[str]
    ) -> "People":
        kept = dict(self.names)
        for key in gone:
            del kept[key]
        return People(token, self.players | {p.id: p for p in players}, kept | {n.key: n for n in names})

    @cached_property
    def by_external_id(self) -> dict[str, Player]:
        return {p.external_id: p for p in self.players.values() if p.external_id is not None}

    def called(self, name: str) -> Player | None:
        """The player who owns this name, merged or not."""
        found = self.names.get(name_key(name))
        return None if found is None else self.players[found.player]

    def owner(self, name: str) -> Player:
        if (player := self.called(values.name(name))) is None:
            cure = values.guess(str(name), (n.name for n in self.names.values()), "Check the spelling.")
            raise NotFoundError(f"There is no player {quoted(name)}.", cure)
        return player

    def find(self, name: str) -> Player:
        """The member who goes by this name."""
        return self.member(self.owner(name).id)

    def member(self, player: int) -> Player:
        found = self.players[player]
        while found.merged_into is not None:
            found = self.players[found.merged_into]
        return found

    def ids_of(self, member: int) -> list[int]:
        """A member's own id, and those of everyone merged into them."""
        return [member, *(id_ for id_, into in self._merged.items() if into == member)]

    def names_of(self, ids: Sequence[int]) -> list[Name]:
        return sorted(name for name in self.names.values() if name.player in ids)

    @cached_property
    def _merged(self) -> dict[int, int]:
        return {p.id: self.member(p.id).id for p in self.players.values() if p.merged_into is not None}

    @cached_property
    def member_of(self) -> Ints:
        """By player id."""
        members = np.arange(len(self.players) + 1, dtype=np.int32)
        members[list(self._merged)] = list(self._merged.values())
        return members

    @cached_property
    def in_order(self) -> Ints:
        """The members' ids, in the order of `reading_order`."""
        members = (p for p in self.players.values() if p.merged_into is None)
        return np.array([player.id for player in sorted(members, key=reading_order)], np.int32)

    @cached_property
    def by_name(self) -> list[Player]:
        """The members."""
        return sorted((p for p in self.players.values() if not p.merged_into), key=lambda p: name_key(p.name))

    @cached_property
    def retired(self) -> Ints:
        return np.array([player.id for player in self.players.values() if player.retired], np.int32)

    @cached_property
    def _shown(self) -> np.ndarray:
        return np.array([("", None), *((p.name, p.external_id) for p in self.players.values())], object)

    def roster(self, ids: Ints) -> Roster:
        names, external = self._shown[ids].T.tolist()
        return Roster(names, external if any(external) else None)

    @cached_property
    def start(self) -> RatingList | None:
        """The members' start ratings. One without takes that of a player who was merged into them."""
        listed = sorted(
            (p for p in self.players.values() if p.rating is not None), key=lambda p: not p.merged_into
        )
        by_member = {self.member(player.id): player for player in listed}
        rows = [
            (member.name, member.external_id, *(getattr(by_member[member], name) for name in START_FIELDS))
            for member in sorted(by_member, key=reading_order)
        ]
        schema = {
            name: pl.Float64 if name in NUMBER_COLUMNS else pl.String
            for name in ("player", "player_id", *START_FIELDS)
        }
        return RatingList(pl.DataFrame(rows, schema, orient="row"), Origin()) if rows else None


def reading_order(player: Player) -> tuple[bool, str]:
    """How players are numbered when an export is read. Keeping to it makes ratings equal to the last bit."""
    return player.external_id is None, player.external_id or name_key(player.name)
