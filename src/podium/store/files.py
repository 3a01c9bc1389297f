"""Make a file whole or not at all, and never over another."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from podium.store.errors import StoreError

_JOURNALS = ("-wal", "-shm", "-journal")


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Lend an empty draft beside `path`, which takes that name once it is complete and on the disk."""
    draft = path.parent / f".podium-{secrets.token_hex(6)}.part"
    try:
        # SQLite would play the journal of an earlier database of this name into the new one.
        for taken in (path, *(Path(f"{path}{ending}") for ending in _JOURNALS)):
            if os.path.lexists(taken):
                raise FileExistsError(0, "", str(taken))
        draft.touch(exist_ok=False)
        try:
            yield draft
            _flush(draft, os.O_RDWR)
            path.touch(exist_ok=False)  # of several programs that want this name, one gets it
            draft.replace(path)
        finally:
            for ending in ("", *_JOURNALS):
                Path(f"{draft}{ending}").unlink(missing_ok=True)
        if os.name == "posix":
            _flush(path.parent, os.O_RDONLY)
    except FileExistsError as error:
        cure = "Podium never overwrites it: choose another name."
        raise StoreError("This file exists already.", cure, source=error.filename) from None
    except OSError as error:
        cure = "Check that the folder exists, has room and may be written."
        raise StoreError(f"Cannot write the file: {error.strerror}.", cure, source=str(path)) from error


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
