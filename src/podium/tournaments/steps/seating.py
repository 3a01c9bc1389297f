"""Seat a round of an event with three or more at a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from podium import advice
from podium.history.names import name_key
from podium.tournaments.event import Entrant, Event, Game
from podium.tournaments.scoring.at_tables import rank_tables
from podium.tournaments.tables import Seating, SwissRound, plan_rounds


def with_plan(event: Event, number: int, players: Sequence[Entrant]) -> Event:
    """A fixed schedule is planned once, and again for the rounds left whenever the field has changed,
    or two who were to meet have been forbidden to.
    """
    rules, numbers = event.rules, [entrant.number for entrant in players]
    if rules.system != "schedule" or len(numbers) < 2:
        return event
    planned = [_seating(tables) for tables in event.plan[number - 1 :]]
    kept_to = all(
        {game.players for game in one.games} == set(tables)
        for one, tables in zip(event.rounds[: number - 1][-1:], event.plan[: number - 1][-1:], strict=False)
    )
    same_field = planned and {player for table in event.plan[number - 1] for player in table} == set(numbers)
    meetings = (pair for one in planned for table in one.tables for pair in combinations(sorted(table), 2))
    if same_field and kept_to and event.forbidden.isdisjoint(meetings) and len(event.plan) >= rules.rounds:
        return event
    seatings = plan_rounds(
        numbers,
        rules.table,
        rules.rounds - number + 1,
        seed=rules.seed,
        apart=_kept_apart(event),
        forbidden=event.forbidden,
        smallest=_smallest(event, len(numbers)),
        played=_played(event, number),
        planned=planned,
    )
    past = (tuple(game.players for game in event.round(at).games) for at in range(1, number))
    return replace(event, plan=(*past, *map(_tables, seatings)))


def seated_games(event: Event, number: int, players: Sequence[Entrant]) -> tuple[list[Game], list[str]]:
    numbers = [entrant.number for entrant in players]
    if len(numbers) == 1:
        cure = advice.worded("fix a table with one more", page="set a game by hand under Adjust")
        warning = f"{players[0].name} is alone, and so has a bye. To seat them, {cure}."
        return [Game(0, tuple(numbers))], [warning]
    if event.rules.system == "schedule":
        tables = event.plan[number - 1]
    else:
        tables = _tables(_swiss(event, number, numbers).seat(event.rules.seed + number))
    return [Game(0, table) for table in tables], []


def explain_table(event: Event, number: int, game: Game) -> list[str]:
    one = event.round(number)
    if one.cut:
        return ["They made the cut. Tables are seeded to be equally strong, and higher seeds sit first."]
    fixed = event.rules.system == "schedule"
    swiss = _swiss(event, number, one.game_of)
    costs = [cost for cost in swiss.costs(game.players) if cost.name != "score gap"]
    costs = [cost for cost in costs if not (fixed and cost.name.startswith("high"))]
    lines = [cost.in_words(lambda player: event.entrant(player).name) for cost in costs]
    if fixed:
        aim = "All rounds are planned for new opponents and different seats, whatever the scores."
    else:
        levels = _levels(event, number)
        had = ", ".join(f"{event.entrant(player).name} {levels[player]:.4g}" for player in game.players)
        aim = f"Tables group similar scores while avoiding repeats. Before this round: {had}."
    return [aim, *(lines or ["Nothing else speaks against it."])]


def _swiss(event: Event, number: int, players: Iterable[int]) -> SwissRound:
    levels = _levels(event, number)
    scores = {player: levels[player] for player in players}
    return SwissRound(
        scores,
        event.rules.table,
        _played(event, number),
        apart=_kept_apart(event),
        forbidden=event.forbidden,
        smallest=_smallest(event, len(scores)),
    )


def _levels(event: Event, number: int) -> dict[int, float]:
    """Each player's leading figure before a round."""
    figure = rank_tables(event, number - 1).figures[event.rules.ranking[0]]
    return dict(zip(event.index, figure.tolist(), strict=True))


def _smallest(event: Event, players: int) -> int | None:
    return (
        min(max(event.rules.smallest_table, 2), event.rules.table, players)
        if event.rules.smallest_table
        else None
    )


def _kept_apart(event: Event) -> list[list[int]]:
    groups = defaultdict(list)
    for entrant in event.entrants:
        for detail in ("family", "club"):
            if key := name_key(getattr(entrant, detail)):
                groups[detail, key].append(entrant.number)
    return list(groups.values())


def _played(event: Event, number: int) -> list[Seating]:
    return [_seating([game.players for game in one.games]) for one in event.rounds[: number - 1]]


def _seating(tables: Sequence[tuple[int, ...]]) -> Seating:
    return Seating(tuple(t for t in tables if len(t) > 1), tuple(t[0] for t in tables if len(t) == 1))


def _tables(seating: Seating) -> tuple[tuple[int, ...], ...]:
    return (*seating.tables, *((player,) for player in seating.byes))
