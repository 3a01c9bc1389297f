"""Name a backup, and put one in the place of a league that is in use."""

import itertools
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from podium.errors import InputError
from podium.league.transaction import Transaction
from podium.store import access, copies, head, tournaments
from podium.store.database import Database
from podium.store.errors import StoreError
from podium.store.location import Location, file_of, is_url
from podium.store.opening import open_database


def place_for(database: Database, target: Location | None, what: str = "backup") -> Location:
    """The target itself, unless it is a folder or missing."""
    if target is not None and (is_url(target) or not file_of(target).is_dir()):
        return target
    own = Path(database.name if database.path else Path(database.name).name)
    folder = own.parent if target is None else Path(target)
    stem = f"{own.stem}-{what}-{datetime.now():%Y-%m-%d}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not file_of(path := folder / f"{name}.podium").exists())


@contextmanager
def opened(backup: Location) -> Iterator[Database]:
    """A sound copy of a backup or a dump, in this release's form."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            copies.restore(backup, copy := Path(folder) / "backup")  # which reads every row
        except StoreError as error:  # a fault of the backup, not of this league's database
            raise InputError(f"This backup cannot be restored. {error.cause}", "Choose another.") from error
        with closing(open_database(copy)) as database:
            yield database


def go_back(tx: Transaction, backup: Database) -> Location:
    """Links stay as they are: an old backup would lock out new ones, and revive those that were revoked."""
    database, old = tx.session.database, tx.head
    if database.path is None or tx.previewing:
        cause = "Only a league in a file can be replaced by a backup, and not as a preview."
        raise InputError(cause, "Restore the backup as a new league.")
    copies.backup(database, kept := place_for(database, database.path.parent, "before-restore"))
    codes = {
        token: tournaments.name_of(tx.connection, token.tournament)
        for token in access.all_tokens(tx.connection)
        if token.tournament is not None and token.revoked_at is None
    }
    copies.replace_contents(tx.connection, backup)
    for token, name in codes.items():  # in a backup of another league, the number may be another tournament's
        if name is None or name != tournaments.name_of(tx.connection, token.tournament or 0):
            access.write(tx.connection, token._replace(revoked_at=tx.now()))
    restored = head.read(tx.connection)
    # Whatever any server holds in memory must look stale.
    tx.head = restored._replace(epoch=max(old.epoch, restored.epoch) + 1, players_token=secrets.randbits(63))
    # Clients still hold the numbers of lost entries, and of the tournaments and contests that those made.
    tx.head = tx.head._replace(last_entry=max(old.last_entry, restored.last_entry))
    tx.rated.clear()
    tx.log("restore", "backup")
    return kept
