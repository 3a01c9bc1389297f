"""Berger's tables, in which everyone meets everyone."""


def berger_round(players: int, number: int) -> list[tuple[int, int]]:
    """White and Black at each board, from 0, for an even field. Each further cycle swaps the colours."""
    last = players - 1
    cycle, turn = divmod(number - 1, last)
    pivot = turn * (players // 2) % last  # meets the last player, while the others mirror about them
    pairs = [(last, pivot) if turn % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, players // 2)]
    return [(black, white) for white, black in pairs] if cycle % 2 else pairs
