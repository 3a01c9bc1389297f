"""Whoever records a match may take it back for a while. Any other change is the organiser's."""

import time

from podium.league import clock
from podium.league.edits import Outcome
from podium.league.errors import ConflictError
from podium.league.matches import corrections
from podium.league.transaction import Transaction
from podium.store import log

MINUTES = 30


def is_open(tx: Transaction, match: int, who: str) -> bool:
    """Whether `who` recorded this match lately, and nobody has touched it since."""
    about = corrections.MATCH.name, [tx.match(match).id]
    since = (time.time() - 60 * MINUTES) * clock.SECOND
    last = log.latest(tx.connection, tx.head.last_entry + 1, 1, about)
    return any((entry.action, entry.who) == ("record", who) and entry.at > since for entry in last)


def take_back(tx: Transaction, match: int) -> Outcome:
    if not is_open(tx, match, tx.who):
        cause = f"A match can be undone only by whoever recorded it, once, and within {MINUTES} minutes."
        raise ConflictError(cause, "Ask the organiser to correct it.")
    return corrections.void(tx, match)
