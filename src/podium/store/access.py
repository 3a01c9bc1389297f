"""Tokens, sign-ins, and whether the league is published."""

from typing import NamedTuple

import sqlalchemy as sa

from podium.store import direct
from podium.store.schema.access import sign_ins, site, tokens


class StoredToken(NamedTuple):
    id: int
    digest: str
    role: str
    label: str
    startup: bool
    created_at: int
    created_by: str
    revoked_at: int | None = None
    tournament: int | None = None


_BY_DIGEST = tokens.select().where(tokens.c.digest == sa.bindparam("digest"))
_BY_SIGN_IN = tokens.select().join(sign_ins).where(sign_ins.c.digest == sa.bindparam("digest"))
_ALL = tokens.select().order_by(tokens.c.id)
_LAST_ID = sa.select(sa.func.max(tokens.c.id))
_PUBLISHED = sa.select(site.c.published)


def all_tokens(connection: sa.Connection) -> list[StoredToken]:
    return [StoredToken._make(row) for row in direct.rows(connection, _ALL)]


def find(connection: sa.Connection, digest: str, *, signed_in: bool = False) -> StoredToken | None:
    """The token with this digest or, with `signed_in`, the token behind the sign-in that has it."""
    found = direct.rows(connection, _BY_SIGN_IN if signed_in else _BY_DIGEST, digest=digest)
    return StoredToken._make(found[0]) if found else None


def next_id(connection: sa.Connection) -> int:
    return int(direct.value(connection, _LAST_ID) or 0) + 1


def write(connection: sa.Connection, token: StoredToken) -> None:
    direct.put(connection, tokens, [token])


def add_sign_in(connection: sa.Connection, digest: str, token: int, at: int) -> None:
    direct.put(connection, sign_ins, [(digest, token, at)])


def drop_sign_in(connection: sa.Connection, digest: str) -> None:
    connection.execute(sign_ins.delete().where(sign_ins.c.digest == digest))


def trim_sign_ins(connection: sa.Connection, token: int, keep: int) -> None:
    """Drop all but the newest of a token's sign-ins."""
    newest_first = (
        sa.select(sign_ins.c.digest).where(sign_ins.c.token == token).order_by(sign_ins.c.at.desc())
    )
    connection.execute(sign_ins.delete().where(sign_ins.c.digest.in_(newest_first.offset(keep))))


def is_published(connection: sa.Connection) -> bool:
    return bool(direct.value(connection, _PUBLISHED))


def set_published(connection: sa.Connection, published: bool) -> None:
    direct.put(connection, site, [(1, published)])
