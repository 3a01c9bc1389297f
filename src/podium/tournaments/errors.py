"""What can go wrong in running a tournament."""

from collections.abc import Sequence

from podium.errors import InputError

_NAMED = 8


class TournamentError(InputError):
    """A step that the tournament's rules or present state do not allow."""


class NeedsConsentError(TournamentError):
    """A step that the organiser may take all the same, by repeating it with `force`."""


def listed(items: Sequence[object], between: str = ", ") -> str:
    """The first few of a list, as a message shows them."""
    more = f" and {len(items) - _NAMED:,} more" if len(items) > _NAMED else ""
    return between.join(map(str, items[:_NAMED])) + more
