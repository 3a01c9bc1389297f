"""Access without accounts: tokens, the browsers that they sign in, and publishing.

A secret is shown once and stored as a hash. Nothing here is cached, so a revocation holds on every
server at once. `podium.web.links` turns a secret into a link. None of this enters the league's log,
where an undo could bring a revoked token back.
"""

import hashlib
import hmac
import itertools
import re
import secrets
import time
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from podium.errors import InputError, choose_from, quoted
from podium.league import clock, values
from podium.league.errors import NotFoundError
from podium.league.league import League
from podium.league.transaction import Transaction
from podium.store import access as stored
from podium.store.access import StoredToken

MAX_SIGN_INS = 10_000  # browsers for one token; one more signs the oldest out
_PREFIX = "podium_"  # lets a secret scanner, or a person, tell what has been pasted
_SECRET_BYTES = 20


class Role(StrEnum):
    """Each may do all that those before it may."""

    VIEWER = "viewer"
    RECORDER = "recorder"
    ORGANISER = "organiser"

    def covers(self, other: "Role") -> bool:
        return _ROLES.index(self) >= _ROLES.index(other)


_ROLES = list(Role)


class Token(NamedTuple):
    id: int
    role: Role
    label: str  # the author, in the log, of what is done with it
    created: datetime
    created_by: str
    revoked: datetime | None


class NewToken(NamedTuple):
    token: Token
    secret: str


def create_token(league: League, role: str, label: str | None = None) -> NewToken:
    """Make a token. Its secret cannot be had again."""
    with league.transaction() as tx:
        return _add(tx, _new_secret(), role, label)


def list_tokens(league: League, *, revoked: bool = False) -> list[Token]:
    """The tokens that work, oldest first. `revoked` includes the others."""
    found = league.read(lambda tx: [_shown(tx, token) for token in stored.all_tokens(tx.connection)])
    return [token for token in found if revoked or not token.revoked]


def revoke_token(league: League, number: int) -> Token:
    """End a token, and sign out every browser that its link signed in."""
    with league.transaction() as tx:
        token = next((token for token in stored.all_tokens(tx.connection) if token.id == number), None)
        if token is None:
            raise NotFoundError(f"There is no token {quoted(number)}.", "Look its number up in the list.")
        token = token._replace(revoked_at=token.revoked_at or _now())
        stored.write(tx.connection, token)
        stored.trim_sign_ins(tx.connection, token.id, keep=0)
        return _shown(tx, token)


def startup_token(league: League) -> NewToken:
    """The organiser's token for a server to print. Its earlier secret ends; its browsers stay signed in."""
    secret = _new_secret()
    with league.transaction() as tx:
        for token in stored.all_tokens(tx.connection):
            if token.startup and token.revoked_at is None:
                stored.write(tx.connection, token._replace(digest=_digest(secret)))
                return NewToken(_shown(tx, token), secret)
        return _add(tx, secret, Role.ORGANISER, "Organiser", startup=True)


def standing_token(league: League, seed: str, label: str, tournament: int | None = None) -> NewToken:
    """A viewer's token that can be shown again: the same secret `seed` and label give it until revoked.

    With a tournament's number, it shows that tournament and nothing else of the league.
    """

    def current(tx: Transaction) -> tuple[Token | None, str]:
        for generation in itertools.count():
            derived = hmac.digest(seed.encode(), f"{generation} {tournament} {label}".encode(), "sha256")
            secret = _PREFIX + derived[:_SECRET_BYTES].hex()
            token = stored.find(tx.connection, _digest(secret))
            if token is None or token.revoked_at is None:
                break
        return token and _shown(tx, token), secret

    token, secret = league.read(current)  # a wall display asks often, and should wait for no writer
    if token:
        return NewToken(token, secret)
    with league.transaction() as tx:
        token, secret = current(tx)
        return (
            NewToken(token, secret) if token else _add(tx, secret, Role.VIEWER, label, tournament=tournament)
        )


def find_token(
    league: League, secret: str, *, signed_in: bool = False, tournament: int | None = None
) -> Token | None:
    """The working token with this secret or, with `signed_in`, behind this secret from `sign_in`.

    A token for one tournament is found only by that tournament's number.
    """

    def find(tx: Transaction) -> Token | None:
        token = stored.find(tx.connection, _digest(secret), signed_in=signed_in)
        if token is None or token.revoked_at is not None or token.tournament != tournament:
            return None
        return _shown(tx, token)

    return league.read(find)


def sign_in(league: League, token: Token) -> str:
    """A secret for one browser, which works as long as the token does."""
    secret = _new_secret()
    with league.transaction() as tx:
        stored.add_sign_in(tx.connection, _digest(secret), token.id, _now())
        stored.trim_sign_ins(tx.connection, token.id, MAX_SIGN_INS)
    return secret


def sign_out(league: League, secret: str) -> None:
    with league.transaction() as tx:
        stored.drop_sign_in(tx.connection, _digest(secret))


def is_published(league: League) -> bool:
    return league.read(lambda tx: stored.is_published(tx.connection))


def publish(league: League, published: bool = True) -> None:
    """Let anyone who can reach the site see what a viewer sees, or make it private again."""
    with league.transaction() as tx:
        stored.set_published(tx.connection, published)


def masked(text: str) -> str:
    """The text without any secret, or start of one, that it holds."""
    return re.sub(rf"(?i)(?<={_PREFIX})[0-9a-f]{{8,}}", "...", text)


def _add(
    tx: Transaction,
    secret: str,
    role: str,
    label: str | None,
    startup: bool = False,
    tournament: int | None = None,
) -> NewToken:
    if (name := role.strip().lower()) not in _ROLES:
        raise InputError(f"There is no role {quoted(role)}.", choose_from(role, _ROLES))
    number = stored.next_id(tx.connection)
    label = values.name(values.text(label, "label") or f"{name.capitalize()} {number}", "label")
    token = StoredToken(number, _digest(secret), name, label, startup, _now(), tx.who, tournament=tournament)
    stored.write(tx.connection, token)
    return NewToken(_shown(tx, token), secret)


def _shown(tx: Transaction, token: StoredToken) -> Token:
    def when(at: int) -> datetime:
        return datetime.fromtimestamp(at // clock.SECOND, tx.settings.zone)

    revoked = None if token.revoked_at is None else when(token.revoked_at)
    return Token(token.id, Role(token.role), token.label, when(token.created_at), token.created_by, revoked)


def _now() -> int:
    return int(time.time() * clock.SECOND)


def _new_secret() -> str:
    # Hex, as chat apps cut a link short at a final dash or underscore
    return _PREFIX + secrets.token_hex(_SECRET_BYTES)


def _digest(secret: str) -> str:
    """A plain hash is enough for secrets that are random and long."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
