"""Go grades as steps from 30k, and as ratings on the EGF's scale."""

import re
from functools import lru_cache

from podium.history.grades import FIRST_DAN, FIRST_PRO, parse_grade

_LAST_DAN = FIRST_DAN + 8
_FIRST_DAN_RATING = 2100


def grade_of_step(step: int) -> str:
    step = min(max(step, 0), _LAST_DAN)
    return f"{FIRST_DAN - step}k" if step < FIRST_DAN else f"{step - FIRST_DAN + 1}d"


def tidy_grade(text: str) -> str | None:
    """ "3 Kyu" as "3k", or None if it is no grade."""
    found = parse_grade(text) and re.search(r"(\d+)\D*?([kdp])", text.lower())
    return f"{int(found[1])}{found[2]}" if found else None


@lru_cache(maxsize=4096)
def strength(level: str | float) -> tuple[int, float]:
    """A grade or a rating as both: the grade's step (30k is 0), and the rating."""
    if isinstance(level, str) and (grade := parse_grade(level)):
        step, rating = grade  # professional grades are a third of a stone apart, from 7d up
        return FIRST_PRO + (step - FIRST_PRO) // 3 if "p" in level else step, rating
    nearest = (float(level) - _FIRST_DAN_RATING + 50) // 100 + FIRST_DAN
    return int(min(max(nearest, 0), _LAST_DAN)), float(level)
