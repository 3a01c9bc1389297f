"""Turn the name (and id) on each row into a player's number."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from podium.compiled import Ints
from podium.errors import LimitError, quoted
from podium.history.distinct import distinct
from podium.history.limits import MAX_NAME_LENGTH
from podium.history.names import name_key, tidy_name
from podium.history.origin import Origin


@dataclass(frozen=True)
class Roster:
    """Players by number. Each name is unique: namesakes carry their id in brackets."""

    names: list[str]
    ids: list[str | None] | None = None

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def column(self) -> pl.Series:
        return pl.Series("player", self.names, pl.String)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name_key(name): number for number, name in enumerate(self.names)}

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.ids or ()) if key is not None}

    def find(self, name: str, player_id: str | None = None) -> int | None:
        """The number of the player with this id or, without ids to go by, this name."""
        if player_id is not None and self.ids is not None:
            return self._by_id.get(player_id)
        return self._by_name.get(name_key(name))

    def has_namesakes(self, name: str) -> bool:
        """Whether this is the name of players who are told apart by their ids."""
        return name_key(name) in self._shared_names

    @cached_property
    def _shared_names(self) -> set[str]:
        tagged = zip(self.names, self.ids or (), strict=False)
        return {
            name_key(name.removesuffix(f" ({key})")) for name, key in tagged if name.endswith(f" ({key})")
        }

    def extended(self, names: list[str], ids: list[str | None]) -> "Roster":
        """This roster with further players at its end."""
        if not names:
            return self
        shown = [
            name if key is None or self.find(name) is None else _with_id(name, key)
            for name, key in zip(names, ids, strict=True)
        ]
        return Roster(self.names + shown, None if self.ids is None else self.ids + ids)


@dataclass(frozen=True)
class Spellings:
    """The distinct ways in which a table writes its players, and who each one is."""

    of_row: Ints
    player: Ints  # numbered in name order, which no order of rows can change
    names: list[str]
    ids: list[str | None] | None

    def roster(self, rows_in_order: Ints) -> Roster:
        """Show each player under the spelling played first or, where an id allows renames, last."""
        chosen = np.argsort(self.player, kind="stable")
        if len(chosen) > self.player.max() + 1:
            played = pl.Series(self.of_row[rows_in_order])
            order = (played if self.ids is None else played.reverse()).unique(maintain_order=True).to_numpy()
            chosen = order[np.unique(self.player[order], return_index=True)[1]]
        names = [tidy_name(self.names[spelling]) for spelling in chosen.tolist()]
        if self.ids is None:
            return Roster(names)
        ids = [self.ids[spelling] for spelling in chosen.tolist()]
        uses = Counter(map(name_key, names))
        shown = [
            name if key is None or uses[name_key(name)] == 1 else _with_id(name, key)
            for name, key in zip(names, ids, strict=True)
        ]
        return Roster(shown, ids)


def read_spellings(table: pl.DataFrame, origin: Origin) -> Spellings:
    of_row, names = distinct(table["player"])
    ids: list[str | None] | None = None
    if "player_id" in table.columns and table["player_id"].null_count() < table.height:
        id_of_row, id_texts = distinct(table["player_id"])
        of_row, pairs = distinct(pl.Series(of_row.astype(np.int64) * len(id_texts) + id_of_row))
        split = [divmod(int(pair), len(id_texts)) for pair in pairs]
        ids = [id_texts[key].strip() or None for _, key in split]
        names = [names[name].strip() or key or "" for (name, _), key in zip(split, ids, strict=True)]
    keys = [name_key(name) for name in names]
    _check_names(keys, of_row, origin)
    if ids is not None:
        keys = _keys_by_id(keys, ids, names, of_row, origin)
    player = pl.Series(keys).rank("dense").to_numpy().astype(np.int32) - 1
    return Spellings(of_row, player, names, ids)


def _check_names(keys: list[str], of_row: Ints, origin: Origin) -> None:
    if "" in keys:
        row = _first_row(of_row, keys.index(""))
        raise origin.error(row, "The player's name is blank.", "Fill it in, or delete the row.")
    if len(longest := max(keys, key=len)) > MAX_NAME_LENGTH:
        cause = f"The name {quoted(longest)} is longer than the limit of {MAX_NAME_LENGTH} characters."
        raise origin.error(_first_row(of_row, keys.index(longest)), cause, "Shorten it.", LimitError)


def _keys_by_id(
    keys: list[str], ids: list[str | None], names: list[str], of_row: Ints, origin: Origin
) -> list[str]:
    """An id outranks the name. A row without one belongs to the only id that goes by its name."""
    ids_of_name = defaultdict(set)
    for key, player_id in zip(keys, ids, strict=True):
        if player_id is not None:
            ids_of_name[key].add(player_id)
    for spelling, key in enumerate(keys):
        if ids[spelling] is None and len(ids_of_name[key]) > 1:
            cause = f"Several players are called {quoted(names[spelling])}, and this row has no player_id."
            raise origin.error(_first_row(of_row, spelling), cause, "Fill in the id.")
        ids[spelling] = ids[spelling] or next(iter(ids_of_name[key]), None)
    return [f"name {key}" if id_ is None else f"id {id_}" for key, id_ in zip(keys, ids, strict=True)]


def _first_row(of_row: Ints, spelling: int) -> int:
    return int(np.argmax(of_row == spelling))


def _with_id(name: str, player_id: str) -> str:
    return f"{name} ({player_id})"
