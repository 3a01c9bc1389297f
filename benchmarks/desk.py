"""How the tournament desk's pages and steps grow with the field. Run: python -m benchmarks.desk"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from fastapi.testclient import TestClient

from podium import League
from podium.league import access
from podium.league.tournaments.tournament import Tournament
from podium.web.app import create_app

FIELDS = (41, 1000)
ROUNDS = 5
PAGES = (
    "version",
    "players",
    "players/1",
    "find",
    "rounds",
    "rounds/5/games/1",
    "standings",
    "cross-table",
    "wall",
)


def under_way(league: League, players: int) -> Tournament:
    """A made-up MacMakko event whose last round has just been paired."""
    luck, cup = random.Random(0), Tournament.create(league, "Open", "macmakko", rounds=ROUNDS)
    cup.register({"name": f"Player {at:04}", "rating": luck.randrange(2600)} for at in range(players))
    cup.pair()
    for _ in range(ROUNDS - 1):
        cup.enter_outcomes({table: luck.choice("wb") for table in range(1, players // 2 + 1)})
        cup.pair()
    return cup


def milliseconds(players: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, League.create(Path(folder) / "club.podium") as league:
        cup = under_way(league, players)
        headers = {"Authorization": f"Bearer {access.create_token(league, 'organiser').secret}"}
        client = TestClient(
            create_app(league), f"http://testserver/tournaments/{cup.number}", headers=headers
        )

        def timed(method: str, address: str, **sent: object) -> float:
            start = time.process_time()
            client.request(method, address, **sent).raise_for_status()
            return 1000 * (time.process_time() - start)

        times = {page: [timed("GET", page) for _ in range(7)] for page in PAGES}
        times["enter a result"] = [
            timed(
                "POST",
                f"rounds/{ROUNDS}/games/{game.players[0]}/result",
                data={"table": game.table, "players": " ".join(map(str, game.players)), "outcome": "white"},
                headers={"X-Pieces": "yes"},
            )
            for game in cup.event.rounds[-1].games[:7]
        ]
        return {name: statistics.median(values) for name, values in times.items()}


if __name__ == "__main__":
    small, large = map(milliseconds, FIELDS)
    print(f"| Request | {FIELDS[0]} players, ms | {FIELDS[1]:,}, ms | Ratio |\n| --- | --- | --- | --- |")
    for name in small:
        print(f"| {name} | {small[name]:.0f} | {large[name]:.0f} | {large[name] / small[name]:.1f} |")
