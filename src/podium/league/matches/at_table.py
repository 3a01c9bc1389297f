"""What a phone at the table needs: the likely players and games, and a safe way to send a match."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Unpack

from podium.league.matches import corrections, recording
from podium.league.matches.recording import Details
from podium.league.matches.results import Results
from podium.league.players.listed import listed
from podium.league.transaction import Transaction
from podium.store import matches
from podium.store.matches import Scope

_MATCHES_TO_LOOK_AT = 40
_PROMPTLY = timedelta(minutes=5)


class Regulars(NamedTuple):
    players: list[str]  # all but the retired: those of the latest matches first, then the rest by name
    lowest_wins: dict[str, bool]  # by game, the latest first: its rule, or as last played; "" for no game


def regulars(tx: Transaction) -> Regulars:
    people = tx.people
    ids = matches.latest(tx.connection, Scope(), None, None, _MATCHES_TO_LOOK_AT, voided=False)
    latest = matches.read(tx.connection, ids)
    recent = [people.member(line.player) for match in latest for line in match.lines]
    titles: dict[str, bool] = {}
    for match in sorted(latest, key=lambda match: match.round is not None):  # a tournament has its own desk
        titles.setdefault(tx.settings.game_of(match.game) or "", match.lowest_wins)
    titles = titles or {"": False}
    titles |= {game: False for game in tx.games() if game not in titles}
    titles |= {game: own["lowest_wins"] for game, own in tx.settings.titles.items() if "lowest_wins" in own}
    titles |= {title: titles.get(game, False) for title, game in tx.settings.renamed.items()}
    return Regulars(list(dict.fromkeys(p.name for p in (*recent, *listed(tx)) if not p.retired)), titles)


def record_after(
    tx: Transaction, waited: timedelta, results: Results, id: str, **details: Unpack[Details]
) -> int:
    """Record a match that has waited so long for a signal, as of when it was entered. Gives its number.

    The date is corrected afterwards, as a retry with another date would count as another result.
    """
    done = recording.record(tx, results, id=id, **details)
    if waited > _PROMPTLY and not done.repeated and not details.get("date"):
        corrections.correct(tx, done.match, date=datetime.now(UTC).replace(microsecond=0) - waited)
    return done.match
