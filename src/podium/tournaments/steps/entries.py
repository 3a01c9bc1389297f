"""Who takes part: registration, check-in, absences and withdrawal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from podium.errors import LimitError, quoted
from podium.history.names import name_key
from podium.history.near_misses import near_misses
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Entrant, Event, Step, Who
from podium.tournaments.pairing import round_robin
from podium.tournaments.progression import round_in_play
from podium.tournaments.rules import MAX_ENTRANTS
from podium.tournaments.steps.details import with_details
from podium.tournaments.steps.rounds import with_tables
from podium.tournaments.tables.seating import MAX_PLAYERS


def register(event: Event, newcomers: Sequence[Entrant], from_round: int | None = None) -> Step:
    """Add players. The rounds before `from_round`, by default all that are paired, are their absences."""
    most = MAX_ENTRANTS if event.rules.two_player else MAX_PLAYERS
    if len(event.entrants) + len(newcomers) > most:
        raise LimitError(f"This tournament can have at most {most:,} players.", "Split it into sections.")
    if from_round is not None:
        event.round(from_round)
    if unknown := [entrant.pin for entrant in newcomers if not entrant.name]:
        raise TournamentError(
            f"There is no name for the PIN {listed(unknown)}.", "Give one, or the EGD list."
        )
    missed = frozenset(() if event.lots else range(1, from_round or event.paired + 1))
    first = max(event.index, default=0) + 1
    added = [
        replace(entrant, number=number, absent=entrant.absent | missed)
        for number, entrant in enumerate(newcomers, first)
    ]
    event = replace(event, entrants=(*event.entrants, *added))
    check_distinct(event.entrants)
    new = {entrant.name for entrant in added}
    alike = [pair for pair in near_misses([e.name for e in event.entrants]) if new.intersection(pair)]
    pairs = listed([" and ".join(pair) for pair in alike], "; ")
    warnings = [f"Similar names, kept apart: {pairs}."] * bool(alike)
    if added and event.rules.system == "schedule" and round_in_play(event) < len(missed):
        warnings.append("Later rounds are paired without them. Unpair those, and mark them present there.")
    late = f", absent until round {len(missed) + 1}" if missed else ""
    return _with_latecomers(Step(event, f"Registered {_who(added)}{late}", tuple(warnings)))


def without_registered(event: Event, entrants: Sequence[Entrant]) -> tuple[list[Entrant], list[str]]:
    """For a list of entries that has grown since it was last read. Also returns a remark."""
    pins = {entrant.pin for entrant in event.entrants} - {""}
    pin_of = {name_key(entrant.name): entrant.pin for entrant in event.entrants}

    def is_new(entrant: Entrant) -> bool:
        namesake = pin_of.get(name_key(entrant.name))
        return entrant.pin not in pins and (namesake is None or bool(namesake and entrant.pin))

    new = list(filter(is_new, entrants))
    known = len(entrants) - len(new)
    return new, [f"Left as they are, being registered already: {known:,}."] * bool(known)


def check_distinct(entrants: Iterable[Entrant]) -> None:
    """Namesakes need a PIN each, and nobody else has that PIN."""
    pins_of_name: dict[str, list[str]] = {}
    owners: dict[str, Entrant] = {}
    for entrant in entrants:
        pins = pins_of_name.setdefault(name_key(entrant.name), [])
        pins.append(entrant.pin)
        if len(pins) > 1 and (not all(pins) or pins.count(entrant.pin) > 1):
            cure = "If this is a namesake, give each a PIN, or another name."
            raise TournamentError(f"{quoted(entrant.name)} is registered already.", cure)
        if entrant.pin and (owner := owners.setdefault(entrant.pin, entrant)) is not entrant:
            cause = f"{quoted(entrant.name)} has the same PIN as {quoted(owner.name)}."
            raise TournamentError(cause, "Correct the PIN, or register only one of them.")


def _with_latecomers(step: Step) -> Step:
    """Whoever joins a round robin that is under way takes its free place, and meets each round's bye."""
    event = step.event
    late = [entrant for entrant in event.present if entrant.number not in event.lots] if event.lots else []
    if not late:
        return step
    round_robin.check_room(event, len(late))
    event, games = round_robin.with_free_place_taken(event, late[0].number)
    for number, game in games.items():
        one = event.round(number)
        rest = one.with_games(other for other in one.games if not other.party <= game.party)
        event = event.with_round(number, with_tables(event, rest, [game]))
    warning = f"{late[0].name} meets whoever had the bye, in round {listed(list(games))}."
    return step._replace(event=event, warnings=(*step.warnings, *[warning] * bool(games)))


def edit(event: Event, who: Who, /, **details: object) -> Step:
    """Change an entrant's grade, rating, club or any other of `details.DETAILS`."""
    old = event.find(who)
    new = with_details(old, details)
    step = _attend(event, [new], f"Changed {', '.join(details)} of {old.name}")
    check_distinct(step.event.entrants)
    start = old.grade, old.rating, old.correction
    if event.paired and start != (new.grade, new.rating, new.correction):
        warning = "The standings follow the new start. Games that are paired keep their handicaps."
        return step._replace(warnings=(*step.warnings, warning))
    return step


def check_in(event: Event, players: Who | Iterable[Who], present: bool = True) -> Step:
    """Mark players as present or not. Only those who are present are paired."""
    named = [players] if isinstance(players, str | int) else players
    changed = [replace(event.find(who), checked_in=present) for who in named]
    return _attend(event, changed, f"Checked {'in' if present else 'out'} {_who(changed)}")


