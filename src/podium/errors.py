"""The errors that Podium raises for things a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class PodiumError(Exception):
    """One message: where it went wrong, the cause, and the cure."""

    def __init__(self, cause: str, cure: str = "", *, source: str = "", row: int | None = None) -> None:
        self.cause, self.cure, self.source, self.row = cause, cure, source, row
        where = ", ".join(part for part in (source, "" if row is None else f"row {row}") if part)
        super().__init__(f"{where + ': ' if where else ''}{cause} {cure}".rstrip())


class InputError(PodiumError):
    """Results, ratings or a file that cannot be read as they stand."""


class LimitError(InputError):
    """Input past one of the stated limits."""


class SettingError(PodiumError):
    """An unknown model, rule or setting, or a value out of range."""


class ModelError(PodiumError):
    """A model that cannot rate these matches."""


def quoted(value: object) -> str:
    """A user's value as a message shows it: short, in quotes, control characters spelled out."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def choose_from(given: str, choices: Iterable[str]) -> str:
    """The cure for a mistyped name."""
    names = list(choices)
    guess = get_close_matches(given.lower(), names, n=1)
    return (f"Did you mean {guess[0]}? " if guess else "") + f"Choose from: {', '.join(names)}."
