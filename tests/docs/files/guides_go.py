"""A made-up EGD list, and an unfinished event in OpenGotha's format."""

from pathlib import Path

import podium
from tests.web import fields

_LISTED = [
    ("Alder Ann", "2d", 2188),
    ("Krueger Joern", "1d", 2131),
    ("Van_Berg Bo", "2k", 1912),
    ("Cole Cy", "3k", 1790),
    ("Dahl Di", "5k", 1755),
    ("Gray Gus", "4k", 1688),
]


def make_files():
    lines = (
        f" {pin}  {name:<36}  DE  Kiel   {grade:>3}   --   {rating}    14  T270109A\n"
        for pin, (name, grade, rating) in enumerate(_LISTED, 10_000_001)
    )
    Path("allworld_lp.html").write_text("<pre>\n" + "".join(lines), encoding="ascii")
    with podium.League.create("elsewhere.podium") as league:
        congress = fields.started(league, name="Congress")
        congress.enter_outcomes(dict.fromkeys(range(1, 5), "white"))
        congress.save("congress.xml")
