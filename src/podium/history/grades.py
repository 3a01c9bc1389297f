"""Go grades and event classes."""

import re

_GRADE = re.compile(r"(\d{1,2})\s*-?\s*(k|kyu|d|dan|p|pro)")
FIRST_DAN = 30
FIRST_PRO = 36  # 1p is rated like 7d

CLASS_WEIGHTS = {"A": 1.0, "B": 0.75, "C": 0.5, "D": 0.25}


def parse_grade(text: str) -> tuple[int, float] | None:
    """A grade's step (30k is 0, 1d is 30) and its nominal EGF rating, or None if it is no grade."""
    found = _GRADE.fullmatch(text.strip().lower())
    if not found:
        return None
    number, kind = int(found[1]), found[2][0]
    if not 1 <= number <= (30 if kind == "k" else 9):
        return None
    if kind == "p":
        return FIRST_PRO + number - 1, 2700.0 + 30 * (number - 1)
    step = FIRST_DAN - number if kind == "k" else FIRST_DAN + number - 1
    return step, 2100.0 + 100 * (step - FIRST_DAN)
