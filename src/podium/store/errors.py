"""What a database's failures mean to a user."""

from podium.errors import PodiumError


class StoreError(PodiumError):
    """A league that cannot be created, opened, read or written."""


class BusyError(StoreError):
    """Another writer kept the league for too long. The same call may well work later."""


RESTORE = "Go back to a backup, and keep this file as it is."
_BUSY = BusyError, "Another program is keeping the league busy.", "Nothing was changed. Try again."
_DAMAGED = StoreError, "The league is damaged.", RESTORE
_FULL = StoreError, "The disk is full or failing.", "Nothing was changed. Make room, and try again."
_DENIED = StoreError, "The league cannot be written.", "Check its permissions, and those of its folder."

# By the start of SQLite's name for an error, or of PostgreSQL's SQLSTATE
_MEANINGS = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): _BUSY,
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"): _DAMAGED,
    ("SQLITE_FULL", "SQLITE_IOERR", "53100", "58030"): _FULL,
    ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006", "42501"): _DENIED,
}


def code_of(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def explained(error: BaseException, source: str) -> StoreError:
    """A driver's error in plain words."""
    for codes, (kind, cause, cure) in _MEANINGS.items():
        if code_of(error).startswith(codes):
            return kind(cause, cure, source=source)
    said = str(error).strip().partition("\n")[0].rstrip(".")
    cure = "Check that the database is running and that its address is right, then try again."
    return StoreError(f"The database answered: {said}.", cure, source=source)