def set_absent(event: Event, who: Who, rounds: Iterable[int] | int | str, absent: bool = True) -> Step:
    """Excuse a player from some rounds, given as numbers or as "1,4-5". Open games there are dissolved."""
    entrant = event.find(who)
    numbers = with_details(entrant, {"absent": rounds}).absent
    for number in numbers:
        event.round(number)
    changed = replace(entrant, absent=entrant.absent | numbers if absent else entrant.absent - numbers)
    summary = f"Marked {entrant.name} {'absent' if absent else 'present'} in round {listed(sorted(numbers))}"
    return _attend(event, [changed], summary)


def withdraw(event: Event, who: Who, from_round: int | None = None) -> Step:
    """Pair a player no more, by default from the next round on."""
    entrant = event.find(who)
    if from_round is not None:
        event.round(from_round)
    first = from_round or round_in_play(event) + 1
    step = _attend(
        event, [replace(entrant, withdrawn_from=first)], f"Withdrew {entrant.name} from round {first} on"
    )
    if event.lots:
        step = _with_forfeits(step, entrant.number, first)
    game = step.event.round(first - 1).game_of.get(entrant.number) if first > 1 else None
    if game and game.is_open:
        warning = f"Their game in round {first - 1} still needs a result, or a forfeit."
        return step._replace(warnings=(*step.warnings, warning))
    return step


def _with_forfeits(step: Step, player: int, first: int) -> Step:
    """A round robin keeps its games, so whoever leaves forfeits those that are paired ahead."""
    event, lost = step.event, []
    for number, one in enumerate(event.rounds[first - 1 :], first):
        if (game := one.game_of.get(player)) and game.is_open:
            new = replace(game, points=tuple(float(other != player) for other in game.players), forfeit=True)
            event = event.with_round(number, one.with_games(new if g is game else g for g in one.games))
            lost.append(number)
    warnings = (f"They forfeit their game in round {listed(lost)}.",) * bool(lost)
    return step._replace(event=event, warnings=(*step.warnings, *warnings))


def rejoin(event: Event, who: Who) -> Step:
    """Take back a withdrawal. A round robin's forfeits go; elsewhere, missed rounds stay absences."""
    entrant = event.find(who)
    missed = {n for n in range(1, event.paired + 1) if entrant.is_absent(n) and not event.lots}
    event = event.with_entrants([replace(entrant, withdrawn_from=0, absent=entrant.absent | missed)])
    reopened = []
    for number, one in enumerate(event.rounds if event.lots else (), 1):
        game = one.game_of.get(entrant.number)
        forfeited = game and game.forfeit and not game.points[game.players.index(entrant.number)]
        if game and forfeited and 0 < entrant.withdrawn_from <= number:
            new = round_robin.as_paired(event, number, game)
            event = event.with_round(number, one.with_games(new if g is game else g for g in one.games))
            reopened.append(number)
    warnings = (f"They no longer forfeit their game in round {listed(reopened)}.",) * bool(reopened)
    return _with_latecomers(Step(event, f"Let {entrant.name} rejoin", warnings))


def remove(event: Event, who: Who) -> Step:
    """Take back the entry of a player who has not been paired."""
    entrant = event.find(who)
    if event.has_paired(entrant.number):
        raise TournamentError(f"{quoted(entrant.name)} has been paired.", "Withdraw them instead.")
    event = replace(
        event,
        entrants=tuple(other for other in event.entrants if other is not entrant),
        forbidden=frozenset(pair for pair in event.forbidden if entrant.number not in pair),
    )
    return Step(event, f"Removed {entrant.name}")


def _attend(event: Event, changed: Sequence[Entrant], summary: str) -> Step:
    """Put changed entrants in, and bring the rounds into line with when they are there."""
    before, warnings = event, []
    changed = [_with_missed_rounds(before, entrant) for entrant in changed]
    event = event.with_entrants(changed)
    for entrant in changed:
        old = before.entrant(entrant.number)
        for number, one in enumerate(event.rounds, 1):
            game = one.game_of.get(entrant.number)
            if not game or not entrant.is_absent(number) or old.is_absent(number) or event.lots:
                continue
            if game.has_result:
                cause = f"{quoted(entrant.name)} has a result in round {number}."
                raise TournamentError(cause, "Clear it first, or choose a later round.")
            rest = tuple(player for player in game.players if player != entrant.number)
            kept = [replace(game, players=rest)] if len(rest) > 1 else []
            event = event.with_round(number, one.with_games([g for g in one.games if g is not game] + kept))
            if len(rest) == 1:
                warnings.append(
                    f"{event.entrant(rest[0]).name} now has no game in round {number}: pair it again."
                )
    return _with_latecomers(Step(event, summary, tuple(warnings)))


def _with_missed_rounds(event: Event, entrant: Entrant) -> Entrant:
    """Whoever checks in late was absent until then."""
    if event.lots or not entrant.checked_in or event.entrant(entrant.number).checked_in:
        return entrant
    missed = (at for at in range(1, event.paired + 1) if entrant.number not in event.round(at).game_of)
    return replace(entrant, absent=entrant.absent | frozenset(missed))


def _who(entrants: Sequence[Entrant]) -> str:
    return entrants[0].name if len(entrants) == 1 else f"{len(entrants):,} players"
