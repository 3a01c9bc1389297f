"""A tournament in a league: the one object that programs use."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import polars as pl

from podium import advice
from podium.errors import quoted
from podium.formats.go.common import Exported
from podium.formats.go.files import read_event, write_event
from podium.formats.write import write_file
from podium.league.tournaments import storage
from podium.league.tournaments.game_rule import with_game_rule
from podium.league.tournaments.opened import Done, changes, changes_slowly, reads
from podium.league.tournaments.registration import File, Registration
from podium.tournaments.errors import NeedsConsentError
from podium.tournaments.event import Event, Step
from podium.tournaments.reports import sheets, standings
from podium.tournaments.reports.explain import explain
from podium.tournaments.rules import changed_rules, default_rules
from podium.tournaments.scoring import ratings
from podium.tournaments.steps import adjust, cutting, entries, results, rounds

if TYPE_CHECKING:
    from podium.league.league import League


class Tournament(Registration):
    """Holds no state: each call reads the league anew, so any number of desks can work at once.

    A player is given by name, by enough words of it, by PIN, or by number as "#12".
    """

    remarks: tuple[str, ...] = ()  # on how an imported file was read

    @classmethod
    def create(cls, league: "League", name: str, /, system: str = "mcmahon", **settings: object) -> Self:
        """Start a tournament in a league. `Tournament(league, name)` opens one that exists."""
        rules = default_rules(system)
        with league.transaction() as tx:
            event = Event(name, changed_rules(rules, with_game_rule(tx, rules, settings)))
            storage.create(tx, Step(event, "Created"))
            return cls(league, name)

    @classmethod
    def from_file(
        cls,
        league: "League",
        source: File,
        /,
        name: str | None = None,
        encoding: str | None = None,
        **settings: object,
    ) -> Self:
        """Import an EGD table or OpenGotha's XML. The event can then be continued."""
        event, remarks, _ = read_event(source, encoding)
        event = rounds.configure(replace(event, name=name or event.name), settings).event
        with league.transaction() as tx:
            step = storage.create(tx, Step(event, "Imported a file"))
            made = cls(league, event.name)
        made.remarks = (*remarks, *step.warnings)
        return made

    @staticmethod
    def overview(league: "League", numbered: bool = False) -> pl.DataFrame:
        """A league's tournaments, newest first: name, system, players, round, rounds, first_day."""
        table = league.read(storage.overview)
        return table if numbered else table.drop("number")

    def configure(self, /, **settings: object) -> Done:
        """Change any of the settings."""
        return self._change(
            lambda tx, event: rounds.configure(event, with_game_rule(tx, event.rules, settings))
        )

    def delete(self, *, keep_games: bool = False, force: bool = False) -> Done:
        """Delete it for good. Its games are voided in the league, unless they are to be kept."""
        with self.league.transaction() as tx:
            old = storage.load(tx, self.name)
            if old.event.entrants and not force:
                raise NeedsConsentError(
                    f"{quoted(self.name)} has players, and would be lost.", advice.forcing("confirm")
                )
            storage.delete(tx, old, keep_games)
        return Done(f"Deleted {self.name}.")

    # Entries
    edit = changes(entries.edit)
    check_in = changes(entries.check_in)
    set_absent = changes(entries.set_absent)
    withdraw = changes(entries.withdraw)
    rejoin = changes(entries.rejoin)
    remove = changes(entries.remove)

    # Rounds
    pair = changes_slowly(rounds.pair)
    pair_all = changes_slowly(rounds.pair_all)
    unpair = changes(rounds.unpair)
    cut = changes(cutting.cut)
    forbid = changes(adjust.forbid)
    fix = changes(adjust.fix)
    swap = changes(adjust.swap)
    move = changes(adjust.move)
    set_handicap = changes(adjust.set_handicap)
    enter_outcomes = changes(results.enter_outcomes)
    enter_table = changes(results.enter_table)

    # Tables and reports
    settings = reads(sheets.setting_list)
    players = reads(sheets.entry_list)
    pairings = reads(sheets.pairing_list)
    all_pairings = reads(sheets.all_pairings)
    seats = reads(sheets.seat_list)
    explain = reads(explain)
    cross_table = reads(standings.cross_table)
    standings = reads(standings.standings)
    rating_changes = reads(ratings.rating_changes)

    def export(self, name: str, *, forfeits: bool = True) -> Exported:
        """The bytes of a file of this name, and remarks: .h0 to .h9 for the EGD, .xml for OpenGotha."""
        return write_event(self.event, name, forfeits)

    def save(self, path: str | Path, *, forfeits: bool = True) -> Done:
        """Write the file that `export` gives."""
        data, remarks = self.export(Path(path).name, forfeits=forfeits)
        write_file(data, Path(path))
        return Done(f"Saved {path}.", tuple(remarks))
