"""Refusals that a caller may want to tell apart from bad input."""

from podium.errors import InputError


class NotFoundError(InputError):
    """No such match, player, title, season or log entry."""


class ConflictError(InputError):
    """A change that contradicts what the league holds."""
