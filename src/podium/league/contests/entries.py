"""Enter teams, take their new versions, and withdraw them."""

from collections.abc import Iterable

import polars as pl

from podium.errors import LimitError, quoted
from podium.league import values
from podium.league.contests import field
from podium.league.contests.state import Loaded, save
from podium.league.edits import Outcome
from podium.league.errors import ConflictError, NotFoundError
from podium.league.players.enrolment import enrol
from podium.league.transaction import Transaction
from podium.prizes.races import MAX_VERSION

MAX_ENTRANTS = 3000  # the matchmaker counts the meetings of every pair


def enter(tx: Transaction, contest: Loaded, players: str | Iterable[str]) -> Outcome:
    """Enter one team or several, or bring back those who withdrew. Entering again changes nothing."""
    contest.check_open()
    named = [players] if isinstance(players, str) else players
    enrolled, state = enrol(tx, [(values.name(name), None) for name in named]), contest.state
    members = {tx.people.member(player).id for player in enrolled.ids}
    entered, withdrawn = sorted({*state.entered, *members}), sorted({*state.withdrawn} - members)
    check_count(len({*entered} - {*withdrawn}))
    new = sorted(members - ({*state.entered} - {*state.withdrawn}))
    save(tx, contest, "change", {str(id_): "entered" for id_ in new}, entered=entered, withdrawn=withdrawn)
    summary = f"Entered in {contest.name}: {len(new):,}."
    return Outcome(None, summary, None, enrolled.new_players, enrolled.near_misses)


def check_count(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        cause = f"Races are planned for up to {MAX_ENTRANTS:,} teams, not {entrants:,}."
        raise LimitError(cause, "Withdraw some, or split the contest.")


def resubmit(tx: Transaction, contest: Loaded, player: str, version: int | None = None) -> int:
    """Replace a team's bot with its next version, whose rating starts afresh. Gives that version's number.

    Naming the `version` makes retries safe: if it is the newest already, nothing changes.
    """
    contest.check_open()
    state, entrant = contest.state, _entrant(tx, contest, player)
    newest = state.version(entrant)
    wanted = values.number(newest + 1 if version is None else version, "version", 1, MAX_VERSION, whole=True)
    if wanted == newest:
        return newest
    if wanted != newest + 1:
        raise ConflictError(f"{quoted(player)} is at version {newest}.", f"The next is {newest + 1}.")
    resubmitted = state.resubmitted | {entrant: [*state.resubmitted.get(entrant, ()), tx.head.last_match]}
    save(tx, contest, "change", {str(entrant): f"at version {wanted}"}, resubmitted=resubmitted)
    return newest + 1


def withdraw(tx: Transaction, contest: Loaded, player: str) -> None:
    """Give a team no more races, and no prize. The races that it has run still count for the others.

    One that has not raced is no longer listed.
    """
    contest.check_open()
    entrant = _entrant(tx, contest, player)
    entered, withdrawn = {*contest.state.entered} - {entrant}, {*contest.state.withdrawn, entrant}
    save(
        tx,
        contest,
        "change",
        {str(entrant): "withdrawn"},
        entered=sorted(entered),
        withdrawn=sorted(withdrawn),
    )


def _entrant(tx: Transaction, contest: Loaded, player: str) -> int:
    member = tx.people.find(player).id
    listed = member in contest.state.entered or member in contest.state.withdrawn
    if not listed and member not in field.load(tx, contest).entrants:
        raise NotFoundError(
            f"{quoted(player)} is not in the contest {quoted(contest.name)}.", "Enter them first."
        )
    return member


def entrants(tx: Transaction, contest: Loaded) -> pl.DataFrame:
    """By name: player, their newest version with its races and its deviation, all_races, withdrawn."""
    now = field.load(tx, contest)
    races = now.rows.group_by("entrant").len("all_races").cast(pl.Int64)
    table = now.newest_versions.join(races, "entrant", "left", maintain_order="left").fill_null(0)
    return table.select(
        pl.Series("player", [tx.people.players[id_].name for id_ in now.entrants], pl.String),
        *("version", pl.col("races").cast(pl.Int64), "deviation", "all_races"),
        withdrawn=pl.col("entrant").is_in(now.withdrawn),
    ).sort(pl.col("player").str.to_lowercase())
