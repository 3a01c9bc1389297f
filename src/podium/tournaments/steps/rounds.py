"""Pair a round, unpair one, and change the settings between them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from podium import advice
from podium.errors import quoted
from podium.tournaments.errors import NeedsConsentError, TournamentError, listed
from podium.tournaments.event import Event, Game, Round, Step
from podium.tournaments.pairing.games import matched_games
from podium.tournaments.pairing.objections import objections
from podium.tournaments.pairing.round_robin import round_robin_games, with_lots_drawn
from podium.tournaments.progression import open_tables, round_to_pair
from podium.tournaments.rules import Rules, changed_rules
from podium.tournaments.starts import bar_in_force
from podium.tournaments.steps.seating import seated_games, with_plan


def configure(event: Event, given: Mapping[str, object]) -> Step:
    old, new = event.rules, changed_rules(event.rules, given)
    kinds = {(rules.two_player, rules.system == "round-robin") for rules in (old, new)}
    if event.rounds and len(kinds) > 1:
        raise TournamentError(f"Rounds of {old.system} cannot go on as {new.system}.", "Unpair them first.")
    if new.lowest_wins != old.lowest_wins and any(game.scores for one in event.rounds for game in one.games):
        raise TournamentError("Scores have been entered the other way round.", "Clear those results first.")
    if new.rounds < len(event.rounds):
        raise TournamentError(
            f"Round {len(event.rounds)} has games.", "Unpair it before shortening the event."
        )
    replanned = any(getattr(old, name) != getattr(new, name) for name in ("table", "smallest_table", "seed"))
    event = replace(event, rules=new, plan=() if replanned else event.plan)
    summary = "Set " + ", ".join(f"{name}={value}" for name, value in given.items())
    return Step(with_lots_drawn(event) if event.lots else event, summary)


def bar_advice(rules: Rules) -> list[str]:
    """MacMakko has no bar by its own rules, which a director who wants a winner must hear in time."""
    cure = advice.worded("The setting bar=auto gives one.", page="You can set one under Settings.")
    warning = f"There is no bar, so the best rated can stay first even with few wins. {cure}"
    return [warning] * ((rules.system, rules.bar) == ("macmakko", "none"))


def pair(event: Event, round: int | None = None, force: bool = False) -> Step:
    """Give a game or a bye to everyone in a round who has none.

    Naming the round allows pairing it while results are missing. `force` accepts rematches, forbidden
    pairs and second byes where no pairing avoids them.
    """
    rules = event.rules
    if sum(entrant.checked_in for entrant in event.entrants) < 2:
        raise TournamentError(
            f"{quoted(event.name)} has fewer than two players.", "Register or check in more."
        )
    if rules.system == "round-robin":
        event = with_lots_drawn(event)
    elif rules.more_rounds and (round or round_to_pair(event)) == rules.rounds + 1:
        event = configure(event, {"rounds": rules.rounds + 1}).event
    round, warnings = _checked_round(event, round)
    if round == 1:
        warnings += bar_advice(rules)
    if rules.bar == "auto":  # from now on, no late entry moves it
        event = replace(event, rules=event.rules._replace(bar=bar_in_force(event)))
        warnings.append(f"The bar is set at {event.rules.bar}.")
    event = replace(event, rules=event.rules._replace(future_rounds=False))
    one = event.round(round)
    # Whoever was given a bye is free to play a latecomer.
    kept = one.with_games(game for game in one.games if game.fixed or not game.is_bye)
    event = event.with_round(round, kept)
    players = event.waiting(round)
    if event.lots:
        games, remarks = round_robin_games(event, round)
    elif players and rules.two_player:
        games, remarks = matched_games(event, round, players)
    elif players:
        event = with_plan(event, round, players)
        games, remarks = seated_games(event, round, players)
    elif kept.games:
        games, remarks = [], []
    else:
        raise TournamentError(f"Everyone is absent in round {round}.", "Mark some players as present.")
    if (against := objections(event, round, games)) and not force:
        raise NeedsConsentError(
            f"No pairing of round {round} keeps every rule. In the best one: {listed(against, ' ')}",
            f"Fix some games yourself, or end the tournament here. {advice.forcing('accept it')}",
        )
    if missing := [e.name for e in event.entrants if not e.checked_in and not e.is_absent(round)]:
        warnings.append(f"Left out, as they have not checked in: {listed(missing)}.")
    paired = replace(with_tables(event, kept, games), draft=False)
    return Step(
        event.with_round(round, paired), f"Paired round {round}", (*warnings, *remarks, *against), round
    )


def pair_all(event: Event, force: bool = False) -> Step:
    """Pair every round that is left, in a system whose pairings do not depend on results."""
    if not event.rules.planned:
        raise TournamentError(
            f"The system {event.rules.system} pairs by results.", "Pair one round at a time."
        )
    steps = [pair(event, force=force)]
    while (event := steps[-1].event).paired < event.rules.rounds:
        steps.append(pair(event, event.paired + 1, force))
    warnings = dict.fromkeys(warning for step in steps for warning in step.warnings)
    return Step(event, f"Paired all rounds up to {event.paired}", tuple(warnings))


def _checked_round(event: Event, asked: int | None) -> tuple[int, list[str]]:
    if event.rounds and event.rounds[-1].cut:
        raise TournamentError("The cut has been made.", "Cut again to seat the next stage.")
    round = round_to_pair(event) if asked is None else asked
    if asked is None and round > event.rules.rounds:
        cure = "The setting rounds adds more." if not event.lots else "The setting cycles adds more."
        raise TournamentError(f"All {event.paired} rounds of {quoted(event.name)} are paired.", cure)
    if not event.round(round).draft and (event.lots or not event.waiting(round)):
        raise TournamentError(f"Round {round} is paired already.", "Unpair it to pair it again.")
    if round > event.paired + 1:
        raise TournamentError(f"Round {event.paired + 1} is not paired yet.", "Pair the rounds in order.")
    if event.rules.planned:
        return round, []
    if not (missing := open_tables(event, round)):
        return round, []
    cause = f"Results are missing: {missing}."
    if asked is None:
        anyway = advice.worded(f" To pair without them, use {advice.option('round', round)}.", page="")
        raise TournamentError(cause, f"Enter them first.{anyway}")
    return round, [f"{cause} They counted as no points."]


def with_tables(event: Event, one: Round, games: Sequence[Game]) -> Round:
    """Add games to a round at its free tables, in order, except where a player needs a certain table."""
    taken, needed = {game.table for game in one.games}, {}
    for at, game in enumerate(games):
        for table in () if game.is_bye else (event.entrant(player).table for player in game.players):
            if table and table not in taken and at not in needed:
                needed[at] = table
                taken.add(table)
    free = (table for table in count(1) if table not in taken)
    placed = (
        game if game.is_bye else replace(game, table=needed.get(at) or next(free))
        for at, game in enumerate(games)
    )
    return one.with_games([*one.games, *placed])


def unpair(event: Event, force: bool = False, keep_fixed: bool = False) -> Step:
    """Take back the last round that has games, whether paired or only fixed in advance."""
    if not event.rounds:
        raise TournamentError(f"No round of {quoted(event.name)} is paired.", "There is nothing to unpair.")
    round, games = len(event.rounds), event.rounds[-1].games
    kept = [game for game in games if keep_fixed and game.fixed]
    if (
        results := sum(game.has_result for game in games) - sum(game.has_result for game in kept)
    ) and not force:
        cause = f"Round {round} has results ({results}), which would be lost."
        raise NeedsConsentError(cause, advice.forcing("unpair it all the same"))
    if event.round(round).cut:
        event = replace(event, rules=event.rules._replace(rounds=round - 1))
    event = event.with_round(round, Round().with_games(kept))
    return Step(event if event.rounds else replace(event, lots=(), plan=()), f"Unpaired round {round}")
