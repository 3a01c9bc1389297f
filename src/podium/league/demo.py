"""A made-up club to try Podium on. Its dates count back from today, so its season is always under way."""

import datetime as dt
import random
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from podium import progress
from podium.league.contests.contest import Contest
from podium.league.league import League
from podium.league.tournaments.tournament import Tournament
from podium.store.location import Location

# Each member's true skill, how often they come, and their Go grade
_MEMBERS = {
    "Ada": (1.0, 0.8, "2d"),
    "Bram": (0.3, 0.9, "1k"),
    "Chloé": (0.7, 0.7, "1d"),
    "Dev": (-0.2, 0.8, "3k"),
    "Elif": (0.5, 0.8, "2k"),
    "Femi": (-0.6, 0.7, "6k"),
    "Greta": (0.1, 0.6, "4k"),
    "Hiro": (0.8, 0.5, "3d"),
    "Inês": (-0.1, 0.7, "5k"),
    "Jonas": (-0.8, 0.8, "9k"),
    "Kavya": (0.4, 0.6, "3k"),
    "Luis": (-0.4, 0.6, "7k"),
    "Mei": (0.2, 0.5, "1k"),
    "Noor": (-0.3, 0.5, "8k"),
    "Otto": (-1.0, 0.4, "11k"),
    "Pia": (0.0, 0.4, "6k"),
}
_TYPICAL_SCORES = {"Wingspan": (78, 9), "Azul": (62, 11)}  # the mean, and what a unit of skill adds
_WEEKS = 30
_SEASON = dt.timedelta(weeks=20)
_SEATS = 4


def create_demo(location: Location) -> League:
    """A new league with two seasons of club nights, two tournaments under way, and two contests."""
    luck = random.Random(7)
    league = League.create(location, who="Demo", name="Demo Games Club", points=[5, 3, 2, 1])
    today = dt.datetime.now(league.settings().zone).date()
    began = today - dt.timedelta(weeks=_WEEKS) + _SEASON
    with progress.task("Making up a club"):
        league.set_season("Season 1", began - _SEASON, began - dt.timedelta(days=1))
        league.set_season("Season 2", began, began + _SEASON)
        league.import_results(pl.DataFrame(list(_club_nights(luck, today))))
        _catan_cup(league, luck)
        _go_open(league, luck)
        _prizes(league)
    return league


def _club_nights(luck: random.Random, today: dt.date) -> Iterator[dict[str, Any]]:
    for weeks_ago in range(_WEEKS, 0, -1):
        night = today - dt.timedelta(weeks=weeks_ago - 1, days=2)
        present = [name for name, (_, keenness, _) in _MEMBERS.items() if luck.random() < keenness]
        for hour in (19, 21):
            luck.shuffle(present)
            tables = -(-len(present) // _SEATS)
            for table in range(tables):
                game = luck.choice(["Catan", "Catan", *_TYPICAL_SCORES])
                match = {"match": f"{night} {hour} {table}", "game": game}
                match["date"] = f"{night} {hour}:{5 * table:02}"
                for seat, (name, score) in enumerate(_scores(luck, game, present[table::tables]).items(), 1):
                    yield {**match, "player": name, "seat": seat, "score": score}


def _form(luck: random.Random, name: str) -> float:
    return luck.gauss(_MEMBERS[name][0], 1)


def _scores(luck: random.Random, game: str, players: Sequence[str]) -> dict[str, int]:
    form = {name: _form(luck, name) for name in players}
    if game in _TYPICAL_SCORES:
        mean, step = _TYPICAL_SCORES[game]
        return {name: round(mean + step * form[name]) for name in players}
    best = max(form.values())  # Catan ends when somebody has ten points
    return {
        name: 10 if form[name] == best else max(3, round(9 - 1.5 * (best - form[name]))) for name in players
    }


def _catan_cup(league: League, luck: random.Random) -> None:
    cup = Tournament.create(league, "Catan Cup", "swiss-tables", rounds=3, game="Catan", ranking="catan")
    cup.register_members()
    for tables_finished in (None, 2):
        cup.pair()
        for game in (event := cup.event).rounds[-1].games[:tables_finished]:
            cup.enter_table(dict(_scores(luck, "Catan", event.names(game.players)).items()))


def _go_open(league: League, luck: random.Random) -> None:
    go = Tournament.create(league, "Go Open", "macmakko", rounds=4, game="Go")
    go.register({"name": name, "grade": grade} for name, (_, _, grade) in list(_MEMBERS.items())[:12])
    for tables_finished in (None, None, 3):
        go.pair()
        for game in (event := go.event).rounds[-1].games[:tables_finished]:
            go.enter_outcomes({max(event.names(game.players), key=lambda name: _form(luck, name)): "win"})


def _prizes(league: League) -> None:
    """They count the club's own matches, as bots would crowd its leaderboard."""
    paid = Contest.create(
        league, "Season 1 Prizes", "200.00", season="Season 1", model="batch", shares="5/3/2"
    )
    paid.close()
    paid.publish()
    Contest.create(league, "Azul Ladder", "500.00", game="Azul").next_races(2)
