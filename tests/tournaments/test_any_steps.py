"""Any steps in any order either work or are refused, and the league always agrees with the tournament."""

import contextlib
import random

import pytest

import podium
from podium.formats.go.files import read_event, write_event
from podium.formats.source import Upload
from podium.league.tournaments.tournament import Tournament
from podium.tournaments.rules import TABLE_SYSTEMS, TWO_PLAYER_SYSTEMS
from tests.formats.go.test_egd_table import TINY
from tests.formats.go.test_opengotha import SMALL


def steps(cup, league, dice):
    event = cup.event

    def who():
        return f"#{dice.randint(1, len(event.entrants))}"

    def when():
        return dice.choice([None, None, dice.randint(1, 4)])

    def finish():
        for number, one in enumerate(event.rounds, 1):
            for game in (game for game in one.games if game.is_open):
                if event.rules.two_player:
                    cup.enter_outcomes(
                        {game.table: dice.choice(["white", "black", "jigo", "white!"])}, number
                    )
                else:
                    cup.enter_table({player: dice.randint(2, 10) for player in game.players}, round=number)

    return [
        *[finish, lambda: cup.pair(when(), force=True)] * 4,
        lambda: cup.register(f"N{dice.random()}", grade=f"{dice.randint(1, 20)}k", from_round=when()),
        lambda: cup.check_in(who(), dice.random() < 0.5),
        lambda: cup.set_absent(who(), dice.randint(1, 4), dice.random() < 0.8),
        lambda: cup.withdraw(who(), when()),
        lambda: cup.rejoin(who()),
        lambda: cup.remove(who()),
        lambda: cup.edit(who(), grade="3k", table=2),
        lambda: cup.forbid(who(), who()),
        lambda: cup.fix([who() for _ in range(dice.randint(1, 3))], when()),
        lambda: cup.swap(who(), who(), when()),
        lambda: cup.move(1, 3, when()),
        lambda: cup.unpair(force=True, keep_fixed=dice.random() < 0.5),
        lambda: cup.enter_outcomes({1: dice.choice(["none", "black"])}, when(), force=True),
        lambda: cup.configure(rated=dice.random() < 0.8),
        lambda: cup.cut(),
        lambda: league.void(dice.randint(1, 5)),
        lambda: cup.explain(who(), when(), dice.choice([None, who()])),
        lambda: (cup.cross_table(when()), cup.players(), cup.seats(), cup.all_pairings()),
        lambda: read_event(Upload(name := dice.choice(["a.xml", "a.h9"]), cup.export(name).data)),
    ]


def run(system, seed, path):
    dice = random.Random(seed)
    with podium.League.create(path, model="elo") as league:
        cup = Tournament.create(league, "Cup", system, rounds=4)
        cup.register(
            [{"name": f"P{n}", "grade": f"{dice.randint(1, 12)}k"} for n in range(dice.randint(2, 9))]
        )
        for _ in range(50):
            with contextlib.suppress(podium.PodiumError):
                dice.choice(steps(cup, league, dice))()
            event = cup.event
            assert all(
                len(one.game_of) == sum(len(game.players) for game in one.games) for one in event.rounds
            )
            played = [
                (str(number), *result)
                for number, one in enumerate(event.rounds if event.rules.rated else (), 1)
                for game in one.games
                for result in zip(event.names(game.players), game.finish, strict=False)
            ]
            matches = league.matches(limit=None).select("round", "results").rows()
            assert sorted((at, r["player"], r["place"]) for at, lines in matches for r in lines) == sorted(
                played
            )


@pytest.mark.parametrize("system", TWO_PLAYER_SYSTEMS + TABLE_SYSTEMS)
def test_any_steps(system, tmp_path):
    run(system, len(system), tmp_path / "club.podium")


@pytest.mark.parametrize(("name", "text"), [("a.h1", TINY), ("a.xml", SMALL)])
def test_a_mistyped_file_is_read_or_refused_by_name(name, text):
    dice, messages = random.Random(0), []
    for _ in range(200):
        at = dice.randrange(len(text))
        typed = text[:at] + dice.choice(["", " ", "0", "9", "-", "x", "\n"]) + text[at + dice.randint(0, 3) :]
        try:
            podium.read(file := Upload(name, typed.encode()))
            write_event(read_event(file).event, "b.xml")
        except podium.InputError as error:
            messages.append(str(error))
    assert messages
    assert all(message.startswith(name) for message in messages)
