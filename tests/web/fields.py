"""Made-up players for the tournament desk's tests."""

import itertools

from podium.league.tournaments.tournament import Tournament

_SURNAMES = (
    "Alder Birch Cole Dufour Eriksen Fontaine García Huang Ito Janssen Kowalczyk-Nowak Lindqvist Müller"
)
_FIRST_NAMES = "Ann Bo Cy Dana Emil Farah Gus Hana Ivo Jun Katarzyna"

EGD_LIST = b"""<html><body><pre>
 10000001  Quince Ann                            DE  Kiel    2k   --   1912    14  T270109A
 10000002  Van_Berg Bo                           NL  Amst    9k   --   1188     2  T270109A
 10000003  Quince Ann                            FR  75Op    4d   --   2388    14  T270109A
</pre></body></html>"""


def names(count):
    pairs = zip(itertools.cycle(_SURNAMES.split()), itertools.cycle(_FIRST_NAMES.split()))
    return [f"{surname} {first}" for surname, first in itertools.islice(pairs, count)]


def go_players(count):
    return [
        {
            "name": name,
            "grade": f"{1 + at // 2 % 30}k",
            "rating": 2040 - 55 * (at % 60),
            "club": ("Kiel", "Lund", "Gent")[at % 3],
        }
        for at, name in enumerate(names(count))
    ]


def started(league, system="mcmahon", players=8, name="Spring Open", **settings):
    """A tournament whose first round is paired."""
    cup = Tournament.create(league, name, system, **settings)
    cup.register(go_players(players) if cup.event.rules.two_player else names(players))
    cup.pair()
    return cup
