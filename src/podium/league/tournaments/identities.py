"""Entrants as players of the league: who they are there, and what it knows about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from podium.errors import quoted
from podium.league.boards import standings
from podium.league.errors import ConflictError
from podium.league.players.enrolment import enrol
from podium.league.players.listed import listed as listed_members
from podium.league.players.people import reading_order
from podium.league.tournaments import stored_json
from podium.league.transaction import Transaction
from podium.store import tournaments as stored
from podium.store.tournaments import EntrantRow
from podium.tournaments.errors import listed
from podium.tournaments.event import Entrant, Event, Step, name_words
from podium.tournaments.steps import entries

_GO_MODELS = ("egf", "macmakko")
_REMEMBERED = ("surname", "first_name", "grade", "club", "country", "family", "pin")


def linked(tx: Transaction, event: Event) -> tuple[Event, list[str]]:
    """Make each new entrant a player of the league. A PIN outranks the name, as in any import."""
    new = [entrant for entrant in event.entrants if entrant.player is None]
    if not new:
        return event, []
    known = len(tx.people.players)
    ids, _, near_misses = enrol(tx, [(entrant.name, entrant.pin or None) for entrant in new])
    new = [replace(entrant, player=player) for entrant, player in zip(new, ids, strict=True)]
    owners = {tx.people.member(e.player).id: e for e in event.entrants if e.player}
    for entrant, player in zip(new, ids, strict=True):
        if (owner := owners.setdefault(tx.people.member(player).id, entrant)) is not entrant:
            cause = f"{quoted(entrant.name)} and {quoted(owner.name)} are one player in the league."
            raise ConflictError(cause, "Register them once, or take back the alias or the merge.")
    rated = {
        player: e.rating
        for e, player in zip(new, ids, strict=True)
        if player > known and e.rating is not None
    }
    if rated and tx.board().model.name in _GO_MODELS:  # a newcomer's rating is their start in the league too
        tx.save_players(
            [tx.people.players[player]._replace(rating=rating) for player, rating in rated.items()]
        )
        tx.change_the_past()
    alike = [f"{name} (like {close[0]})" for name, close in near_misses.items()]
    return event.with_entrants(new), [
        f"New to the league, but like a member's name: {listed(alike)}."
    ] * bool(alike)


def as_known_today(tx: Transaction, rows: Sequence[EntrantRow]) -> list[Entrant]:
    """Entrants keep the name that they registered with, until the league renames, merges or erases them."""
    members = [tx.people.member(row.player) for row in rows]
    uses = Counter(member.id for member in members)
    entrants = []
    for row, member in zip(rows, members, strict=True):
        entrant = stored_json.entrant_of(row.details, row.number, row.player)
        if member.name != row.known_as:
            # Two entries that were merged later stay two lines of the standings.
            name = (
                member.name
                if member.id == row.player or uses[member.id] == 1
                else f"{member.name} ({row.number})"
            )
            same_words = name_words(name) == name_words(entrant.name)
            entrant = (
                replace(entrant, name=name)
                if same_words
                else replace(entrant, name=name, surname="", first_name="")
            )
            entrant = _nameless(entrant) if member.anonymous else entrant
        entrants.append(entrant)
    return entrants


def forget_players(tx: Transaction, players: Sequence[int]) -> None:
    """Erase what the tournaments hold about players whom the league has just anonymised."""
    rows = []
    for row in stored.entries_of(tx.connection, players):
        name = tx.people.players[row.player].name
        entrant = _nameless(replace(stored_json.entrant_of(row.details, row.number, row.player), name=name))
        rows.append(row._replace(known_as=name, details=stored_json.details_json(entrant)))
    stored.write_entrants(tx.connection, rows)


def check_nobody_returns(tx: Transaction, event: Event, sheet: Sequence[Entrant]) -> None:
    """For a list that was read before. Nothing is kept of an erased name, so any new one may be it."""
    names = {name_words(entrant.name) for entrant in sheet}
    for entrant in event.entrants:
        if tx.people.member(entrant.player or 0).anonymous and name_words(entrant.name) not in names:
            who = quoted(entrant.name)
            cause = f"This list may be from before {who} was anonymised, and would register them again."
            raise ConflictError(cause, f"Write {who} for that player in it, or list only the newcomers.")


def _nameless(entrant: Entrant) -> Entrant:
    return replace(entrant, surname="", first_name="", club="", country="", family="", pin="", extra={})


def members(tx: Transaction, event: Event) -> list[str]:
    """The league's players who have not retired, and are not in the event yet."""
    entered = {tx.people.member(entrant.player).id for entrant in event.entrants if entrant.player}
    everyone = (
        player for player in sorted(listed_members(tx), key=reading_order) if player.id not in entered
    )
    return [player.name for player in everyone if not player.retired and not player.anonymous]


def completed(
    tx: Transaction, event: Event, newcomers: Sequence[Entrant], any_scale: bool = False
) -> tuple[list[Entrant], list[str]]:
    """Fill in members' ratings from the league, and their other blanks from their last tournament.

    Under a Go system, a rating on another scale than the EGF's is taken only with `any_scale`, or for
    want of a grade.
    """
    people = tx.people
    owners = [people.by_external_id.get(e.pin) or people.called(e.name) for e in newcomers]
    found = {
        at: people.member(owner.id)
        for at, (entrant, owner) in enumerate(zip(newcomers, owners, strict=True))
        if owner and not (entrant.pin and owner.external_id not in (None, entrant.pin))
    }
    if not found:
        return list(newcomers), []
    earlier = {
        people.member(row.player).id: row
        for row in stored.entries_of(tx.connection, [m.id for m in found.values()])
    }
    titled = event.rules.game and event.rules.game.casefold() in map(str.casefold, tx.games())
    board = tx.board(event.rules.game if titled else None)
    ratings: dict[str, float] = {}
    for source in (tx.board(), board) if titled and board.model.name == tx.board().model.name else (board,):
        ratings |= dict(standings.table_of(tx, source).select("player", "rating").iter_rows())
    foreign = event.rules.for_go and board.model.name not in _GO_MODELS
    entrants, taken, passed_over = list(newcomers), [], []
    for at, member in found.items():
        entrant = replace(entrants[at], name=entrants[at].name or member.name)
        last = (
            as_known_today(tx, [earlier[member.id]])[0]
            if member.id in earlier
            else Entrant("", grade=member.grade or "")
        )
        entrant = replace(entrant, **{n: getattr(last, n) for n in _REMEMBERED if not getattr(entrant, n)})
        if entrant.rating is None and member.name in ratings:
            if foreign and entrant.grade and not any_scale:
                passed_over.append(entrant.name)
            else:
                entrant = replace(entrant, rating=round(ratings[member.name], 3))
                taken.append(entrant.name)
        entrants[at] = entrant
    scale = f"The league rates by {board.model.name}, which is not on the EGF's scale"
    remarks = [f"{scale}, yet its ratings are used for: {listed(taken)}."] * (foreign and bool(taken))
    if passed_over and event.rules.system == "macmakko":
        remarks.append(f"{scale}, so these start at their grade: {listed(passed_over)}.")
    return entrants, remarks


def registered(
    tx: Transaction,
    event: Event,
    newcomers: Sequence[Entrant],
    from_round: int | None,
    any_scale: bool = False,
) -> Step:
    entrants, remarks = completed(tx, event, newcomers, any_scale)
    step = entries.register(event, entrants, from_round)
    return step._replace(warnings=(*remarks, *step.warnings))
