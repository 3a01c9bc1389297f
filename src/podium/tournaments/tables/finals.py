"""The cut to semi-finals and a final. `ranked` lists the players after the ordinary rounds, best first."""

from collections.abc import Sequence

from podium.errors import SettingError
from podium.tournaments.tables.ranking import Finish
from podium.tournaments.tables.seating import Seating


def cut(ranked: Sequence[int], size: int, tables: int = 1) -> Seating:
    """Seat the best players: one table is a final, and more are seeded to and fro for equal strength.

    Higher seeds get the earlier seats.
    """
    if tables < 1 or size < 2 or len(ranked) < tables * size:
        raise SettingError(
            f"Cannot fill {tables} × {size} seats from {len(ranked)} players.",
            "Cut to fewer or smaller tables: at least one table of two.",
        )
    seats = [ranked[seat * tables : (seat + 1) * tables][:: -1 if seat % 2 else 1] for seat in range(size)]
    return Seating(tuple(zip(*seats, strict=True)))


def final_order(ranked: Sequence[int], *stages: Sequence[Sequence[Finish]]) -> list[int]:
    """Everyone, best first, after the games of each stage in turn. Whoever got further stands higher."""
    order = list(ranked)
    for games in stages:
        playing = _by_stage(ranked, games)
        order = playing + [player for player in order if player not in playing]
    return order


def _by_stage(ranked: Sequence[int], games: Sequence[Sequence[Finish]]) -> list[int]:
    """A stage's players by their place at their table. The earlier ranking settles every tie."""
    seed = {player: position for position, player in enumerate(ranked)}
    placed = [
        (place, seed[finish.player])
        for game in games
        for place, finish in enumerate(sorted(game, key=lambda finish: (finish.place, seed[finish.player])))
    ]
    return [ranked[position] for _, position in sorted(placed)]
