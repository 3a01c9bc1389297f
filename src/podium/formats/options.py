"""What a user can say about how results are to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from podium.errors import SettingError, choose_from, quoted

_CHOICES = {"date_order": ("dmy", "mdy", "ymd"), "decimal": ("point", "comma")}


@dataclass(frozen=True)
class ReadOptions:
    """Each is a keyword of `podium.read` and `podium.rate`, and an option on the command line."""

    # Reads the source's column (the value) as if the key were its header. None leaves the key's columns out.
    columns: Mapping[str, str | None] = field(default_factory=dict)
    lowest_wins: bool = False
    newest_first: bool = False  # where no dates show it
    sheet: str | int | Sequence[str] | None = None  # by name, or by number from 1
    date_order: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    absent: str | int | None = None  # what a player's own column holds when they did not play
    game: str | None = None
    since: str | date | None = None
    until: str | date | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (given := getattr(self, name)) not in (None, *choices):
                raise SettingError(
                    f"{quoted(given)} is no value for {name}.", choose_from(str(given), choices)
                )
        if not isinstance(self.columns, Mapping):
            raise SettingError("Cannot read the option columns.", "Give a dictionary: {'player': 'Name'}.")
