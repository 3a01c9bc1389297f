"""A made-up league with some of everything, and the files that go with it, at any scale."""

import datetime as dt
from pathlib import Path

import numpy as np
import polars as pl

import podium
from podium.league import access
from tests.web.fields import EGD_LIST

MATCHES, PLAYERS, ENTRANTS, RACES = 1500, 30, 10, 400  # at scale 1
KNOWN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def made_up_names(count, random):
    syllables = [a + b for a in "bdfghklmnprstvz" for b in "aeiou"]
    made = ("".join(random.choice(syllables, 7)) for _ in range(count - len(KNOWN)))
    return KNOWN + [f"{name[:6]} {name[6:]}".title() for name in made]


def results(names, matches, random, size, games):
    """Three years up to yesterday. A few players are far keener than the rest."""
    first = (len(names) * random.random((matches, 1)) ** 2).astype(int)
    seated = (first + random.integers(1, max(2, len(names) // 12), (matches, size)).cumsum(1)) % len(names)
    score = 50 + 8 * random.normal(size=len(names))[seated] + 10 * random.normal(size=seated.shape)
    match = np.arange(matches).repeat(size)
    return pl.DataFrame(
        {
            "match": match,
            "date": np.datetime64(dt.date.today()) - 1096 + match * 1095 // matches,
            "game": pl.Series(games).gather(match % len(games)),
            "player": pl.Series(names).gather(seated.ravel()),
            "score": score.round().ravel().astype(int),
        }
    )


def play_round(tournament, random):
    event = tournament.event
    tables = [event.names(game.players) for game in event.rounds[-1].games]
    if event.rules.two_player:
        tournament.enter_outcomes({names[random.integers(2)]: "win" for names in tables})
        return
    for names in tables:
        tournament.enter_table(dict(zip(names, random.permutation(len(names)).tolist(), strict=True)))


def add_tournaments(league, entrants, random):
    """Open has a round under way. Next and Cup are between rounds. The others have yet to start."""
    graded = [{"name": name, "grade": f"{random.integers(1, 21)}k"} for name in entrants]
    for name, system, played in (("Open", "macmakko", 3), ("Next", "mcmahon", 3), ("Fresh", "mcmahon", 0)):
        tournament = podium.Tournament.create(league, name, system, rounds=5, game="Go")
        tournament.register(graded)
        for _ in range(played):
            tournament.pair(force=True)
            play_round(tournament, random)
    (under_way := podium.Tournament(league, "Open")).pair(force=True)
    under_way.save("open.xml")
    podium.Tournament.create(league, "Empty", "swiss")
    podium.Tournament.create(league, "Plan", "schedule", rounds=3).register(entrants[:100])
    (cup := podium.Tournament.create(league, "Cup", "swiss-tables", rounds=1)).register(entrants)
    cup.pair()
    with league.transaction():
        play_round(cup, random)


def build(scale):
    """In the working folder."""
    random = np.random.default_rng(scale)
    names = made_up_names(PLAYERS * scale, random)
    results(names, MATCHES * scale, random, 4, ["Catan", "Azul", "Catan", "Root"]).write_csv("games.csv")
    results(names, 20 * scale, random, 5, ["Dune"]).write_csv("more.csv")
    results(names[: 12 + scale], RACES * scale, random, 3, ["Race"]).write_csv("races.csv")
    pl.DataFrame({"player": names[:20], "rating": range(1400, 1600, 10)}).write_csv("start.csv")
    Path("entries.csv").write_text("name,grade\nLate Comer,3k\nOther Comer,8k\n")
    Path("allworld_lp.html").write_bytes(EGD_LIST)
    today = dt.date.today()
    with podium.League.create("club.podium", points=[5, 3, 2, 1]) as league:
        league.set_season("Old", today - dt.timedelta(730), today - dt.timedelta(366))
        league.set_season("Now", today - dt.timedelta(365))
        league.import_results("games.csv")
        league.import_results("races.csv")
        add_tournaments(league, names[: ENTRANTS * scale], random)
        podium.Contest.create(league, "Prix", 1000, game="Race").next_races(2)
        (done := podium.Contest.create(league, "Done", 1000, game="Race")).close()
        done.save("paid")
        league.add_alias("Hal", "Hallie")
        league.leaderboard()
        Path("token").write_text(access.create_token(league, "organiser").secret)
        access.create_token(league, "viewer")
        league.backup("pristine.podium")
