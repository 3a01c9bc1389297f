"""The ways to register players: by name or PIN, from a spreadsheet, and from the league."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, TypeAlias

from podium.formats.go.entry_sheet import read_entries
from podium.formats.go.player_list import PlayerList
from podium.formats.read import Source
from podium.formats.source import Upload
from podium.league.tournaments import identities, storage
from podium.league.tournaments.opened import Done, OpenTournament
from podium.league.transaction import Transaction
from podium.tournaments.event import Entrant, Event, Step
from podium.tournaments.steps import entries
from podium.tournaments.steps.details import new_entrant

File: TypeAlias = str | PurePath | Upload


class Registration(OpenTournament):
    def register(
        self,
        players: str | Iterable[str | Mapping[str, Any]],
        *,
        egd: File | PlayerList | None = None,
        from_round: int | None = None,
        **details: object,
    ) -> Done:
        """Register a name or PIN, or several, each with these details or as a mapping of its own.

        Blanks are filled from the EGD's list, if one is given, and then from what the league knows.
        """
        newcomers = []
        for player in [players] if isinstance(players, str) else players:
            own = details | (dict(player) if isinstance(player, Mapping) else {"name": player})
            if egd is not None and str(own.get("name")).strip().isdecimal():
                own["pin"] = own.pop("name")
            newcomers.append(new_entrant(str(own.pop("name", "")), **own))
        return self._register(newcomers, egd, from_round)

    def register_sheet(
        self,
        source: Source,
        *,
        columns: Mapping[str, str | None] | None = None,
        egd: File | PlayerList | None = None,
        from_round: int | None = None,
    ) -> Done:
        """Register everyone in a spreadsheet or a DataFrame who is not registered yet."""
        newcomers, remarks = read_entries(source, columns)
        done = self._register(newcomers, egd, from_round, again=True)
        return done._replace(warnings=(*remarks, *done.warnings))

    def members_to_register(self) -> list[str]:
        """The league's players who have not retired, and are not registered yet."""
        names = self.league.read(lambda tx: identities.members(tx, storage.load(tx, self.name).event))
        return sorted(names, key=str.casefold)

    def register_members(self, names: Sequence[str] | None = None, *, from_round: int | None = None) -> Done:
        """Register these players of the league, or all who have not retired, at their ratings there."""

        def work(tx: Transaction, event: Event) -> Step:
            chosen = (
                identities.members(tx, event) if names is None else [tx.people.find(n).name for n in names]
            )
            return identities.registered(
                tx, event, [Entrant(name) for name in chosen], from_round, any_scale=True
            )

        return self._change(work)

    def _register(
        self,
        newcomers: list[Entrant],
        egd: File | PlayerList | None,
        from_round: int | None,
        again: bool = False,
    ) -> Done:
        strangers: list[str] = []
        if egd is not None:
            listing = egd if isinstance(egd, PlayerList) else PlayerList(egd)
            newcomers, strangers = listing.complete_all(newcomers)

        def work(tx: Transaction, event: Event) -> Step:
            wanted, remarks = entries.without_registered(event, newcomers) if again else (newcomers, [])
            if 0 < len(wanted) < len(newcomers):
                identities.check_nobody_returns(tx, event, newcomers)
            step = identities.registered(tx, event, wanted, from_round)
            return step._replace(warnings=(*strangers, *remarks, *step.warnings))

        return self._change(work)
