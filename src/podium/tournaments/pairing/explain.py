"""Why a game was paired, in plain words."""

from collections.abc import Iterator

from podium.tournaments.event import Event, Game
from podium.tournaments.pairing import criteria
from podium.tournaments.pairing.colours import seat
from podium.tournaments.pairing.field import Field
from podium.tournaments.pairing.solve import solve, total

_SEEDINGS = {
    "fold": "fold, in which the first meets the last",
    "slip": "slip, in which the first meets the top of the lower half",
    "random": "lot between the upper and the lower half",
}


def explain_game(event: Event, number: int, game: Game) -> list[str]:
    """What each criterion says about one game or bye."""
    field = _field(event, number, game.players)
    if game.is_bye:
        at = field.position[game.players[0]]
        return [
            f"The field was odd, and they stood {at + 1} of {len(field)} with {_level(field, at)}.",
            "The bye goes as low as it can without a second bye, a rematch or larger gaps among the others.",
        ]
    a, b = sorted(field.position[player] for player in game.players)
    return [
        *_about_gap(field, a, b),
        *_about_bonds(field, a, b),
        *_about_group(field, a, b),
        *_about_colours(field, game),
    ]


def explain_instead(event: Event, number: int, one: int, other: int) -> list[str]:
    """Why two players did not meet: the best pairing in which they do, against the best of all."""
    field = _field(event, number, (one, other))
    best, instead = solve(field), solve(field, (field.position[one], field.position[other]))
    for criterion in criteria.CRITERIA:
        cost, least = (total(field, criterion, solution.pairs) for solution in (instead, best))
        if cost != least:
            unit = field.stone**2 if criterion.name == "gap" and not field.by_rating else 1
            return [
                f"The best pairing in which they meet is worse in {criterion.counts}: "
                f"{cost / unit:,.10g} against {least / unit:,.10g}. It gains nothing that matters more."
            ]
    return ["A pairing in which they meet is as good as any by every criterion, so the lot decided."]


def _field(event: Event, number: int, also: tuple[int, ...]) -> Field:
    """Those whom the pairing had to place, which leaves out the games fixed by the organiser."""
    free = (player for game in event.round(number).games if not game.fixed for player in game.players)
    return Field(event, number, {*free, *also})


def _level(field: Field, at: int) -> str:
    level = f"{field.level[at]:.0f}" if field.by_rating else f"{field.level[at]:g}"
    return f"{level} wins" if field.measure == "wins" else f"a {field.measure} of {level}"


def _about_gap(field: Field, a: int, b: int) -> Iterator[str]:
    upper, lower = field.entrants[a].name, field.entrants[b].name
    if not criteria.repeats(field, a, b):
        yield "They meet in no other round."
    if field.category[a] != field.category[b]:
        yield f"They are in categories {field.category[a]} and {field.category[b]}."
    if field.units[a] == field.units[b]:
        yield f"Both had {_level(field, a)}."
        return
    gap = abs(field.units[a] - field.units[b]) / (1 if field.by_rating else field.stone)
    yield f"{upper} had {_level(field, a)} and {lower} {_level(field, b)}: a gap of {gap:g}."
    if not field.by_rating:
        for at, way, same, opposite in (
            (a, "down", field.downs, field.ups),
            (b, "up", field.ups, field.downs),
        ):
            past = (
                "which pays back an earlier draw the other way"
                if opposite[at] > same[at]
                else f"as in {same[at]} of the earlier rounds"
                if same[at]
                else "for the first time"
            )
            yield f"{field.entrants[at].name} is drawn {way}, {past}."


def _about_bonds(field: Field, a: int, b: int) -> Iterator[str]:
    for detail, counted in zip(("family", "club", "country"), criteria.bonds(field, a, b), strict=True):
        codes = getattr(field, detail)
        if codes[a] == codes[b]:
            why = "which counted against this game" if counted else "which does not count in the top group"
            yield f"They share a {detail} ({getattr(field.entrants[a], detail)}), {why}."
            return


def _about_group(field: Field, a: int, b: int) -> Iterator[str]:
    if field.group[a] == field.group[b] and field.size[a] > 2:
        yield (
            f"They stood {field.place[a] + 1} and {field.place[b] + 1} in a group of {field.size[a]}, "
            f"seeded by {_SEEDINGS[criteria.seeding_in_force(field)]}."
        )


def _about_colours(field: Field, game: Game) -> Iterator[str]:
    expected, reason = seat(field, *(field.position[player] for player in game.players))
    white = field.event.entrant(game.players[0]).name
    stones = f" and gives a handicap of {game.handicap}" if game.handicap else ""
    if (expected.players, expected.handicap) != (game.players, game.handicap):
        reason = "by the organiser's choice, by another program's, or by results that were corrected since"
    elif game.handicap:
        basis = "rating" if field.by_rating else field.rules.handicap_by
        reason += f": the gap in {basis}, less {field.rules.handicap_reduction}"
    yield f"{white} has White{stones}, {reason}."
