"""Tell a league from other sources, without loading any database library for those."""

import os
import re
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

Location: TypeAlias = str | os.PathLike[str]  # a file, or a PostgreSQL URL

APPLICATION_ID = 0x506F646D  # "Podm", in the header of every league file
_SMALLEST_PAGE = 512


class OpenLeague:
    """The base of `League`, by which one is recognised without importing it."""


def is_url(location: Location) -> bool:
    return isinstance(location, str) and re.match(r"postgres(ql)?(\+\w+)?://", location) is not None


def file_of(location: Location) -> Path:
    return Path(os.path.expanduser(location)).absolute()  # noqa: PTH111 (Path's raises on an unknown user)


def shown(location: Location) -> str:
    """The location as messages give it: a URL goes without its user, password and options."""
    if is_url(location):
        return re.sub(r"(?s)(?<=://).*@", "", str(location)).partition("?")[0]
    return os.fspath(location)


def is_league(source: object) -> bool:
    """Whether this source is meant as a league, be it a sound one or not."""
    if not isinstance(source, str | os.PathLike):
        return isinstance(source, OpenLeague)
    return is_url(source) or Path(source).suffix.lower() == ".podium" or has_league_header(file_of(source))


def has_league_header(path: Path) -> bool:
    if not os.path.isfile(path) or path.stat().st_size % _SMALLEST_PAGE:  # noqa: PTH113 (this never raises)
        return False
    import sqlite3

    # Only SQLite may open the file: closing any other handle would drop this process's locks on it.
    # `immutable` leaves a stranger's database and its journal as they are.
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1&mode=ro", uri=True)) as file:
            file.execute("PRAGMA writable_schema = ON")  # read the header even while the file is growing
            return bool(file.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error:
        return False
