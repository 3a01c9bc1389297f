"""Compare Podium's pairings with those of a real event."""

from dataclasses import replace

from podium.tournaments.reports.standings import standings
from podium.tournaments.steps import rounds

EVENTS = [
    *("bosp2024", "congreso2020", "egc2011", "egc2024-partial", "frioul2018", "juvisy2019", "lyon2017"),
    *("nz-open2020", "sm2020", "toulouse2024", "va-open2020", "veterans2021"),
]


def repairing(event):
    """Rematches, summed gaps and summed squared gaps: as played, and with each round paired again."""
    totals = [[0, 0, 0], [0, 0, 0]]
    for number, one in enumerate(event.rounds[: event.paired], 1):
        earlier = replace(event, rounds=event.rounds[: number - 1])
        level = dict(
            standings(earlier, number - 1).select("number", "wins" if event.rules.by_wins else "score").rows()
        )
        met = {frozenset(game.players) for past in earlier.rounds for game in past.games}
        same_field = earlier.with_entrants(
            replace(e, checked_in=e.number in one.game_of, absent=e.absent - {number}, withdrawn_from=0)
            if e.number in one.game_of
            else replace(e, checked_in=False)
            for e in event.entrants
        )
        again = rounds.pair(same_field, number, force=True).event.rounds[-1]
        for total, games in zip(totals, (one.games, again.games), strict=True):
            for white, black in (game.players for game in games if not game.is_bye):
                gap = abs(level[white] - level[black])
                total[:] = total[0] + (frozenset((white, black)) in met), total[1] + gap, total[2] + gap**2
    return totals
